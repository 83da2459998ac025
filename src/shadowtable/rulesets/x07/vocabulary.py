"""The stats and tests that X.07's modifiers can name."""

from shadowtable.engine.model.effects import Vocabulary

ATTRIBUTES = {
    "str": "Strength",
    "dex": "Dexterity",
    "qui": "Quickness",
    "cha": "Charisma",
    "int": "Intelligence",
    "wil": "Willpower",
}
PHYSICAL_ATTRIBUTES = ("str", "dex", "qui")

SKILLS = (
    "athletics",
    "biotech",
    "close_combat",
    "computer",
    "conjuring",
    "demolitions",
    "driving",
    "etiquette",
    "firearms",
    "heavy_weapons",
    "mechatronic",
    "projectiles",
    "sorcery",
    "stealth",
    "survival",
    "talking",
)
GUNS = ("firearms", "heavy_weapons")  # The skills of what a vehicle can mount.
PSEUDO_SKILLS = ("dodge", "perception", "defiance")
SPELL_CATEGORIES = ("combat", "detection", "health", "illusion", "manipulation")

# A use only labels a test, so that a bonus can apply to it alone. It is tagged "skill.use".
USES = {
    "athletics": ("running", "jumping", "climbing", "swimming"),
    "close_combat": ("striking", "grappling", "ram"),
    "driving": ("dodge",),
    "firearms": ("gunnery",),
    "mechatronic": ("building",),
    "perception": ("magic", "matrix", "social"),
    "sorcery": (*SPELL_CATEGORIES, "enchanting"),
    "talking": ("negotiation", "con", "intimidation", "interrogation", "seduction"),
}
SENSES = {"sight": "by sight", "hearing": "by hearing", "smell": "by smell"}

FIXTURES = {"lock": "Lock", "camera": "Camera", "fence": "Fence", "sensor": "Sensor", "door": "Steel door"}
JOBS = {key: f"on a {name.lower()}" for key, name in FIXTURES.items()} | {"repair": "on a repair"}
HARDER = "harder"
SKILL_TESTS = "skill_tests"


def label(tag: str) -> str:
    """`label("talking.con")` is "Talking (Con)"."""
    name, _, use = tag.replace("_", " ").title().partition(".")
    return ATTRIBUTES.get(tag) or (f"{name} ({use})" if use else name)


NAMED_USES = tuple(f"{skill}.{use}" for skill, uses in USES.items() for use in uses)

VOCABULARY = Vocabulary(
    stats={
        "initiative": "Initiative",
        "initiative_dice": "Initiative dice",
        **ATTRIBUTES,
        "armor": "Armor",
        "astral_armor": "Astral armor",
        "reach": "Reach",
        "edge": "Edge",
        "matrix_actions": "Matrix-only actions",
        "drone_actions": "Drone-only actions",
        "night_vision": "Night vision",
        "concealment": "Harder to detect",
        "invisibility": "Harder to see",
        "silence": "Harder to hear",
        "astral_stealth": "Harder to detect astrally",
        "pain_tolerance": "Steps of wounds ignored",
        "regeneration": "Boxes healed each round",
    },
    tests={SKILL_TESTS: "All skill tests"}
    | {tag: label(tag) for tag in (*PSEUDO_SKILLS, *SKILLS, *NAMED_USES)},
    channels={"": "Dice", HARDER: "Harder"},
    circumstances=SENSES | JOBS | {category: f"{category} spells" for category in SPELL_CATEGORIES},
)


def steps(harder: int) -> str:
    """A change to the limit, in words."""
    return f"{'harder' if harder > 0 else 'easier'} by {abs(harder)}" if harder else "as usual"
