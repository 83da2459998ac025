"""The kinds of row in the tables."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import (
    Between,
    Count,
    Distance,
    KeyOf,
    Level,
    Name,
    Nuyen,
    OneOf,
    Percent,
    Rating,
    Shift,
    Text,
    Words,
)
from shadowtable.engine.content.grades import Graded
from shadowtable.engine.content.rows import Row
from shadowtable.errors import InputError
from shadowtable.rulesets.d20.build import Ability, Build, Size, Skills, Talents
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.vocabulary import Harm

WEAPON_GROUPS = {
    "simple": "Simple",
    "martial": "Martial",
    "light-firearms": "Light Firearms",
    "heavy-firearms": "Heavy Firearms",
    "heavy-weapons": "Heavy Weapons",
    "super-heavy": "Super Heavy Weapons",
}
ARMOR_GROUPS = {"light": "Light armor", "medium": "Medium armor", "heavy": "Heavy armor", "shields": "Shields"}
CLOTHING, SHIELDS = "clothing", "shields"  # Anyone can wear the first.
ARMOR_KINDS = {CLOTHING: "Clothing", **ARMOR_GROUPS}
TREES = {
    "": "General",
    "cybernetic": "Cybernetic",
    "fortune": "Fortune",
    "somatic": "Somatic",
    "charismatic": "Charismatic",
    "combat": "Combat",
    "shadow": "Shadow",
    "drone-master": "Drone Master",
    "hacker": "Hacker",
    "mechanic": "Mechanic",
    "rigger": "Rigger",
    "might": "Strength and rage",
    "gunner": "Gunner",
    "creature": "Creatures only",
}
GENERIC_TREES = ("cybernetic", "fortune")

Groups = tuple[Annotated[str, OneOf(*WEAPON_GROUPS, *ARMOR_GROUPS)], ...]
Powers = tuple[Annotated[str, KeyOf("powers")], ...]
Pounds = Annotated[Decimal, Between(0, 10_000)]
Feats = tuple[Annotated[str, KeyOf("feats")], ...]


def check_dice(text: str, most: int = 50, faces: int = 600) -> None:
    """Exact odds are worked out for each attack's form, at a cost that grows with the square of the faces."""
    sides = damage_dice(text).sides
    if len(sides) > most or sum(sides) > faces:
        raise InputError(f"It takes at most {most} dice, with {faces} faces among them.")


Dice = Annotated[str, Text(40, required=True, reader=check_dice)]
DiceOrNone = Annotated[str, Text(40, reader=check_dice)]


class Until(StrEnum):
    LIFTED = "lifted"
    TURN_START = "turn-start"
    TURN_END = "turn-end"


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
    skill_list: Skills = ()  # What those are picked from. Without any, from all.
    given_skills: Skills = ()
    proficiencies: Groups = ()
    core_talents: Talents = ()
    trees: tuple[Annotated[str, OneOf(*filter(None, TREES))], ...] = ()
    picks_a_tree: bool = False  # Its core talents are one tree's core ability, and two more.
    bonus_feats: Feats = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Knack(Row):
    """A talent or a feat."""

    repeats: bool = False
    least_level: Annotated[int, Between(0, 20)] = 0
    unarmed: DiceOrNone = ""  # The damage that bare hands then do.
    finesse: bool = False
    tree: Annotated[str, OneOf(*TREES)] = ""
    core: bool = False  # The rest of its tree needs it.
    offered: bool = True
    most: Annotated[int, Between(0, 20)] = 0  # How often one that repeats can be taken, if there is a limit.
    powers: Powers = ()
    teaches: Groups = ()
    doubles: Skills = ()  # The proficiency bonus in these.
    chooses: Annotated[str, OneOf("", "weapon-group", "save", "vehicle-skill")] = ""
    needs_talents: Talents = ()
    needs_a_skill: Skills = ()
    needs_a_group: Groups = ()
    needs_an_implant: tuple[Annotated[str, KeyOf("implants")], ...] = ()
    needs_scores: Mapping[Ability, Rating] = field(default_factory=dict)
    needs_levels: Mapping[Annotated[str, KeyOf("classes")], Level] = field(default_factory=dict)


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
    weight: Pounds = Decimal(0)
    heading: Words = "Other"
    powers: Powers = ()
    used_up: bool = False  # By using its power.
    box: Count = 0  # Of ammunition: how many are usually bought at once.


@dataclass(frozen=True, kw_only=True, eq=False)
class Implant(Row):
    """Strain and price are for each level."""

    strain: Rating = 0
    price: Nuyen = 0
    levels: Annotated[int, Between(1, 10)] = 1
    heading: Words = "Other"
    weapon: Annotated[str, KeyOf("weapons", "")] = ""
    powers: Powers = ()
    replaces: tuple[Annotated[str, KeyOf("conditions")], ...] = ()  # Buying it lifts the first that they have.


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
    weight: Pounds = Decimal(0)
    ammunition: Annotated[str, KeyOf("gear", "")] = ""
    burst: bool = False
    accuracy: Shift = 0
    rending: bool = False  # Hardness counts half.
    keen: bool = False
    mounted: bool = False  # On a vehicle, or emplaced.
    built_in: bool = False  # Part of a body or an implant, and so not for sale.
    on_a_hit: Annotated[str, KeyOf("powers", "")] = ""
    makes: tuple[Name, ...] = ()

    @property
    def ranged(self) -> bool:
        return self.normal_range > 0

    @property
    def firearm(self) -> bool:
        return self.rounds > 0 and not self.thrown

    @property
    def bladed(self) -> bool:
        return not self.ranged and not self.built_in and self.harm in (Harm.PIERCING, Harm.SLASHING)


@dataclass(frozen=True, kw_only=True, eq=False)
class Armor(Row):
    group: Annotated[str, OneOf(*ARMOR_KINDS)] = "light"
    ac: Rating = 0
    ballistic: Rating = 0
    price: Nuyen = 0
    strength: Rating = 0  # Anyone weaker is slowed.
    most_dexterity: Rating | None = None  # In place of what its group lets Dexterity add.
    weight: Pounds = Decimal(0)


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


@dataclass(frozen=True, kw_only=True, eq=False)
class Opponent(Graded):
    build: Build


@dataclass(frozen=True, kw_only=True, eq=False)
class Kit(Row):
    """Part of a class's starting equipment. A character takes one row for each `choice`."""

    classes: tuple[Annotated[str, KeyOf("classes")], ...] = ()
    choice: Name = "Also"
    build: Build = field(default_factory=Build)  # Its goods are given.
    nuyen: Nuyen = 0
    melee_weapons: Mapping[Annotated[str, OneOf(*WEAPON_GROUPS)], Annotated[int, Between(0, 5)]] = field(
        default_factory=dict
    )  # How many of a group the player names.
    keen: bool = False
