"""The constants and tables of making and advancing a runner."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Count, KeyOf, Level, Nuyen, Rating, Several
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.x07.tables import Focus


@dataclass(frozen=True, kw_only=True, eq=False)
class CampaignLevel(Row):
    power: Level  # Of a new runner, and of their contacts.
    availability: Rating
    attributes: Annotated[tuple[Level, ...], Several(6, 6)]  # To hand out in any order, before metatype.
    skill_points: Count
    highest_skill: Level
    money: Nuyen
    power_level: Rating
    spells: Rating
    nuyen_per_karma: Nuyen


@dataclass(frozen=True, kw_only=True, eq=False)
class Move(Row):
    skill: Annotated[str, KeyOf("skills")]


@dataclass(frozen=True, kw_only=True, eq=False)
class Subject(Row):
    language: bool = False


class BuildingTables:
    quality_points = Constant(3, "Most points of qualities, and of handicaps", Origin.RULEBOOK)
    free_contacts = Constant(4, "Contacts of a new runner", Origin.RULEBOOK)
    free_knowledge = Constant(6, "Free points of knowledge and languages", Origin.STAND_IN, span=range(101))
    free_etiquette = Constant(1, "Free points of Etiquette", Origin.STAND_IN, span=range(7))
    highest_skill = Constant(8, "Highest skill in play", Origin.RULEBOOK)
    highest_attribute = Constant(6, "Highest attribute or Edge, before metatype", Origin.RULEBOOK)
    attribute_karma = Constant(3, "Karma for each point of an attribute's new rating", Origin.RULEBOOK)
    spell_karma = Constant(3, "Karma for a spell", Origin.RULEBOOK)
    initiation_karma = Constant(6, "Karma for an initiation, before its grade", Origin.RULEBOOK)
    bonding_karma = Constant(2, "Karma for each point of a focus's Force", Origin.RULEBOOK)
    evening_karma = Constant(2, "Karma for an evening's play", Origin.RULEBOOK)
    handicaps_pay = Constant(
        True, "Qualities must be paid for with as many points of handicaps", Origin.DERIVED
    )
    obvious_ware_moves_limit = Constant(
        False, "Obvious ware makes Talking harder or easier, instead of changing the dice", Origin.STAND_IN
    )
    limbs_save_essence = Constant(
        False, "Ware built into a cyberlimb costs a third of the Essence too", Origin.STAND_IN
    )

    campaign_levels = Table(CampaignLevel, "Campaign levels")
    contacts = Table(Row, "Contacts")
    subjects = Table(Subject, "Knowledge and languages")
    foci = Table(Focus, "Foci")
    handicap_conditions = Table(Row, "Conditions from handicaps")
    moves = Table(Move, "Special moves")
