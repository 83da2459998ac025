"""SR2's switches, constants and tables."""

from collections import defaultdict
from itertools import islice
from pathlib import Path

from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import HIDDEN, Constant, Table
from shadowtable.engine.model.clock import DAY, SECOND
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.rules.play import Play as AnyPlay
from shadowtable.rulesets.sr2 import tables
from shadowtable.rulesets.sr2.combat.tables import Critter, CritterPower
from shadowtable.rulesets.sr2.health.tables import Care, Loss, Wound
from shadowtable.rulesets.sr2.magic.settings import MagicSettings
from shadowtable.rulesets.sr2.matrix.settings import MatrixSettings
from shadowtable.rulesets.sr2.notation import NOTATIONS
from shadowtable.rulesets.sr2.rigging.tables import Terrain, Vehicle
from shadowtable.rulesets.sr2.vocabulary import VOCABULARY

COMBAT_TURN = 3 * SECOND
MONTH = 30 * DAY
BOXES = 10

OVERDAMAGE = {"off": "Off", "x2": "2 × Body", "x1.5": "1.5 × Body", "x1": "1 × Body"}
RULE_OF_ONE = {
    "skill": "Ones equal to the skill",
    "skill-dice": "The same, on skill dice only",
    "off": "Off: all ones",
}

PAST_DEADLY = {"autofire": "Autofire", "nothing": "Nothing", "anything": "Anything"}

BASE_GAME: dict[str, Setting] = {
    "extended_running": False,
    "overdamage": "off",
    "deadly_plus": False,
    "blast_dice": False,
    "stealth_raises_target": False,
    "upkeep": False,
    "stale_skills": False,
    "rule_of_one": "off",
    "partial_defaulting": False,
}
"""Every house rule, switched off."""


