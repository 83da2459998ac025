"""The names that SR6's modifiers may use."""

from shadowtable.engine.model.effects import Vocabulary


def _labelled(*names: str) -> dict[str, str]:
    return {name: name.replace("_", " ").title() for name in names}


PHYSICAL = _labelled("body", "agility", "reaction", "strength")
EIGHT = PHYSICAL | _labelled("willpower", "logic", "intuition", "charisma")
ATTRIBUTES = EIGHT | _labelled("edge", "magic", "resonance")
MATRIX = {"matrix_attack": "Attack"} | _labelled("sleaze", "data_processing", "firewall")
SKILLS = _labelled(
    "astral", "athletics", "biotech", "close_combat", "con", "conjuring", "cracking", "electronics",
    "enchanting", "engineering", "exotic_weapons", "firearms", "influence", "outdoors", "perception",
    "piloting", "sorcery", "stealth", "tasking",
)  # fmt: skip

ACTION, NOT_SOAK, DEFENSE, SOAK, ATTACK = "action", "not_soak", "defense", "soak", "attack"
SIGHT, HEARING, SKILL = "sight", "hearing", "skill"
SWUNG, SHOT = "melee_or_bow", "shot"
FEARED, ARM = "feared", "arm"
SPELLS, SURPRISE = "spells", "surprise"
MATRIX_DEFENSE, MATRIX_SOAK = "matrix_defense", "matrix_soak"
TOXIN, GAS, HEALING = "toxin", "gas", "healing"
FITTING = "fitting"  # The circumstance of a modifier that its owner ticks when it applies.
EDGE, FLEETING, NO_EDGE, NO_GAIN = "edge", "fleeting", "no_edge", "no_gain"

VOCABULARY = Vocabulary(
    stats={
        "initiative": "Initiative",
        "initiative_dice": "Initiative Dice",
        "armor": "Armor",
        "physical_boxes": "Physical boxes",
        "stun_boxes": "Stun boxes",
        "overflow_boxes": "Overflow boxes",
        "toxin_power": "Power of toxins",
        **ATTRIBUTES,
        "defense_rating": "Defense Rating",
        "hardened": "Hardened Armor",
        "astral_armor": "astral Defense Rating",
        "mana_armor": "Defense Rating against mana spells",
        "melee_damage": "melee damage",
        "weapon_rating": "Attack Rating of weapons",
        "lighting": "steps of lighting",
        "din": "steps of din",
        "phantom_boxes": "boxes of phantom pain",
        "ignored_boxes": "boxes that bring no penalty",
        "wound_relief": "dice back from wounds",
        "healing_hits": "hits on being healed",
        **{name: f"{title} (Matrix)" for name, title in MATRIX.items()},
        "matrix_armor": "Matrix Defense Rating",
        "program_slots": "program slots",
        "noise": "noise",
        "jamming": "noise for those nearby",
    },
    tests={
        ACTION: "actions",
        NOT_SOAK: "all but soak",
        ATTACK: "attacks",
        DEFENSE: "Defense",
        SOAK: "soak",
        SKILL: "skill tests",
        SIGHT: "tests by sight",
        HEARING: "tests by ear",
        SWUNG: "melee and bows",
        SHOT: "firearms",
        FEARED: "tests against the source",
        ARM: "tests with that arm",
        SPELLS: "resisting spells",
        SURPRISE: "Surprise",
        MATRIX_DEFENSE: "Matrix Defense",
        MATRIX_SOAK: "soaking Matrix damage",
        TOXIN: "resisting toxins",
        GAS: "resisting gas",
        HEALING: "healing by rest",
        "composure": "Composure",
        "memory": "Memory",
        "lift": "Lift and Carry",
        **{f"by_{name}": f"tests with {title}" for name, title in EIGHT.items()},
        **SKILLS,
    },
    channels={
        "": "Dice",
        EDGE: "Edge",
        FLEETING: "Edge to spend at once",
        NO_EDGE: "Bar to Edge",
        NO_GAIN: "Bar to gaining Edge",
    },
    circumstances={
        FITTING: "when it fits",
        SIGHT: "by sight",
        HEARING: "by ear",
        "physical": "Physical damage",
        "nearby": "Close or Near",
        "distant": "Medium or farther",
        "bodily": "physical ones",
        "cold": "Cold",
        "electricity": "Electricity",
        "fire": "Fire",
        "chemical": "Chemical",
    },
)


def label(name: str) -> str:
    return VOCABULARY.targets[name]
