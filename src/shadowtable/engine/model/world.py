"""The state of a game. Each system extends `Character` and `World` with fields of its own.

All of it is immutable. It is stored without the fields that hold their default, so a default never changes.
"""

from bisect import insort
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from shadowtable.engine.model.clock import OPENING_TIME, time_of_day
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import holding, replace, state
from shadowtable.engine.model.maps import METRE, Map, Shelved, Site, Unit
from shadowtable.engine.model.setting import Setting
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point

Values = Mapping[str, str]
"""A filled-in form. A field with several choices joins them with commas."""


class Stance(StrEnum):
    """Towards the party."""

    ALLY = "ally"
    NEUTRAL = "neutral"
    FOE = "foe"


@state(kw_only=True)
class Character:
    wound_fields: ClassVar[tuple[str, ...]] = ()  # Those of a system's fields that tell how hurt someone is.
    whereabouts: ClassVar[tuple[str, ...]] = ()  # And those that tell what they are behind, in or on.

    id: str = ""
    name: str
    stem: str = ""  # Until players have met it, its name without the number that the table gave it.
    portrait: str = ""  # The key of a picture.
    arrived: int = 0  # Lists are in this order.
    npc: bool = False
    stance: Stance = Stance.FOE  # Of an NPC.
    hidden: bool = False
    searched: bool = False  # Of an NPC who is down: the team has been through their pockets.
    owner: str = ""  # The character whose player also plays this one.
    keeps_rolls: bool = False  # Its player never wants to be offered a reroll.
    real_dice: bool = False  # Its player throws their own, and is never rolled for.
    effects: tuple[Effect, ...] = ()
    ground: Values = field(default_factory=dict)  # Of an NPC: the "range" and "cover" that its encounter keeps.
    post: Point | None = None  # Of an NPC in an encounter: where on its map it stands.
    sneaking: bool = False  # Of a hidden NPC: coming into the party's view on a map does not reveal it.
    draft: bool = False  # Open in the builder.
    started: bool = False  # Has been given what a finished build starts with.
    waived: tuple[str, ...] = ()  # Faults of their build, by their words.
    waived_up_to: Mapping[str, Decimal] = field(default_factory=dict)  # Once started: their amounts, by rule.
    karma: int = 0
    nuyen: int = 0
    build: Any  # A system narrows it to its own kind of `Picks`.

    def effect(self, key: str) -> Effect | None:
        for effect in self.effects:
            if effect.key == key:
                return effect
        return None

    def without(self, *keys: str) -> Self:
        kept = [effect for effect in self.effects if effect.key not in keys]
        return self if len(kept) == len(self.effects) else replace(self, effects=tuple(kept))

    def under(self, effect: Effect) -> Self:
        return replace(self, effects=(*[each for each in self.effects if each.key != effect.key], effect))

    def later_by(self, length: int) -> Self:
        """With the ends of their effects moved along the clock."""
        moved = (each if each.ends is None else replace(each, ends=each.ends + length) for each in self.effects)
        return replace(self, effects=tuple(moved))

    @property
    def side(self) -> Stance:
        return self.stance if self.npc else Stance.ALLY

    def stands_with(self, other: "Character") -> bool:
        return self.side is other.side

    def opposes(self, other: "Character") -> bool:
        """Nobody opposes a neutral, such as a hostage."""
        mine, theirs = self.side, other.side
        return mine is not theirs and mine is not Stance.NEUTRAL and theirs is not Stance.NEUTRAL

    @property
    def has_pockets(self) -> bool:
        """Whether there is anything to search once they are down. A spirit, a program or a car has none."""
        return True

    @property
    def playable(self) -> bool:
        """Whether a player can take this character's seat."""
        return not self.npc and not self.owner


C = TypeVar("C", bound=Character)
C_co = TypeVar("C_co", bound=Character, covariant=True)
TurnT = TypeVar("TurnT")


@dataclass(frozen=True)
class OwedTurn(Generic[TurnT]):
    """A hidden NPC's turn as it began. See `unseen_turns`."""

    id: str
    character: str
    round: int
    turn: TurnT


@state
class Fight(Generic[TurnT]):
    turns: Mapping[str, TurnT] = field(default_factory=dict)  # By character. The system says what a turn holds.
    round: int = 1
    current: str = ""
    beat: str = ""  # New with each "next turn", as the same character may have several turns in a round.
    owed: tuple[OwedTurn[TurnT], ...] = ()
    aside: bool = False  # The current turn is an owed one.


class _Narrowed(Protocol[C_co, TurnT]):
    """A system's world. As the type of `self`, it lets a method return that system's own types."""

    @property
    def characters(self) -> Mapping[str, C_co]: ...

    @property
    def fight(self) -> Fight[TurnT] | None: ...


@dataclass(frozen=True)
class Due:
    """An action that starts by itself once the game clock reaches `at`."""

    at: int
    action: str
    actor: str = ""
    values: Values = field(default_factory=dict)


class Ground(NamedTuple):
    """Where a simulated fight begins. An empty range or cover is the one that an attack's form opens on."""

    range: str = ""
    cover: str = ""
    per_blast: int = 2


def ground_between(attacker: Character, target: Character) -> Values:
    """The "range" and "cover" that an attack's form opens on, until the attacker has picked others."""
    if not ((attacker.ground or target.ground) and attacker.opposes(target)):
        return {}
    return (target if target.side is Stance.FOE else attacker).ground


