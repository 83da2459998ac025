"""X.07's constants and tables."""

from pathlib import Path

from shadowtable.engine import content
from shadowtable.engine.content import Constant, Origin, Row, Table
from shadowtable.engine.play import Play as AnyPlay
from shadowtable.rulesets.x07 import rows
from shadowtable.rulesets.x07.building.tables import BuildingTables
from shadowtable.rulesets.x07.downtime.tables import DowntimeTables
from shadowtable.rulesets.x07.legwork.tables import LegworkTables
from shadowtable.rulesets.x07.magic.tables import MagicTables
from shadowtable.rulesets.x07.matrix.tables import MatrixTables
from shadowtable.rulesets.x07.rigging.tables import RiggingTables
from shadowtable.rulesets.x07.vocabulary import VOCABULARY

ROUND = 3600
LEVELS = {"street": "Street", "syndicate": "Syndicate", "ex-elite": "Ex-Elite"}


class Rules(
    content.Rules, MagicTables, MatrixTables, LegworkTables, RiggingTables, DowntimeTables, BuildingTables
):
    folder = Path(__file__).with_name("data")
    vocabulary = VOCABULARY

    level = Constant("street", "Campaign level", Origin.RULEBOOK, LEVELS)
    boxes = Constant(10, "Boxes on each track", Origin.RULEBOOK)
    wound_step = Constant(3, "Boxes for each +1 harder", Origin.RULEBOOK)
    stun_per_physical = Constant(3, "Excess stun for each physical box", Origin.RULEBOOK)
    dice_per_step = Constant(2, "Dice for each step easier than limit 0", Origin.RULEBOOK)
    initiative = Constant(4, "Initiative before dice", Origin.RULEBOOK)
    most_ganging_up = Constant(3, "Most that ganging up makes an attack easier", Origin.RULEBOOK)
    blast_dodge = Constant(1, "Harder to dodge a blast", Origin.STAND_IN)
    edge = Constant(2, "Starting Edge", Origin.STAND_IN)
    essence = Constant(6, "Starting Essence", Origin.STAND_IN)

    skills = Table(rows.Skill, "Skills")
    metatypes = Table(rows.Metatype, "Metatypes")
    situations = Table(rows.Situation, "Shooting conditions")
    conditions = Table(Row, "Conditions")
    weapons = Table(rows.Weapon, "Weapons")
    armor = Table(rows.Armor, "Armor")
    ware = Table(rows.Ware, "Cyberware and bioware")
    grades = Table(rows.Grade, "Grades of ware")
    qualities = Table(rows.Quality, "Qualities and handicaps")
    powers = Table(rows.Power, "Adept powers")
    gear = Table(rows.Gear, "Gear")
    traits = Table(Row, "Creature traits")
    opponents = Table(rows.Template, "Stock opponents")
    samples = Table(rows.Template, "Sample characters")


Play = AnyPlay[Rules]
