"""What a modifier may name."""

from collections.abc import Mapping
from enum import StrEnum

from shadowtable.engine.model.effects import Modifier, Vocabulary
from shadowtable.engine.text import signed

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SKILLS = (
    *("acrobatics", "animal-handling", "arcana", "athletics", "computers", "deception", "demolitions"),
    *("engineering", "history", "insight", "intimidation", "investigation", "medicine", "nature"),
    *("perception", "performance", "persuasion", "piloting", "religion", "sleight-of-hand", "stealth"),
    *(
        "streetwise",
        "survival",
        "boating",
        "drone-pilot",
        "gambling",
        "initiative",
        "physical-science",
        "pilot",
    ),
)
_SKILL_NAMES = {
    "computers": "Computer Use",
    "demolitions": "Technology",
    "engineering": "Mechanic",
    "intimidation": "Intimidate",
    "piloting": "Drive",
    "sleight-of-hand": "Sleight of Hand",
    "streetwise": "Gather Information",
}
VEHICLE_SKILLS = ("piloting", "boating", "pilot", "drone-pilot")


class Harm(StrEnum):
    PHYSICAL = "physical"  # Bludgeoning, piercing and slashing at once.
    BALLISTIC = "ballistic"
    FIRE = "fire"
    MANA = "mana"
    POISON = "poison"  # Toxins and disease too.
    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"
    BLAST = "blast"
    EXPLOSIVE = "explosive"
    ACID = "acid"
    COLD = "cold"
    FORCE = "force"
    LIGHTNING = "lightning"
    NECROTIC = "necrotic"
    PSYCHIC = "psychic"
    RADIANT = "radiant"
    THUNDER = "thunder"


BONUS_TYPES = ("equipment", "insight", "magic", "morale", "rage")
ADVANTAGE, DISADVANTAGE, FAILURE = "advantage", "disadvantage", "failure"
RESISTANCE, VULNERABILITY, IMMUNITY = "resistance", "vulnerability", "immunity"

# The conditions that rules set and lift.
BRACED, DODGING, PRONE, READIED, REELING = "braced", "dodging", "prone", "readied", "reeling"
EMPTY_HANDED, STUNNED, SURPRISED, UNCONSCIOUS = "empty-handed", "stunned", "surprised", "unconscious"
CHARMED, DISENGAGED, FRIGHTENED, INVISIBLE = "charmed", "disengaged", "frightened", "invisible"
SENSELESS = (UNCONSCIOUS, "petrified")  # Whoever is either is out of the fight.

# These hold or do not.
_GIFTS = {
    "darkvision": "darkvision 60 ft",
    "low-light": "low-light vision",
    "truesight": "sees the invisible",
    "astral-sight": "perceives the astral",
    "dual-natured": "is in both worlds",
    "pack": "advantage in melee beside a packmate",
    "luck": "a free Karma die each round",
    "effort": "Constitution on one melee hit",
    "no-healing": "cannot regain HP",
    "no-reactions": "no reactions",
    "one-handed": "no two-handed weapons",
}
_STATS = {
    **ABILITIES,
    **_GIFTS,
    "half-speeds": "× half of Speed",
    "mp": "Magic Points",
    "strain-limit": "Strain limit",
    "strain-excused": "Strain that does no harm to magic",
    "load": "lb of load",
    "gunner": "weapon die with mounted weapons",
    "firewall": "Firewall",
    "program": "program rating",
    "hp": "maximum HP",
    "speed": "Speed",
    "hardness": "Hardness",
    "ballistic": "ballistic Hardness",
    "threshold": "wound threshold",
    "karma": "Karma",
    "attacks": "attacks for each action",
    "explosive-dc": "explosive DCs",
    "ambush": "d6 of damage with advantage",
}
_ROLLS = {
    "any": "all d20 rolls",
    "attack": "attacks",
    "attack.melee": "melee attacks",
    "attack.ranged": "ranged attacks",
    "autofire": "autofire",
    "attacked": "attacks against them",
    "check": "checks",
    "save": "saves",
    "initiative": "initiative",
    "reeling": "Reeling saves",
    **{f"roll.{key}": f"{name} rolls" for key, name in ABILITIES.items()},
    **{f"save.{key}": f"{name} saves" for key, name in ABILITIES.items()},
    **{f"skill.{key}": _SKILL_NAMES.get(key, key.replace("-", " ").title()) for key in SKILLS},
}
_SUMS = {"ac": "AC", "damage": "weapon damage", "damage.melee": "melee damage"}
_HARMS = {"harm": "all damage", **{f"harm.{kind}": f"{kind} damage" for kind in Harm}}
_BONUSES = {"": "Untyped", **{kind: kind.capitalize() for kind in BONUS_TYPES}}
_EDGES = {ADVANTAGE: "Advantage", DISADVANTAGE: "Disadvantage", FAILURE: "Failure"}
_GUARDS = {RESISTANCE: "Resistance", VULNERABILITY: "Vulnerability", IMMUNITY: "Immunity"}


class _Words(Vocabulary):
    """Advantage, resistance and their like hold or do not, so they are described without an amount."""

    def channels_of(self, target: str) -> Mapping[str, str]:
        if target in _ROLLS:
            return _BONUSES | _EDGES
        return _GUARDS if target in _HARMS else _BONUSES

    def describe(self, modifier: Modifier, level: int = 1) -> str:
        target = self.targets[modifier.on]
        if modifier.on in _GIFTS:
            return target if modifier.by > 0 else f"not: {target}"
        when = f" ({self.circumstances[modifier.when]})" if modifier.when else ""
        if modifier.channel in _EDGES or modifier.channel in _GUARDS:
            return f"{modifier.channel} {'on' if modifier.channel in _EDGES else 'to'} {target}{when}"
        amount = signed(modifier.by * (level if modifier.per_level else 1))
        kind = f" {modifier.channel} bonus to" if modifier.channel else " on" if modifier.on in _ROLLS else ""
        return f"{amount}{kind} {target}{when}"


PURPOSES = {
    "posing": "to pose as someone else",
    "locks": "on a lock",
    "climbing": "to climb",
    "jumping": "to jump",
    "swimming": "to swim",
    "concealing": "to conceal something",
    "tracking": "to track",
    "searching": "to search for hidden things",
    "distant": "at a great distance",
    "explosives": "with explosives",
    "dressed": "where dress matters",
    "papers": "with papers",
    "forcing": "to force something open",
}
"""What a check may be for. A form asks about those for which the roller has a modifier."""

VOCABULARY = _Words(
    stats=_STATS,
    tests=_ROLLS | _SUMS | _HARMS,
    channels=_BONUSES | _EDGES | _GUARDS,
    circumstances={
        "close": "within 5 ft",
        "far": "from farther",
        "seen": "if seen",
        "no-firearm": "but not with firearms",
        "fear": "source in sight",
        "poison": "against toxins and disease",
        "allure": "if seen, heard and understood",
        "sight": "by sight",
        "hearing": "by hearing",
        "check": "checks only",
        "firearm": "with firearms",
        "mounted": "with mounted weapons",
        **PURPOSES,
    },
)
