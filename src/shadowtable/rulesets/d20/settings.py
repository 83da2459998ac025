"""The constants and tables."""

from collections.abc import Mapping
from pathlib import Path
from typing import cast

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Constant, Rows, Table
from shadowtable.engine.model.clock import SECOND
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.rules.play import Play as AnyPlay
from shadowtable.rulesets.d20 import tables
from shadowtable.rulesets.d20.magic.tables import Gift, Spell
from shadowtable.rulesets.d20.notation import NOTATIONS
from shadowtable.rulesets.d20.rigging.tables import Vehicle
from shadowtable.rulesets.d20.vocabulary import VOCABULARY

ROUND = 6 * SECOND
_FROM_ZERO = range(21)
_CRITICALS = {"weapon": "Doubles the weapon's own dice", "all": "Doubles the extra dice too"}
_STUNS = {"victim": "The victim's next turn ends", "attacker": "The attacker's next turn ends"}
_SECOND_DCS = {"higher": "The higher DC", "old": "The old DC", "new": "The new DC"}


class Settings(settings.Settings):
    folder = Path(__file__).with_name("data")
    vocabulary = VOCABULARY
    notations = NOTATIONS

    karma = Constant(5, "Karma before half the level is added", Origin.RULEBOOK, span=_FROM_ZERO)
    karma_die = Constant(4, "Sides of the Karma die", Origin.RULEBOOK, span=range(2, 21))
    threshold = Constant(15, "Wound threshold before bonuses", Origin.RULEBOOK)
    least_reeling_dc = Constant(10, "Lowest DC to recover from Reeling", Origin.RULEBOOK)
    most_reeling_dc = Constant(20, "Highest DC to recover from Reeling", Origin.RULEBOOK)
    autofire_penalty = Constant(5, "Autofire penalty", Origin.RULEBOOK, span=_FROM_ZERO)
    braced_penalty = Constant(2, "Autofire penalty when braced", Origin.RULEBOOK, span=_FROM_ZERO)
    autofire_dice = Constant(2, "Extra dice for autofire at one target", Origin.RULEBOOK, span=_FROM_ZERO)
    autofire_rounds = Constant(10, "Rounds that autofire spends", Origin.STAND_IN)
    spray_target = Constant(10, "Roll needed for autofire at an area", Origin.RULEBOOK)
    cover_ac = Constant(10, "AC of cover", Origin.RULEBOOK)
    half_cover_hp = Constant(25, "HP of half cover", Origin.RULEBOOK, span=range(1, 1001))
    three_quarters_cover_hp = Constant(50, "HP of three-quarters cover", Origin.RULEBOOK, span=range(1, 1001))
    full_cover_hp = Constant(100, "HP of full cover", Origin.RULEBOOK, span=range(1, 1001))
    burst_rounds = Constant(3, "Rounds that Burst Fire spends", Origin.STAND_IN)
    burst_penalty = Constant(2, "Burst Fire penalty", Origin.STAND_IN, span=_FROM_ZERO)
    summoning_cost = Constant(3, "Magic Points that summoning costs", Origin.STAND_IN, span=_FROM_ZERO)

    doubled_first_die = Constant(True, "Level 1 gives twice the Hit Die's highest face in HP", Origin.RULEBOOK)
    starting_kits = Constant(True, "A class gives starting equipment", Origin.RULEBOOK)
    adepts_keep_apart = Constant(True, "An Adept cannot take Magic-User levels", Origin.RULEBOOK)
    magic_points = Constant(True, "Spells cost Magic Points (off: a few casts a day)", Origin.RULEBOOK)
    load_counts = Constant(True, "Carried weight is counted", Origin.RULEBOOK)
    spare_ammunition = Constant(True, "Spare rounds and magazines are counted", Origin.STAND_IN)
    plain_thresholds = Constant(
        True, "The non-heroic add no proficiency to the wound threshold", Origin.RULEBOOK
    )
    vehicle_rules = Constant(
        True, "Vehicles have their own threshold, Reeling and size penalty", Origin.RULEBOOK
    )
    human_variant = Constant(False, "Humans have +1 to three abilities and 2 more Karma", Origin.RULEBOOK)

    # Where the rulebook can be read in two ways.
    karma_renews_on_turn = Constant(False, "Karma's round runs from one's own turn to the next", Origin.DERIVED)
    human_karma_grows = Constant(False, "A human's extra Karma is multiplied by their level", Origin.DERIVED)
    karma_cheats_death = Constant(True, "Karma turns a failed death save into a success", Origin.DERIVED)
    reels_as_rolled = Constant(False, "Damage meets the wound threshold before Hardness", Origin.DERIVED)
    reeling_by_score = Constant(
        False, "Reeling saves use the higher score, not the higher bonus", Origin.DERIVED
    )
    second_reeling_dc = Constant("higher", "After a second Reeling hit", Origin.DERIVED, _SECOND_DCS)
    stun_until = Constant("victim", "A second Reeling hit stuns until", Origin.DERIVED, _STUNS)
    steadying_is_a_check = Constant(
        False, "Shaking off Reeling with the action is a check, which Reeling hampers", Origin.DERIVED
    )
    regains_half_spent = Constant(False, "A long rest returns half of the spent Hit Dice only", Origin.DERIVED)
    hardy_doubles_penalty = Constant(False, "A dwarf doubles a negative Constitution modifier", Origin.DERIVED)
    autofire_critical = Constant("weapon", "A critical with autofire", Origin.DERIVED, _CRITICALS)
    autofire_adds_ability = Constant(True, "Autofire at one target adds Dexterity to damage", Origin.DERIVED)
    spray_by_natural = Constant(False, "Autofire at an area goes by the die, not the total", Origin.DERIVED)
    explosive_dc = Constant(
        0, "One DC for all explosives (0: the attacker's own)", Origin.DERIVED, span=range(31)
    )
    fragments_are_ballistic = Constant(False, "Ballistic Hardness counts against explosives", Origin.DERIVED)
    only_best_hardness = Constant(
        False, "Of several sources of general Hardness, only the best counts", Origin.DERIVED
    )
    resistance_first = Constant(False, "Resistance halves damage before Hardness", Origin.DERIVED)
    any_miss_hits_cover = Constant(False, "Every miss but a natural 1 damages the cover", Origin.DERIVED)
    soft_cover_hampers = Constant(False, "Soft cover gives disadvantage instead of AC", Origin.DERIVED)
    drops_after_own_turn = Constant(
        True, "Movement left from a past turn pays for dropping prone", Origin.DERIVED
    )
    gains_by_class_level = Constant(
        False, "Talents and bonus feats go by each class's own level", Origin.DERIVED
    )
    scary_in_all_skills = Constant(False, "A troll may use Strength for every Charisma skill", Origin.DERIVED)
    humans_reach_21 = Constant(True, "A human's two raised abilities can reach 21", Origin.DERIVED)
    fence_percent = Constant(30, "Percent of the price that a fence pays", Origin.STAND_IN, span=range(101))

    skills = Table(tables.Skill, "Skills")
    species = Table(tables.Species, "Species")
    backgrounds = Table(tables.Background, "Backgrounds")
    classes = Table(tables.HeroicClass, "Classes")
    talents = Table(tables.Knack, "Talents")
    feats = Table(tables.Knack, "Feats")
    spells = Table(Spell, "Spells")
    powers = Table(Gift, "Powers")
    spirits = Table(tables.Template, "Spirits")
    weapons = Table(tables.Weapon, "Weapons")
    armor = Table(tables.Armor, "Armor")
    gear = Table(tables.Gear, "Gear")
    implants = Table(tables.Implant, "Implants")
    vehicles = Table(Vehicle, "Vehicles and drones")
    kits = Table(tables.Kit, "Starting equipment")
    lifestyles = Table(tables.Lifestyle, "Lifestyles")
    materials = Table(tables.Material, "Cover materials")
    conditions = Table(tables.Condition, "Conditions")
    opponents = Table(tables.Opponent, "Stock opponents")
    samples = Table(tables.Template, "Sample characters")

    @worked_out
    def common_spells(self) -> list[Spell]:
        return [each for each in self.spells.values() if not each.learned]

    @worked_out
    def every_condition(self) -> Mapping[str, tables.Condition]:
        """One that the campaign has hidden from the lists still does what it does."""
        return cast(Rows[tables.Condition], self.conditions).everything


Play = AnyPlay[Settings]
