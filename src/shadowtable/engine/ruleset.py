"""What a rule system gives the table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from types import MappingProxyType
from typing import Any, Generic, Protocol

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.dice.roll import Roll
from shadowtable.engine.actions import Actions
from shadowtable.engine.builder import Builder
from shadowtable.engine.content import Row, Rules
from shadowtable.engine.effects import Effect
from shadowtable.engine.faculties import Hindrance
from shadowtable.engine.forms import Form
from shadowtable.engine.requests import Roller
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import Seat
from shadowtable.engine.tape import Answer
from shadowtable.engine.widgets import Button, Glance, Place, Section
from shadowtable.engine.world import C, Encounter, Values, W
from shadowtable.errors import InputError

Shortcut = Callable[[Scene[Any, Any], Values], bool]
"""Plays the plain case of a tactic's move without its form or its log, and ends just as the action would.

In any other case it changes nothing and returns False. It shares `scene.world.fight` with `scene.now`.
"""


@dataclass(frozen=True)
class Boost:
    """A way to change a roll after seeing it, such as Edge. Each key can be used once on a roll."""

    key: str
    label: str
    note: str  # What the roll card says afterwards.
    amend: Callable[[Roll[Any], Answer, Random], Answer]
    pay: Callable[[Any], Any]  # From the character to the character who has paid.
    last: bool = False  # After it, the roll is kept.
    after: str = ""  # It is offered only once the boost with this key has been used.
    added: bool = False  # It comes on top of the dice, so it amends a roll of real dice too.


@dataclass(frozen=True)
class Ratings:
    """A character in outline, with natural ratings under snake_case names."""

    metatype: str
    attributes: Mapping[str, int]
    skills: Mapping[str, int]


@dataclass(frozen=True)
class Imported(Generic[C]):
    character: C
    warnings: Sequence[str] = ()  # What was odd, and what could not be used.


@dataclass(frozen=True)
class Demo:
    """An encounter that the demo campaign has prepared."""

    name: str
    opponents: Mapping[str, int]  # How many of each stock opponent.


class TurnOrder(Protocol[W, C]):
    """Whose turn it is. What may be done in a turn is each action's `offered` and its costs."""

    def join(self, scene: Scene[W, C], characters: Sequence[C], *, unasked: bool) -> None:
        """Roll initiative for those who enter the fight. Nobody else gains or loses a turn."""

    def next_turn(self, scene: Scene[W, C]) -> None:
        """End the current turn, if there is one, and begin the next, ending the round on the way if need be.

        Actions call `stage.pass_turn`, which knows about the turns of hidden NPCs.
        """

    def places(self, world: W) -> Sequence[Place]: ...

    def finish(self, scene: Scene[W, C]) -> None:
        """Tidy up as the fight ends."""


class Ruleset(Protocol[W, C]):
    """The methods that take a world are given it as the seat knows it, without its secrets."""

    world: type[W]
    character: type[C]
    rules: type[Rules]
    campaign_settings: tuple[str, ...] = ()  # The constants that a GM picks when creating a campaign.
    round_length: int
    activities: Mapping[str, str]  # The ways to spend time outside a fight.
    actions: Actions  # One with the key of a shared action takes its place.
    turn_order: TurnOrder[W, C]
    builder: Builder[W, C]
    demos: Mapping[str, Demo]
    shortcuts: Mapping[str, Shortcut] = MappingProxyType({})  # By action.
    imports: str = ""  # The kinds of character file that it reads, in words.

    # Characters

    def samples(self, world: W) -> Mapping[str, C]:
        rows = self._table(world, "samples")
        return {key: self.character(name=row.name, build=row.build) for key, row in rows.items()}

    def demo_encounters(self, world: W) -> Mapping[str, Encounter[C]]:
        stock = self._table(world, "opponents")

        def group(key: str, count: int) -> list[C]:
            row = stock[key]
            names = [f"{row.name} {number}" for number in range(1, count + 1)] if count > 1 else [row.name]
            return [self.character(name=name, stem=row.name, npc=True, build=row.build) for name in names]

        return {
            key: Encounter(demo.name, tuple(npc for each in demo.opponents.items() for npc in group(*each)))
            for key, demo in self.demos.items()
        }

    def opponent(self, ask: Form, world: W) -> C:
        """The form for a new NPC."""

    def ratings(self, world: W, character: C) -> Ratings: ...

    def packed(self, world: W, character: C) -> C:
        """As their file holds them: with what they have out on the table, such as a drone, put away."""
        return character

    def read_character(self, world: W, file: bytes) -> Imported[C]:
        """For a system that `imports`."""
        raise InputError("This system reads no character files.")

    # Pages

    def glance(self, world: W, character: C) -> Glance: ...

    def is_out(self, world: W, character: C) -> bool:
        """As their glance says."""

    def sheet(self, world: W, character: C) -> Sequence[Section]: ...

    def board(self, world: W, seat: Seat) -> Sequence[Section]:
        """What belongs to the scene and not to one character, as far as this seat may know it."""
        return ()

    def moves(self, world: W, actor: C) -> Sequence[Button]:
        """The few things that this character is most likely to do next."""

    def against(self, world: W, actor: C, target: C) -> Button | None:
        """The button beside someone whom the actor could attack now."""

    # Play

    def hindrances(self, world: W, character: C) -> Sequence[Hindrance]:
        """The states that forbid them something, the gravest first."""
        return ()

    def conditions(self, world: W) -> Mapping[str, Row]:
        """The named effects that the GM can set."""
        names = (name for name in self.rules.tables() if name.endswith("conditions"))
        return {key: row for name in names for key, row in self._table(world, name).items()}

    def mark(self, scene: Scene[W, C], character: C, track: str, marked: int) -> None:
        """Set a track by hand."""

    def affected(self, scene: Scene[W, C], character: C) -> None:
        """Whatever follows at once from an effect that the GM has just set."""
        return

    def lifted(self, scene: Scene[W, C], character: C, effect: Effect) -> None:
        """Whatever ends with an effect that the GM has just lifted."""
        return

    def leaving(self, scene: Scene[W, C], character: C) -> None:
        """Whatever must be saved or ended before the GM takes them off the table."""
        return

    def boosts(self, world: W, character: C, roller: Roller, dice: Roll[Any]) -> Sequence[Boost]: ...

    def plain_test(self, dice: int, comment: str) -> Notation:
        """What a bare number, typed as a roll, means in this system."""
        return Notation(Successes(dice), comment)

    def tactic(self, world: W, actor: C, foes: Sequence[C]) -> Button | None:
        """What the actor does next if nobody plays them, or None to end the turn.

        `foes` are still standing, and the first is the one to go for.
        """

    # Between runs

    def elapse(self, scene: Scene[W, C], length: int, activity: str) -> None:
        """Apply what goes on steadily as time passes, such as healing. A long span may come in pieces."""

    def next_moment(self, world: W) -> int | None:
        """When passing time must next stop for `elapse`, as it does for whatever is queued or ends."""
        return None

    def new_night(self, scene: Scene[W, C]) -> None:
        """Renew whatever a new game night renews."""

    def usual_pay(self, world: W) -> Mapping[str, int]:
        """An evening's "karma" and "nuyen" for one character. A system without one of them leaves it out."""

    def _table(self, world: W, name: str) -> Mapping[str, Any]:
        rows: Mapping[str, Any] = getattr(self.rules.of(world.settings), name)
        return rows
