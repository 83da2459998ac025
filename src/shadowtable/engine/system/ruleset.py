"""What a rule system gives the table."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from shadowtable.dice.notation import Notation
from shadowtable.dice.pools import Successes
from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Hindrance
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import C, Encounter, W
from shadowtable.engine.system.builder import Builder
from shadowtable.engine.system.parts import Boost, Demo, Imported, Ratings, TurnOrder
from shadowtable.engine.system.widgets import Button, Glance, Section
from shadowtable.errors import InputError


class Ruleset(Protocol[W, C]):
    """The methods that take a world are given it as the seat knows it, without its secrets."""

    world: type[W]
    character: type[C]
    settings: type[Settings]
    campaign_settings: tuple[str, ...] = ()  # The constants that a GM picks when creating a campaign.
    round_length: int
    activities: Mapping[str, str]  # The ways to spend time outside a fight.
    actions: Actions  # One with the key of a shared action takes its place.
    turn_order: TurnOrder[W, C]
    builder: Builder[W, C]
    demos: Mapping[str, Demo]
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
        names = (name for name in self.settings.tables() if name.endswith("conditions"))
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
        rows: Mapping[str, Any] = getattr(self.settings.of(world.house_rules), name)
        return rows
