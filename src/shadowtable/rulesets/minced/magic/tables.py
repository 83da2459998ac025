"""This chapter's constants and tables."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, KeyOf, Level, OneOf, Rating, Shift, Tables, Words
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.errors import InputError
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.tables import Element, Goods
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

OVERCASTING = {
    "all": "Force for every point over",
    "past-three": "Force for every point past the third",
    "once": "Force, once",
}


class School(StrEnum):
    COMBAT = "combat"
    DETECTION = "detection"
    HEALTH = "health"
    ILLUSION = "illusion"
    MANIPULATION = "manipulation"
    CHI = "chi"
    CONJURING = "conjuring"


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    """It deals `damage`, restores, `reveals`, or else lasts for a scene with its modifiers."""

    school: School
    force: Level
    damage: Annotated[int, Between(0, 100)] = 0
    element: Element = Element.NONE
    heals: Rating = 0  # HP for each success.
    feet: Count = 0  # How far it senses, for each success.
    conceals: bool = False
    grade_of: Words = ""  # Grades of one spell do not add up.
    stuns: bool = False  # Its damage is stun.
    pierce: Rating = 0  # The Armor that it ignores.
    blast: Count = 0  # The radius in metres of the area that its damage strikes.
    mends: Rating = 0  # Wound modifier for each success.
    soothes: Rating = 0  # Stun for each success.
    douses: bool = False  # It ends fire and acid.
    tasks: Rating = 0  # That a spirit owes its summoner on top.
    senses: Annotated[str, OneOf("life", "foes", "magic", "machines", "spirits")] = "life"  # Within `feet`.
    reveals: Annotated[str, OneOf("", "health", "weapons", "ware", "skills", "nature", "truth", "thoughts")] = (
        ""
    )
    resisted_by: Annotated[str, OneOf("", *ATTRIBUTES)] = ""
    spirits_only: bool = False

    def check(self, settings: Tables) -> None:
        if self.blast and (self.spirits_only or not self.damage):
            raise InputError("Only a spell that deals damage to anyone has a blast.")

    def affects(self, kind: Kind) -> bool:
        return kind is Kind.SPIRIT if self.spirits_only else kind.living or bool(self.damage)

    @property
    def hostile(self) -> bool:
        return bool(self.damage or self.resisted_by)

    @property
    def restores(self) -> bool:
        return bool(self.heals or self.mends or self.soothes or self.douses)

    @property
    def can_be_anchored(self) -> bool:
        return bool(self.modifiers) and not (self.hostile or self.spirits_only)


@dataclass(frozen=True, kw_only=True, eq=False)
class Spirit(Row):
    """Its attributes and skills equal its Force, and its modifiers come on top."""

    weapon: Annotated[str, KeyOf("weapons", "")] = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Aspect(Row):
    school: School


@dataclass(frozen=True, kw_only=True, eq=False)
class Focus(Goods):
    """Its price is for each point of Force."""

    levels: Level = 1
    channels: bool = True  # Spells are cast through it.


@dataclass(frozen=True, kw_only=True, eq=False)
class Background(Row):
    """What a background count does to those for whom it is `excess` points too high."""

    excess: Rating
    successes: Shift = 0
    drain: Rating = 0
    burn: Rating = 0  # Magical damage each turn. Where mana burns, there is no drain.
    burn_per_anchor: Rating = 0
    stun: Rating = 0  # Less Willpower,
    least_stun: Rating = 0  # down to this.


@dataclass(frozen=True, kw_only=True, eq=False)
class Insight(Row):
    successes: Rating


class MagicTables:
    overcasting = Constant("all", "Drain damage at 4 or more over", Origin.RULEBOOK, OVERCASTING)
    essence_costs_adepts = Constant(True, "Lost Essence lowers an adept's Force Potency", Origin.DERIVED)
    essence_rounds_up = Constant(False, "Part of a point of lost Essence counts as a whole one", Origin.DERIVED)
    mystic_adepts_drain = Constant(False, "Mystic adepts suffer drain from spells", Origin.RULEBOOK)
    every_aspect_summons = Constant(True, "Aspected magicians of every aspect summon", Origin.RULEBOOK)
    least_magic_essence = Constant(2, "Least Essence for magic", Origin.RULEBOOK, span=range(7))
    starting_anchors = Constant(2, "Anchored spells of a new adept", Origin.RULEBOOK, span=range(11))
    centering_dice = Constant(2, "Dice for a centered weapon", Origin.STAND_IN, span=range(11))
    scene_minutes = Constant(10, "Minutes for which a spell lasts", Origin.STAND_IN, span=range(1, 1441))
    focus_dice = Constant(1, "Dice for casting through a focus", Origin.STAND_IN, span=range(11))
    anchor_karma = Constant(2, "Karma to anchor a spell, for each Force", Origin.STAND_IN)
    signature_hours = Constant(1, "Hours that a signature lasts, for each Force", Origin.STAND_IN)
    tracking_threshold = Constant(3, "Successes to follow an astral signature", Origin.STAND_IN)

    spells = Table(Spell, "Spells")
    aspects = Table(Aspect, "Aspects")
    mentors = Table(Row, "Mentor spirits and orders")
    foci = Table(Focus, "Foci")
    spirits = Table(Spirit, "Spirits")
    backgrounds = Table(Background, "Background count")
    insights = Table(Insight, "Reading an aura")