class Settings(MagicSettings, MatrixSettings):
    folder = Path(__file__).with_name("data")
    vocabulary = VOCABULARY
    notations = NOTATIONS

    extended_running = Constant(True, "House rule: extended running causes fatigue", Origin.RULEBOOK)
    overdamage = Constant("x1.5", "House rule: overdamage from a Power of", Origin.RULEBOOK, OVERDAMAGE)
    deadly_plus = Constant(True, "House rule: autofire stages past Deadly", Origin.RULEBOOK)
    blast_dice = Constant(True, "House rule: explosives roll their own staging", Origin.RULEBOOK)
    stealth_raises_target = Constant(
        True, "House rule: Stealth raises the observer's target number", Origin.RULEBOOK
    )
    upkeep = Constant(True, "House rule: cyberware needs monthly upkeep", Origin.RULEBOOK)
    stale_skills = Constant(True, "House rule: skills can go stale", Origin.RULEBOOK)
    rule_of_one = Constant("skill", "House rule: a skill test fumbles on", Origin.DERIVED, RULE_OF_ONE)
    partial_defaulting = Constant(True, "House rule: partial defaulting", Origin.DERIVED)

    fumbles_spoil = Constant(True, "A fumble wipes out the successes", Origin.DERIVED)
    averages_round_up = Constant(False, "A partial default rounds its average up", Origin.DERIVED)
    past_deadly = Constant("autofire", "Without overdamage, what passes Deadly", Origin.DERIVED, PAST_DEADLY)
    overdamage_at_threshold = Constant(True, "Overdamage begins at the threshold, not above it", Origin.DERIVED)
    overdamage_after_armor = Constant(False, "Armor counts against overdamage", Origin.DERIVED)
    overdamage_in_melee = Constant(True, "Overdamage holds in melee", Origin.DERIVED)
    dies_at_body = Constant(False, "Overflow kills at Body, not above it", Origin.BASE_GAME)
    first_round_recoils = Constant(True, "The first round of full auto causes recoil", Origin.BASE_GAME)
    knockdown = Constant(True, "Wounds test for knockdown", Origin.BASE_GAME)
    runners_win_ties = Constant(True, "Runners win a dead heat in initiative", Origin.STAND_IN)
    grenades_stage_themselves = Constant(True, "Thrown grenades roll their own staging too", Origin.DERIVED)
    blast_rolls_for_each = Constant(
        False, "A blast rolls for each victim, from the Power that reaches them", Origin.DERIVED
    )
    charges_round_up = Constant(False, "A charge's Power is always rounded up", Origin.DERIVED)
    sprints_round_up = Constant(False, "Half an odd Body is rounded up for a sprint", Origin.DERIVED)
    fatigue_shares_stun = Constant(True, "Fatigue and stun add up on one track", Origin.DERIVED)
    upkeep_by_grade = Constant(False, "Better grades of cyberware cost more upkeep", Origin.DERIVED)
    counts_ammunition = Constant(True, "Runners reload from clips and rounds that they own", Origin.BASE_GAME)
    wounds_tire = Constant(False, "Wounds make fatigue tests harder", Origin.STAND_IN)

    fatigue_power = Constant(4, "Power of the first fatigue test", Origin.RULEBOOK)
    fatigue_step = Constant(2, "Power added for each later fatigue test", Origin.RULEBOOK, span=range(11))
    running_lasts = Constant(2, "Times longer that one can run than sprint", Origin.STAND_IN)
    jogging_lasts = Constant(4, "Times longer that one can jog than sprint", Origin.STAND_IN)
    upkeep_per_thousand = Constant(1, "Monthly upkeep for each 1,000¥ of cyberware", Origin.RULEBOOK)
    target_per_dot = Constant(2, "Target number for each dot of a default", Origin.BASE_GAME, span=range(7))
    partial_per_dot = Constant(
        1, "Target number for each dot of a partial default", Origin.STAND_IN, span=range(7)
    )
    skill_per_dot = Constant(2, "Effective skill lost for each dot of a default", Origin.DERIVED, span=range(7))
    partial_skill_per_dot = Constant(
        1, "Effective skill lost for each dot of a partial default", Origin.RULEBOOK, span=range(7)
    )
    karma_per_attribute = Constant(1, "Karma to raise an attribute, times the new rating", Origin.BASE_GAME)
    karma_per_skill = Constant(2, "Karma to raise a skill, times the new rating", Origin.BASE_GAME)
    months_to_own = Constant(
        100, "Months of a lifestyle that buy it for good", Origin.UNCONFIRMED, span=range(1, 1001)
    )
    critter_force = Constant(6, "Dice of a critter's powers", Origin.STAND_IN, span=range(1, 21))
    remote_fitting = Constant(
        2500, "Nuyen to fit a vehicle for remote control, times Body", Origin.BASE_GAME, span=range(100_001)
    )
    repair_percent = Constant(
        2, "Percent of a vehicle's price to repair a box", Origin.STAND_IN, span=range(101)
    )
    paramedic_skill = Constant(4, "A paramedic's Biotech", Origin.STAND_IN, span=range(1, 13))
    fence_percent = Constant(30, "Percent of the price that a fence pays", Origin.STAND_IN, span=range(101))

    priorities = Table(tables.Priority, "Priorities", fixed=[HIDDEN])
    metatypes = Table(tables.Metatype, "Metatypes")
    skills = Table(tables.Skill, "Skills and the skill web")
    weapons = Table(tables.Weapon, "Weapons")
    ammunition = Table(tables.Ammunition, "Ammunition")
    grenades = Table(tables.Grenade, "Grenades")
    deliveries = Table(tables.Delivery, "Grenade scatter")
    explosives = Table(tables.Explosive, "Explosives")
    armor = Table(tables.Armor, "Armor")
    gear = Table(tables.Gear, "Gear")
    ware = Table(tables.Ware, "Cyberware and bioware")
    grades = Table(tables.Grade, "Grades of cyberware")
    lifestyles = Table(tables.Lifestyle, "Lifestyles")
    wounds = Table(Wound, "Healing times", fixed=[HIDDEN])
    care = Table(Care, "Medical care", fixed=[HIDDEN])
    losses = Table(Loss, "Lost limbs and senses", fixed=[HIDDEN])
    vehicles = Table(Vehicle, "Vehicles and drones")
    terrains = Table(Terrain, "Terrain")
    critters = Table(Critter, "Critters")
    critter_powers = Table(CritterPower, "Critters' powers and weaknesses")
    critter_conditions = Table(Row, "What critters' powers cause")
    contacts = Table(tables.Priced, "Contacts")
    situations = Table(tables.Situation, "Target numbers and modifiers", fixed=[HIDDEN, "category"])
    visibility = Table(tables.Visibility, "Visibility")
    paces = Table(tables.Pace, "Movement")
    conditions = Table(Row, "Conditions")
    opponents = Table(tables.Opponent, "Stock opponents")
    samples = Table(tables.Template, "Sample characters")

    @worked_out
    def situations_of(self) -> dict[str, dict[str, str]]:
        """By category: their names, by key."""
        names: dict[str, dict[str, str]] = defaultdict(dict)
        for key, row in self.situations.items():
            names[row.category][key] = row.name
        return names

    @worked_out
    def ranges(self) -> dict[str, str]:
        """The names of the four that every weapon has, nearest first."""
        return dict(islice(self.situations_of["range"].items(), 4))


Play = AnyPlay[Settings]
