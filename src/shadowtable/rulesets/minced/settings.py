"""Minced's constants and tables."""

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import HIDDEN, Constant, Table
from shadowtable.engine.rules.play import Play as AnyPlay
from shadowtable.rulesets.minced import tables
from shadowtable.rulesets.minced.magic.tables import MagicTables
from shadowtable.rulesets.minced.matrix.tables import MatrixTables
from shadowtable.rulesets.minced.notation import NOTATIONS
from shadowtable.rulesets.minced.rigging.tables import RiggingTables
from shadowtable.rulesets.minced.vocabulary import DATA, VOCABULARY

ROUND = 3000
SORTED = "sorted"
METHODS = {**{str(total): f"Sum to {total}" for total in range(4, 10)}, SORTED: "Sorted: 3, 2, 1 and 0"}
BOOK, DERIVED, OURS = Origin.RULEBOOK, Origin.DERIVED, Origin.STAND_IN
FEW = range(21)


class Settings(settings.Settings, MagicTables, MatrixTables, RiggingTables):
    folder = DATA
    vocabulary = VOCABULARY
    notations = NOTATIONS

    method = Constant("6", "Priorities", BOOK, METHODS)
    points_per_priority = Constant(5, "Resource points for an unspent priority", BOOK, span=FEW)
    nuyen_per_point = Constant(1000, "Nuyen for a resource point", BOOK, span=range(1, 100_001))
    spell_points = Constant(20, "Resource points for an extra spell", BOOK)
    licence_points = Constant(5, "Resource points for a licensed item", BOOK, span=FEW)
    most_qualities = Constant(3, "Qualities of a new character", BOOK)
    most_quality_points = Constant(20, "Most resource points gained from qualities", BOOK)
    costs_offset_awards = Constant(True, "Positive qualities make room for more negative ones", DERIVED)
    edge_points = Constant(2, "Attribute points for 1 Edge", BOOK)
    most_edge = Constant(6, "Highest Edge", OURS)
    highest_skill = Constant(9, "Highest natural skill", BOOK)
    essence = Constant(6, "Starting Essence", BOOK, span=range(1, 7))
    surcharge_on_everything = Constant(
        False, "Dwarves and trolls pay more even for what needs no fitting", DERIVED
    )
    ware_raises_limits = Constant(False, "Skills can be raised to an attribute that ware has raised", DERIVED)
    innate_skills_follow = Constant(False, "An innate skill rises with its attribute", DERIVED)
    exceed_thresholds = Constant(False, "A success test must beat its threshold, not only meet it", DERIVED)
    ties_to_attacker = Constant(False, "A tied opposed test goes to the attacker, as 1 net success", DERIVED)
    untrained_on_fours = Constant(False, "An untrained skill succeeds on 4+ in a success test", DERIVED)
    specialization_dice = Constant(2, "Dice for a specialization or an interest", OURS)

    karma_by_new_rating = Constant(True, "A raise costs the new rating in karma, not the old", DERIVED)
    specialization_karma = Constant(2, "Karma for a specialization", OURS)
    reroll_karma = Constant(1, "Karma to roll a test again", OURS)

    hp_per_body = Constant(5, "HP for each point of Body", BOOK)
    base_hp = Constant(10, "HP before Body", BOOK, span=range(101))
    reaction_step = Constant(5, "Quickness or skill for 1 Reaction Class", BOOK)
    each_melee_skill_counts = Constant(
        False, "Every melee skill at 5 adds Reaction Class, not only one", DERIVED
    )
    movement = Constant(20, "Feet in a move action", BOOK)
    initiative = Constant(10, "Initiative before Reaction Class and the die", OURS, span=range(101))
    surprise = Constant(3, "Successes not to be surprised", BOOK)
    critical_net = Constant(4, "Net successes for a critical hit", BOOK)
    critical_after_armor = Constant(
        False, "A critical hit multiplies only the damage that gets through", DERIVED
    )
    called_shot = Constant(3, "Successes that a called shot costs", OURS)
    off_hand = Constant(2, "Dice lost for the off hand", OURS, span=FEW)
    medium_range = Constant(1, "Dice lost at medium range", OURS, span=FEW)
    long_range = Constant(3, "Dice lost at long range", OURS, span=FEW)
    extreme_range = Constant(6, "Dice lost at extreme range", OURS, span=FEW)
    load_slows = Constant(False, "Being encumbered halves movement", OURS)
    technique_points = Constant(5, "Resource points or karma for a martial arts technique", OURS, span=FEW)
    technique_skill = Constant(3, "Skill that a martial arts technique needs", OURS, span=FEW)
    knockout = Constant(5, "Wound modifier that knocks out", BOOK)
    wounds_after_armor = Constant(False, "Armor comes off the damage before the Wound Threshold too", DERIVED)
    wounds_add = Constant(True, "Wound modifiers add up, instead of the highest standing", DERIVED)
    wounds_stop_dodging = Constant(True, "The wounded cannot dodge, defend or run", BOOK)
    fatigue_adds = Constant(
        True, "Fatigue from different causes adds up, instead of the worst standing", DERIVED
    )
    armor_stops_magic = Constant(True, "Armor counts against magical damage", DERIVED)
    fire_pierces = Constant(6, "Armor that a weapon’s fire ignores", BOOK, span=FEW)
    flames_after_armor = Constant(
        False, "Standing in a fire, only HP lost count towards being engulfed", DERIVED
    )
    short_burning = Constant(False, "Burning lasts (DV − Armor) / 2 turns, not DV − Armor / 2", DERIVED)
    safe_fall = Constant(25, "Feet of a harmless fall", BOOK, span=range(101))
    whole_fall_counts = Constant(True, "A longer fall counts all its feet, not only those past that", DERIVED)
    sturdy_barriers = Constant(False, "A barrier has twice its bonus in HP, as in Armor", DERIVED)
    combat_condition = Constant(2, "Successes that first aid loses in a fight", OURS, span=FEW)
    first_aid_hp = Constant(2, "HP for each success of first aid", OURS)

    metatypes = Table(tables.Metatype, "Metatypes")
    priorities = Table(tables.Priority, "Priorities", fixed=[HIDDEN, "level"])
    skills = Table(tables.Skill, "Skills")
    qualities = Table(tables.Quality, "Qualities")
    weapons = Table(tables.Weapon, "Weapons")
    ranges = Table(tables.Range, "Distances")
    techniques = Table(tables.Technique, "Martial arts techniques")
    contacts = Table(tables.Contact, "Contacts")
    modes = Table(tables.Mode, "Firing modes")
    armor = Table(tables.Armor, "Armor")
    ware = Table(tables.Ware, "Cyberware and bioware")
    gear = Table(tables.Gear, "Gear")
    barriers = Table(tables.Barrier, "Barriers")
    conditions = Table(tables.Condition, "Conditions")
    hardships = Table(tables.Hardship, "Deprivation and exposure")
    lifestyles = Table(tables.Lifestyle, "Lifestyles")
    opponents = Table(tables.Opponent, "Stock opponents")
    samples = Table(tables.Template, "Sample characters")


Play = AnyPlay[Settings]
