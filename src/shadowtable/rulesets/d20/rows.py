"""The kinds of row in the tables."""

from dataclasses import dataclass
from enum import StrEnum

from shadowtable.engine.content import Row
from shadowtable.errors import unknown
from shadowtable.rulesets.d20.build import Build, Size
from shadowtable.rulesets.d20.dice import damage_dice
from shadowtable.rulesets.d20.vocabulary import ABILITIES

WEAPON_GROUPS = {
    "simple": "Simple",
    "martial": "Martial",
    "light-firearms": "Light Firearms",
    "heavy-firearms": "Heavy Firearms",
    "heavy-weapons": "Heavy Weapons",
    "super-heavy": "Super Heavy Weapons",
}
ARMOR_GROUPS = {"light": "Light armor", "medium": "Medium armor", "heavy": "Heavy armor", "shields": "Shields"}


class Harm(StrEnum):
    PHYSICAL = "physical"
    BALLISTIC = "ballistic"
    FIRE = "fire"
    MANA = "mana"
    POISON = "poison"  # Toxins and disease too.


class Until(StrEnum):
    LIFTED = "lifted"
    TURN_START = "turn-start"
    TURN_END = "turn-end"


class Working(StrEnum):
    BOLT = "bolt"
    BLAST = "blast"
    HEALING = "healing"
    WARD = "ward"


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Row):
    ability: str

    def __post_init__(self) -> None:
        if self.ability not in ABILITIES:
            raise unknown("ability", self.ability, ABILITIES)


@dataclass(frozen=True, kw_only=True, eq=False)
class Species(Row):
    size: Size = Size.MEDIUM
    speed: int = 30
    reach: int = 5
    darkvision: int = 0
    low_light: bool = False
    chosen_abilities: int = 0  # How many get +1.
    chosen_skills: int = 0
    chosen_feats: int = 0
    skills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    karma: int = 0
    hardy: bool = False
    relentless: bool = False
    scary: bool = False
    big_hands: bool = False
    load: int = 5  # Pounds for each point of Strength.
    firearm_percent: int = 100
    armor_percent: int = 100
    lifestyle_percent: int = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class HeroicClass(Row):
    hit_die: int = 8
    saves: tuple[str, ...] = ()
    skills: int = 3
    proficiencies: tuple[str, ...] = ()
    core_talents: tuple[str, ...] = ()
    bonus_feats: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        damage_dice(f"1d{self.hit_die}")


@dataclass(frozen=True, kw_only=True, eq=False)
class Knack(Row):
    """A talent or a feat."""

    repeats: bool = False
    least_level: int = 0
    unarmed: str = ""  # The damage that bare hands then do.
    finesse: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Row):
    skills: tuple[str, ...] = ()
    nuyen: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Row):
    price: int = 0
    prepaid_months: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Row):
    price: int = 0
    clothing: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Row):
    group: str = "simple"
    damage: str = "1d4"
    harm: Harm = Harm.PHYSICAL
    versatile: str = ""
    finesse: bool = False
    two_handed: bool = False
    normal_range: int = 0
    long_range: int = 0
    rounds: int = 0
    autofire: bool = False
    radius: int = 0
    thrown: bool = False  # Used up.
    price: int = 0

    def __post_init__(self) -> None:
        for dice in (self.damage, self.versatile or self.damage):
            damage_dice(dice)

    @property
    def ranged(self) -> bool:
        return self.normal_range > 0

    @property
    def firearm(self) -> bool:
        return self.rounds > 0 and not self.thrown


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Row):
    group: str = "light"
    ac: int = 0
    ballistic: int = 0
    price: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    working: Working = Working.BOLT
    dice: str = "0"
    harm: Harm = Harm.MANA
    feet: int = 0
    radius: int = 0

    def __post_init__(self) -> None:
        damage_dice(self.dice)


@dataclass(frozen=True, kw_only=True, eq=False)
class Material(Row):
    hardness: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Condition(Row):
    incapacitates: bool = False
    stops_actions: bool = False
    stops_movement: bool = False
    close_hits_critical: bool = False
    until: Until = Until.LIFTED


@dataclass(frozen=True, kw_only=True, eq=False)
class Template(Row):
    build: Build
