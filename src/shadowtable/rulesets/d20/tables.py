"""The kinds of row in the tables."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    KeyOf,
    Nuyen,
    OneOf,
    Percent,
    Rating,
    Shift,
    Tables,
    Text,
    naming,
)
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.d20.build import Ability, Build, Size, Skills
from shadowtable.rulesets.d20.core.dice import damage_dice

WEAPON_GROUPS = {
    "simple": "Simple",
    "martial": "Martial",
    "light-firearms": "Light Firearms",
    "heavy-firearms": "Heavy Firearms",
    "heavy-weapons": "Heavy Weapons",
    "super-heavy": "Super Heavy Weapons",
}
ARMOR_GROUPS = {"light": "Light armor", "medium": "Medium armor", "heavy": "Heavy armor", "shields": "Shields"}

Feats = tuple[Annotated[str, KeyOf("feats")], ...]


def _check_dice(text: str, most: int = 50, faces: int = 600) -> None:
    """Exact odds are worked out for each attack's form, at a cost that grows with the square of the faces."""
    sides = damage_dice(text).sides
    if len(sides) > most or sum(sides) > faces:
        raise InputError(f"It takes at most {most} dice, with {faces} faces among them.")


Dice = Annotated[str, Text(40, required=True, reader=_check_dice)]
DiceOrNone = Annotated[str, Text(40, reader=_check_dice)]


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
    ability: Ability


@dataclass(frozen=True, kw_only=True, eq=False)
class Species(Row):
    size: Size = Size.MEDIUM
    speed: Count = 30
    reach: Count = 5
    darkvision: Count = 0
    low_light: bool = False
    chosen_abilities: Annotated[int, Between(0, 6)] = 0  # How many get +1.
    chosen_skills: Annotated[int, Between(0, 10)] = 0
    chosen_feats: Annotated[int, Between(0, 5)] = 0
    skills: Skills = ()
    feats: Feats = ()
    karma: Shift = 0
    hardy: bool = False
    relentless: bool = False
    scary: bool = False
    big_hands: bool = False
    load: Annotated[int, Between(1, 100)] = 5  # Pounds for each point of Strength.
    firearm_percent: Percent = 100
    armor_percent: Percent = 100
    lifestyle_percent: Percent = 100


@dataclass(frozen=True, kw_only=True, eq=False)
class HeroicClass(Row):
    hit_die: Annotated[int, Between(2, 100)] = 8
    saves: tuple[Ability, ...] = ()
    skills: Annotated[int, Between(0, 10)] = 3
    proficiencies: tuple[Annotated[str, OneOf(*WEAPON_GROUPS, *ARMOR_GROUPS)], ...] = ()
    core_talents: tuple[Annotated[str, KeyOf("talents")], ...] = ()
    bonus_feats: Feats = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Knack(Row):
    """A talent or a feat."""

    repeats: bool = False
    least_level: Annotated[int, Between(0, 20)] = 0
    unarmed: DiceOrNone = ""  # The damage that bare hands then do.
    finesse: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Row):
    skills: Skills = ()
    nuyen: Nuyen = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Row):
    price: Nuyen = 0
    prepaid_months: Annotated[int, Between(0, 120)] = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Gear(Row):
    price: Nuyen = 0
    clothing: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Weapon(Row):
    group: Annotated[str, OneOf(*WEAPON_GROUPS)] = "simple"
    damage: Dice = "1d4"
    harm: Harm = Harm.PHYSICAL
    versatile: DiceOrNone = ""
    finesse: bool = False
    two_handed: bool = False
    normal_range: Distance = 0
    long_range: Distance = 0
    rounds: Count = 0
    autofire: bool = False
    radius: Count = 0
    thrown: bool = False  # Used up.
    price: Nuyen = 0

    @property
    def ranged(self) -> bool:
        return self.normal_range > 0

    @property
    def firearm(self) -> bool:
        return self.rounds > 0 and not self.thrown


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Row):
    group: Annotated[str, OneOf(*ARMOR_GROUPS)] = "light"
    ac: Rating = 0
    ballistic: Rating = 0
    price: Nuyen = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    working: Working = Working.BOLT
    dice: Dice = "0"
    harm: Harm = Harm.MANA
    feet: Distance = 0
    radius: Count = 0

    def check(self, settings: Tables) -> None:
        if self.working is Working.BOLT:
            with naming("dice"):
                _check_dice(self.dice, 12, 150)  # A caster of the highest level rolls four times as many.


@dataclass(frozen=True, kw_only=True, eq=False)
class Material(Row):
    hardness: Annotated[int, Between(0, 100)] = 0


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
