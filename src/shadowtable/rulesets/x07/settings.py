"""X.07's constants and tables."""

from pathlib import Path

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import HIDDEN, Constant, Table
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.rules.play import Play as AnyPlay
from shadowtable.rulesets.x07 import tables
from shadowtable.rulesets.x07.building.tables import BuildingTables
from shadowtable.rulesets.x07.core.tables import Rulings
from shadowtable.rulesets.x07.downtime.tables import DowntimeTables
from shadowtable.rulesets.x07.legwork.tables import LegworkTables
from shadowtable.rulesets.x07.magic.tables import MagicTables
from shadowtable.rulesets.x07.matrix.tables import MatrixTables
from shadowtable.rulesets.x07.notation import NOTATIONS
from shadowtable.rulesets.x07.rigging.tables import RiggingTables
from shadowtable.rulesets.x07.vocabulary import VOCABULARY

ROUND = 3600
LEVELS = {"street": "Street", "syndicate": "Syndicate", "ex-elite": "Ex-Elite"}


class Settings(
    settings.Settings,
    Rulings,
    MagicTables,
    MatrixTables,
    LegworkTables,
    RiggingTables,
    DowntimeTables,
    BuildingTables,
):
    folder = Path(__file__).with_name("data")
    vocabulary = VOCABULARY
    notations = NOTATIONS

    level = Constant("street", "Campaign level", Origin.RULEBOOK, LEVELS)
    boxes = Constant(10, "Boxes on each track", Origin.RULEBOOK)
    wound_step = Constant(3, "Boxes for each +1 harder", Origin.RULEBOOK)
    stun_per_physical = Constant(3, "Excess stun for each physical box", Origin.RULEBOOK)
    dice_per_step = Constant(2, "Dice for each step easier than limit 0", Origin.RULEBOOK)
    initiative = Constant(4, "Initiative before dice", Origin.RULEBOOK)
    most_ganging_up = Constant(3, "Most that ganging up makes an attack easier", Origin.RULEBOOK)
    blast_dodge = Constant(1, "Harder to dodge a blast", Origin.STAND_IN)
    magazines = Constant(True, "Guns run empty in a fight, and a launcher uses grenades up", Origin.STAND_IN)
    burst_rounds = Constant(10, "Rounds in a burst", Origin.STAND_IN)
    lingering_rounds = Constant(3, "Rounds for which a weapon's or a spell's condition lasts", Origin.STAND_IN)
    edge = Constant(2, "Starting Edge", Origin.STAND_IN)
    essence = Constant(6, "Starting Essence", Origin.STAND_IN)
    fence_percent = Constant(30, "Percent of the price that a fence pays", Origin.STAND_IN, span=range(101))

    skills = Table(tables.Skill, "Skills")
    metatypes = Table(tables.Metatype, "Metatypes")
    situations = Table(tables.Situation, "Shooting conditions", fixed=[HIDDEN, "category"])
    conditions = Table(Row, "Conditions")
    weapons = Table(tables.Weapon, "Weapons")
    armor = Table(tables.Armor, "Armor")
    ware = Table(tables.Ware, "Cyberware and bioware")
    grades = Table(tables.Grade, "Grades of ware")
    qualities = Table(tables.Quality, "Qualities and handicaps")
    powers = Table(tables.Power, "Adept powers")
    gear = Table(tables.Gear, "Gear")
    traits = Table(Row, "Creature traits")
    opponents = Table(tables.Opponent, "Stock opponents")
    samples = Table(tables.Template, "Sample characters")

    @worked_out
    def shortest_firearm(self) -> int:
        guns = (each for each in self.weapons.values() if each.skill == "firearms" and each.ranged)
        return min((each.short_range for each in guns), default=1)

    @worked_out
    def floored(self) -> tuple[Effect, Effect]:
        """What a heavy blow leaves someone under."""
        return self.conditions["knocked-down"].effect(), self.conditions["disarmed"].effect()


Play = AnyPlay[Settings]