@dataclass(frozen=True)
class Encounter(Generic[C]):
    """NPCs that the GM has prepared. They are copied onto the table."""

    name: str
    npcs: tuple[C, ...] = ()
    ground: Values = field(default_factory=dict)  # The "range" and "cover" at which it is fought.
    per_blast: int = 2
    site: Site | None = None
    improvised: bool = False  # Begun in Play, for a map that is wanted at once.

    @property
    def members(self) -> list[C]:
        """As they come onto the table."""
        return [replace(each, ground=self.ground, post=each.post if self.site else None) for each in self.npcs]


@dataclass(frozen=True)
class LootRow:
    name: str
    price: int = 0  # Of one.
    count: int = 1
    table: str = ""  # With its key, if it is in one of the rules' tables.
    key: str = ""


@dataclass(frozen=True)
class Loot:
    nuyen: int = 0
    rows: tuple[LootRow, ...] = ()


@dataclass(frozen=True)
class Goods:
    """Loot that is on nobody's sheet: just found, in the stash, or carried along."""

    name: str
    count: int = 1
    worth: int = 0  # Of all of them, new.
    picks: tuple[Mapping[str, Any], ...] = ()  # One of it as a sheet has it, and then what is fitted into it.
    condition: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # See `Cast.goes_with_gear`.
    fittings: str = ""
    fittings_worth: int = 0
    cash: bool = False
    holder: str = ""


@dataclass(frozen=True)
class Member:
    """One of the cast. The GM's notes on them are kept apart, in the note that has the same key."""

    name: str
    line: str = ""  # What anyone who has met them knows.
    portrait: str = ""
    stance: Stance = Stance.NEUTRAL
    met: bool = False
    contact_of: str = ""  # That character's player knows them without a meeting.
    scenes: tuple[str, ...] = ()
    binned: bool = False


@dataclass(frozen=True)
class Staged:
    """The scene that is being played. Its prose is kept apart, in the note that has this key."""

    key: str
    title: str
    loot: Loot = Loot()
    earlier: tuple[str, ...] = ()  # The NPCs, nodes and countdowns that were there before it.


@dataclass(frozen=True)
class Countdown:
    name: str
    length: int
    ends: int
    shown: bool = False
    unit: str = "rounds"  # In which it was set.


@dataclass(frozen=True)
class Removed(Generic[C]):
    """A character who has left the table, kept so that they can come back."""

    characters: tuple[C, ...]  # First themselves, then those they own.
    clock: int
    number: int  # In the order in which they left.
    queue: tuple[Due, ...] = ()


@dataclass(frozen=True)
class Booking:
    character: str
    clock: int
    note: str
    karma: int = 0
    nuyen: int = 0
    calendar: int = 0


@state(kw_only=True)
class World:
    """A system narrows the first four fields to its own types, and adds a `rules` property."""

    unit: ClassVar[Unit] = METRE  # In which a map's lengths are shown.

    characters: Mapping[str, Any] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Any]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Any]] = field(default_factory=dict)
    fight: Fight[Any] | None = None
    clock: int = OPENING_TIME
    calendar: int = 0  # Setting the date changes this and not the clock, so no time passes.
    queue: tuple[Due, ...] = ()
    house_rules: Mapping[str, Setting] = field(default_factory=dict)
    ledger: Mapping[str, Booking] = field(default_factory=dict)  # Numbered from "1".
    asks_gm: bool = False  # NPCs wait for the GM instead of answering by themselves.
    staged: Staged | None = None
    played: tuple[str, ...] = ()  # The keys of the scenes that have been staged.
    countdowns: Mapping[str, Countdown] = field(default_factory=dict)
    map: Map | None = None
    layout: Layout | None = None  # The map's. It stands apart, so that a move need not write it out.
    cast: Mapping[str, Member] = field(default_factory=dict)
    goods: Mapping[str, Goods] = field(default_factory=dict)
    stashed_nuyen: int = 0
    explored: Mapping[str, str] = field(default_factory=dict)  # Of the map. See `geometry.plots`.
    shelved: Mapping[str, Shelved] = field(default_factory=dict)  # By the map's key, until the scene ends.

    def time(self, clock: int | None = None) -> str:
        """The date and time, now or at that moment."""
        return time_of_day(self.clock if clock is None else clock, self.calendar)

    @property
    def wall_clock(self) -> int:
        """For rules that go by the hour of the day, such as sunrise."""
        return self.clock + self.calendar

    def fighting(self, character: Character) -> bool:
        return self.fight is not None and character.id in self.fight.turns

    def is_current(self, character: Character) -> bool:
        return self.fight is not None and self.fight.current == character.id

    def turn(self: _Narrowed[C, TurnT], character: Character) -> TurnT | None:
        return self.fight.turns.get(character.id) if self.fight else None

    def fighters(self: _Narrowed[C, TurnT]) -> list[tuple[C, TurnT]]:
        return [(self.characters[key], turn) for key, turn in self.fight.turns.items()] if self.fight else []

    def with_due(self, due: Due) -> Self:
        """It follows those due at the same time, and replaces the same one queued before."""
        queue = [
            each
            for each in self.queue
            if each.actor != due.actor or each.action != due.action or each.values != due.values
        ]
        insort(queue, due, key=attrgetter("at"))
        return holding(self, "queue", tuple(queue))

    def after_the_first_due(self) -> Self:
        return holding(self, "queue", self.queue[1:])

    def without_the_unwatched(self) -> Self:
        """For players, on a map: without what NPCs have set going where the party cannot see."""
        return self

    def without_archives(self) -> Self:
        """As a waiting action stores it: without the bulky parts that no rule reads."""
        return replace(
            self,
            encounters={},
            removed={},
            ledger={},
            cast={},
            goods={},
            explored={},
            shelved={},
            staged=None,
            played=(),
        )


W = TypeVar("W", bound=World)
