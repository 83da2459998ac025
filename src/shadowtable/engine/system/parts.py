"""What the chapters that every system has must tell the shared pages and actions."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, NamedTuple, Protocol

from shadowtable.dice.notation import Notation, pool_of
from shadowtable.dice.roll import Roll
from shadowtable.engine.actions.action import Move
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.areas import Haze
from shadowtable.engine.model.faculties import Hindrance
from shadowtable.engine.model.world import C, Character, W
from shadowtable.engine.system.widgets import Button, Glance, Item, Place
from shadowtable.errors import InputError
from shadowtable.geometry.shapes import Point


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

    def bar(self, dice: Roll[Any], answer: Answer) -> str:
        """Why the roll, as it fell, cannot be amended, if it cannot."""
        try:
            self.amend(dice, answer, Random(0))
        except InputError as error:
            return str(error)
        return ""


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
    portrait: bytes = field(default=b"", compare=False)  # As another program's file has it.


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


@dataclass(frozen=True, kw_only=True)
class Dice(Generic[W, C]):
    """From the chapter `core`."""

    boosts: Callable[[W, C, Roller, Roll[Any]], Sequence[Boost]]
    luck: str = "Edge"  # What the boosts are paid in.
    # The three or four pools that a GM rolls in secret, such as Perception. Each button rolls it for this one.
    secret_pools: Callable[[W, C], Sequence[Item]] = lambda _world, _character: ()
    # What a bare number, typed as a roll with a comment, means.
    plain_test: Callable[[int, str], Notation] = pool_of


class Style(NamedTuple):
    """How someone unplayed likes to stand on a map. A distance of 0 is arm's length."""

    body: Character  # What they fight with, and so what moves: themselves, or a drone.
    liked: float  # They close in until a foe is in sight within so many metres.
    longest: float  # From further off they can do nothing, and so they run.
    takes_cover: bool = True


@dataclass(frozen=True, kw_only=True)
class Footing(Generic[W, C]):
    """How characters get about on a map."""

    # The metres that they could go now without a further action of their own choosing, such as a sprint.
    # Outside a fight, anything above 0 lets them go as far as they like.
    left: Callable[[W, C], float] = lambda _world, _who: 10
    pay: Callable[[Scene[W, C], C, float], None] = lambda _scene, _who, _metres: None  # At most what is left.
    has_token: Callable[[C], object] = lambda _who: True  # A program has none.
    rides_in: Callable[[C], str] = lambda _who: ""  # The id of their vehicle.
    lurks: Callable[[W, C], object] = lambda _world, _who: False  # Sneaking or invisible.
    astral: Callable[[C], object] = lambda _who: False  # With no body at all, so that no wall stops them.
    sees_astral: Callable[[W, C], object] = lambda _world, _who: False
    # Those who may strike at them for going straight to that point.
    provokes: Callable[[W, C, Point], Sequence[C]] = lambda _world, _who, _to: ()
    hazes: Callable[[W], Sequence[Haze]] = lambda _world: ()
    # For a simulated fight. Someone without a style, such as an astral spirit, is not held by the map.
    style: Callable[[W, C], Style | None] = lambda _world, who: Style(who, 0, 0)
    hurry: Callable[[W, C], Move | None] = lambda _world, _who: None  # What wins them more metres, if they can.
    hurrying: Button = field(
        default_factory=lambda: Button("Run", "run")
    )  # The same, among their moves at the table.


@dataclass(frozen=True, kw_only=True)
class Combat(Generic[W, C]):
    turn_order: TurnOrder[W, C]
    round_length: int
    against: Callable[[W, C, C], Button | None]  # The button beside a standing foe, if they could attack now.
    ready: Callable[[W, C], object]  # Whether whoever's turn it is has anything left for a tactic to spend.
    # The names of the ranges and kinds of cover that a `Ground` can have, by their keys in the attack's form.
    ranges: Callable[[W], Mapping[str, str]] = lambda _world: {}
    covers: Callable[[W], Mapping[str, str]] = lambda _world: {}
    footing: Footing[W, C] = field(default_factory=Footing)
    square: float = 2  # The metres that are offered for a square of a new map.


@dataclass(frozen=True, kw_only=True)
class Health(Generic[W, C]):
    glance: Callable[[W, C], Glance]
    is_out: Callable[[W, C], bool]  # As their glance says.
    damage: Callable[[C], int]  # The boxes or points that they have lost. A simulation adds up its rises.
    hindrances: Callable[[W, C], Sequence[Hindrance]]  # The gravest first.
    mark: Callable[[Scene[W, C], C, str, int], None]  # Sets a track by hand.
    conditions: str = "conditions"  # The tables whose names end so hold the effects that the GM can set.


@dataclass(frozen=True)
class Importer(Generic[W, C]):
    kinds: str  # Of character file, in words.
    read: Callable[[W, bytes], Imported[C]]


class Rate(NamedTuple):
    """What a fence pays, of the price when new."""

    percent: int
    why: str = "The rate is our stand-in, and can be set under House rules."


@dataclass(frozen=True, kw_only=True)
class Cast(Generic[W, C]):
    """From the chapter `building`: where characters come from, and how they leave as a file."""

    opponent: Callable[[Form, W], C]  # The form for a new NPC.
    demos: Mapping[str, Demo]
    party: Sequence[str] = ()  # The keys of the samples that the demo seats, if not all of them.
    ratings: Callable[[W, C], Ratings]
    # What else a script is told of a character, as JSON values.
    outline: Callable[[W, C], Mapping[str, object]] = lambda _world, _character: {}
    importer: Importer[W, C] | None = None
    # With what they have out on the table, such as a drone, put away.
    packed: Callable[[W, C], C] = lambda _world, character: character
    contacts: Callable[[W, C], Iterable[str]] = lambda _world, _character: ()  # Their names.
    fence: Callable[[W, C], Rate] = lambda _world, _seller: Rate(30, "The rate is our stand-in.")
    bound: Collection[str] = ()  # The shop's tables whose things cannot just be handed over, such as implants.
    # A character's fields that say, by a pick's handle, what state it is in: the rounds fired from a gun.
    goes_with_gear: Sequence[str] = ()
    second_hand: Callable[[Pick], Pick] = lambda pick: pick  # Without what held only for its first owner.

    @property
    def imports(self) -> str:
        return self.importer.kinds if self.importer else ""


@dataclass(frozen=True, kw_only=True)
class Downtime(Generic[W]):
    activities: Mapping[str, str]  # The ways to spend time outside a fight.
    # An evening's "karma" and "nuyen" for one character. A system without one of them leaves it out.
    usual_pay: Callable[[W], Mapping[str, int]]
