"""The names that SR6's modifiers may use."""

from shadowtable.engine.model.effects import Vocabulary


def _labelled(*names: str) -> dict[str, str]:
    return {name: name.replace("_", " ").title() for name in names}


PHYSICAL = _labelled("body", "agility", "reaction", "strength")
EIGHT = PHYSICAL | _labelled("willpower", "logic", "intuition", "charisma")
ATTRIBUTES = EIGHT | _labelled("edge", "magic", "resonance")
SKILLS = _labelled(
    "astral", "athletics", "biotech", "close_combat", "con", "conjuring", "cracking", "electronics",
    "enchanting", "engineering", "exotic_weapons", "firearms", "influence", "outdoors", "perception",
    "piloting", "sorcery", "stealth", "tasking",
)  # fmt: skip

ACTION, NOT_SOAK, DEFENSE, SOAK, ATTACK = "action", "not_soak", "defense", "soak", "attack"
SIGHT, HEARING, SKILL = "sight", "hearing", "skill"
SWUNG, SHOT = "melee_or_bow", "shot"
FEARED, ARM = "feared", "arm"

VOCABULARY = Vocabulary(
    stats={
        "initiative": "Initiative",
        "initiative_dice": "Initiative Dice",
        "armor": "Armor",
        "physical_boxes": "Physical boxes",
        **ATTRIBUTES,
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
        **SKILLS,
    },
    channels={"": "Dice"},
    circumstances={
        "nearby": "Close or Near",
        "distant": "Medium or farther",
        "cold": "Cold",
        "electricity": "Electricity",
        "fire": "Fire",
        "chemical": "Chemical",
    },
)


def label(name: str) -> str:
    return VOCABULARY.targets[name]
