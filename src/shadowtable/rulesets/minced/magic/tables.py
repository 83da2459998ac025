"""This chapter's constants and tables."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from shadowtable.engine.content.bounds import Between, Count, Level, Rating, Shift, Words
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.minced.tables import Element, Goods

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
    """It deals `damage`, or `heals`, or else lasts for a scene with its modifiers."""

    school: School
    force: Level
    damage: Annotated[int, Between(0, 100)] = 0
    element: Element = Element.NONE
    heals: Rating = 0  # HP for each success.
    feet: Count = 0  # How far it senses, for each success.
    conceals: bool = False
    grade_of: Words = ""  # Grades of one spell do not add up.


@dataclass(frozen=True, kw_only=True, eq=False)
class Aspect(Row):
    school: School


@dataclass(frozen=True, kw_only=True, eq=False)
class Focus(Goods):
    """Its price is for each point of Force."""

    levels: Level = 1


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
    foci = Table(Focus, "Foci")
    spirits = Table(Row, "Spirits")
    backgrounds = Table(Background, "Background count")
    insights = Table(Insight, "Reading an aura")
