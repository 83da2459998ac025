"""SR6's constants and tables."""

from pathlib import Path

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import HIDDEN, Constant, Table
from shadowtable.engine.rules.play import Play as AnyPlay
from shadowtable.rulesets.sr6 import tables
from shadowtable.rulesets.sr6.building import tables as goods
from shadowtable.rulesets.sr6.magic import tables as magic
from shadowtable.rulesets.sr6.matrix import tables as matrix
from shadowtable.rulesets.sr6.notation import NOTATIONS
from shadowtable.rulesets.sr6.rigging.tables import Vehicle
from shadowtable.rulesets.sr6.vocabulary import VOCABULARY

ROUND = 3000
BOOK, BASE, OURS = Origin.RULEBOOK, Origin.BASE_GAME, Origin.STAND_IN


class Settings(settings.Settings):
    folder = Path(__file__).with_name("data")
    vocabulary = VOCABULARY
    notations = NOTATIONS

    newest_wins = Constant(False, "When Burning meets Wet or Chilled, the newer status stays", OURS)
    ratings_add = Constant(False, "A status that is gained again adds its rating", OURS)
    first_round_counts = Constant(False, "The round in which a status is gained always counts", OURS)
    chemical_needs_damage = Constant(False, "Corrosive needs a box of damage to stick", BOOK)
    defense_is_an_action = Constant(False, "Penalties on actions also apply to Defense", OURS)
    rating_is_boxes = Constant(False, "Burning and Corrosive are rated by the boxes taken, not net hits", OURS)
    poison_weakens_first = Constant(False, "Poisoned drops by 1 before it is soaked", OURS)
    only_hits_bleed = Constant(False, "Damage from a status never starts Bleeding", OURS)
    bleeding_outlasts_stun = Constant(False, "Healing Stun does not stop Bleeding", OURS)
    stilled_pauses = Constant(False, "Stilled pauses damaging statuses instead of ending them", OURS)
    prone_hinders_attacks = Constant(False, "Prone's −2 at Close and Near is to attacks, not to Defense", OURS)
    no_cover_in_melee = Constant(False, "Cover does not count against melee attacks", OURS)
    muted_bars_con = Constant(False, "Muted bars Con as well as Influence", OURS)
    critical_glitch_adds_box = Constant(False, "A critical glitch against Irradiated also adds a box", OURS)
    judas_ends_on_a_pass = Constant(False, "One passed Composure test ends Judas", OURS)
    dies_a_box_later = Constant(False, "Death comes one box after Overflow is full", OURS)
    players_resist = Constant(False, "Players are asked to roll against their own statuses", OURS)
    blasts_are_halved = Constant(False, "Grenades, rockets and charges do half their damage", OURS)
    rest_buys_hits = Constant(False, "Rest heals a box for every 4 dice, with no roll", OURS)
    edge_once_an_action = Constant(False, "Edge is spent once in an action, and not once in each test", OURS)
    essence_holes = Constant(True, "New ware first uses the Essence of ware that was taken out", BASE)
    ware_is_refunded = Constant(False, "Ware that is taken out gives its Essence back", OURS)

    boxes = Constant(8, "Boxes on a monitor before Body or Willpower", BASE)
    wound_step = Constant(3, "Boxes for each −1 die", BASE)
    most_edge = Constant(7, "Most Edge that anyone holds", BASE, span=range(1, 21))
    edge_in_a_round = Constant(2, "Most Edge gained in a round", BASE)
    edge_lead = Constant(4, "Lead in Attack or Defense Rating that gives Edge", BASE)
    most_minors = Constant(5, "Most Minor Actions in a round", BASE)
    minors_for_a_major = Constant(4, "Minor Actions that buy a Major", BASE)
    move = Constant(10, "Metres in a Move", BASE)
    sprint = Constant(15, "Metres in a Sprint, before hits", BASE)
    sustaining = Constant(2, "Dice that each sustained spell or form takes from actions", BASE, span=range(11))
    sunrise = Constant(6, "Hour of sunrise", OURS, span=range(12))
    sunset = Constant(18, "Hour of sunset", OURS, span=range(12, 24))
    convergence = Constant(40, "Overwatch Score that brings convergence", BASE)
    first_aid = Constant(4, "Hits that stop Bleeding with a kit (2 more without)", BOOK)
    blast_lingers = Constant(3, "Rounds that the statuses of a stun grenade or a flash-pak last", OURS)
    toxin_lingers = Constant(20, "Rounds that a toxin's statuses last", OURS, span=range(1, 1001))
    burns_out = Constant(
        10, "Rounds that Burning and Corrosive last while time is passed", OURS, span=range(1, 101)
    )
    radiation_fee = Constant(500, "Nuyen for a treatment of Irradiated", BOOK, span=range(100_001))
    most_augmentation = Constant(4, "Most that augmentations add to a rating", BASE)
    starting_karma = Constant(50, "Karma for a new character", BASE, span=range(1001))
    karma_per_rank = Constant(5, "Karma for a new rank, times that rank", BASE)
    nuyen_per_karma = Constant(2000, "Nuyen for 1 karma at creation", BASE, span=range(100_001))
    most_availability = Constant(6, "Highest Availability at creation", BASE)
    fence_percent = Constant(30, "Percent of the price that a fence pays", Origin.STAND_IN, span=range(101))

    statuses = Table(tables.Status, "Statuses")
    conditions = Table(tables.Status, "Passing conditions")
    damage_types = Table(tables.DamageType, "Damage types")
    skills = Table(tables.Skill, "Skills")
    metatypes = Table(tables.Metatype, "Metatypes")
    priorities = Table(tables.Priority, "Priorities", fixed=[HIDDEN])
    modes = Table(tables.Mode, "Firing modes", fixed=[HIDDEN])
    weapons = Table(tables.Weapon, "Weapons")
    armor = Table(tables.Armor, "Armor")
    accessories = Table(goods.Accessory, "Accessories")
    ammunition = Table(goods.Ammunition, "Ammunition")
    ammo_types = Table(goods.AmmoType, "Types of ammunition", fixed=[HIDDEN])
    explosives = Table(goods.Explosive, "Grenades and explosives")
    barriers = Table(goods.Barrier, "Barriers")
    gear = Table(goods.Kit, "Gear")
    papers = Table(goods.Papers, "SINs, licences and lifestyles")
    vehicles = Table(Vehicle, "Vehicles and drones")
    devices = Table(matrix.MatrixDevice, "Devices")
    ware = Table(goods.Ware, "Ware")
    grades = Table(goods.Grade, "Grades of ware")
    powers = Table(magic.Power, "Adept powers")
    spells = Table(magic.Spell, "Spells")
    foci = Table(magic.Focus, "Foci")
    spirits = Table(magic.Spirit, "Spirits")
    spirit_powers = Table(magic.SpiritPower, "Spirit powers")
    programs = Table(matrix.Program, "Programs")
    forms = Table(matrix.ComplexForm, "Complex forms")
    sprites = Table(matrix.Sprite, "Sprites")
    ic = Table(matrix.Ic, "IC")
    hacks = Table(matrix.Hack, "Matrix actions", fixed=[HIDDEN, "on"])
    qualities = Table(tables.Quality, "Qualities")
    knowledge = Table(Row, "Knowledge and languages")
    contacts = Table(Row, "Contacts")
    opponents = Table(tables.Opponent, "Stock opponents")
    samples = Table(tables.Template, "Sample characters")


Play = AnyPlay[Settings]
