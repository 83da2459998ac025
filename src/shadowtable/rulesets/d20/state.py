"""A d20 game as it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from shadowtable.engine.actions.scene import Scene as AnyScene
from shadowtable.engine.model import world
from shadowtable.engine.model.frozen import state, worked_out
from shadowtable.engine.model.maps import FOOT
from shadowtable.engine.model.world import Encounter, Fight, Removed, Values
from shadowtable.rulesets.d20.build import Build
from shadowtable.rulesets.d20.combat.rules import Grade
from shadowtable.rulesets.d20.settings import Settings


class Plane(StrEnum):
    PHYSICAL = ""
    PROJECTING = "projecting"  # With a body left behind.
    ASTRAL = "astral"


@dataclass(frozen=True)
class Dying:
    successes: int = 0
    failures: int = 0
    stable: bool = False

    @property
    def word(self) -> str:
        return "Stable" if self.stable else "Dying"


@dataclass(frozen=True)
class Spent:
    """What a long rest gives back."""

    recovery: bool = False
    endurance: bool = False
    spells: int = 0  # Magic Points, or casts.
    powers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Sleep:
    """Lengths of time and not moments, so that they hold in another campaign too."""

    long_rest_in: int = 0  # Until the next may end.
    short_relief_in: int = 0  # Until a short rest may ease exhaustion again.
    so_far: int = 0  # Of an unbroken rest.
    just_rested: bool = False  # Hit Dice may be spent.


@state(kw_only=True)
class Character(world.Character):
    wound_fields = ("damage", "temporary_hp", "dying", "exhaustion", "dead")
    whereabouts = ("cover", "plane", "operator")

    build: Build
    damage: int = 0
    temporary_hp: int = 0
    dying: Dying | None = None  # At 0 HP.
    dead: bool = False
    exhaustion: int = 0
    karma_spent: int = 0
    karma_round: int = 0  # The round of this fight in which they last spent some.
    hit_dice_spent: Mapping[str, int] = field(default_factory=dict)  # By their sides.
    spent: Spent = field(default_factory=Spent)
    sleep: Sleep = field(default_factory=Sleep)
    fired: Mapping[str, int] = field(default_factory=dict)  # Rounds since reloading, by weapon.
    stowed: tuple[str, ...] = ()  # What is owned, and not worn or carried.
    cover: str = ""
    covered_for: int = 0  # Since their last fight began.
    levels_due: int = 0
    rent_in: int = 0
    used_tonight: tuple[str, ...] = ()  # Powers that come back with the next night of play.
    lucky_at: int = -1  # When they last had the die of Fool's Luck.
    plane: Plane = Plane.PHYSICAL
    garaged: Mapping[str, int] = field(default_factory=dict)  # The damage of vehicles that are put away.
    # Of a vehicle.
    model: str = ""
    operator: str = ""

    @property
    def has_pockets(self) -> bool:
        return self.build.kind.living


@dataclass(frozen=True)
class Cover:
    name: str
    hp: int = 0
    material: str = ""
    soft: Grade | None = None  # Smoke or foliage: it has a grade, and no HP.
    secret: bool = False  # Players know of it only while they see someone behind it.


@state
class Turn:
    """One combatant's part in a fight."""

    initiative: int
    tiebreak: int = 0
    last: Values = field(default_factory=dict)  # Their latest attack's form.
    reacted: bool = False  # Until their next turn begins.
    closed: int = 0  # The feet by which a simulated fighter has closed on the other side.
    magazines: int = 0  # Spare ones that they have emptied.
    # These begin afresh each round.
    done: bool = False
    ending: bool = False  # Only the Reeling save is left.
    acted: bool = False
    surges: int = 0  # Actions besides the one.
    bonus_used: bool = False
    attacks_left: int = 0  # Of an Attack action that has begun.
    feet: int = 0
    moved: bool = False  # In their own turn.
    dashes: int = 0
    rooted: bool = False
    aimed_at: str = ""
    popped_out: bool = False
    ambushed: bool = False


@state(kw_only=True)
class World(world.World):
    unit = FOOT

    characters: Mapping[str, Character] = field(default_factory=dict)
    encounters: Mapping[str, Encounter[Character]] = field(default_factory=dict)
    removed: Mapping[str, Removed[Character]] = field(default_factory=dict)
    fight: Fight[Turn] | None = None
    covers: Mapping[str, Cover] = field(default_factory=dict)

    @worked_out
    def settings(self) -> Settings:
        return Settings.of(self.house_rules)

    def is_up(self, character: Character) -> bool:
        """Whether it is their turn, and they have not ended it."""
        turn = self.turn(character) if self.is_current(character) else None
        return turn is not None and not turn.ending


Scene = AnyScene[World, Character]
