"""The names of everything that a modifier can change."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path

from shadowtable.engine.model.effects import Modifier, Vocabulary
from shadowtable.engine.text import counted

DATA = Path(__file__).with_name("data")

PHYSICAL = ("body", "quickness", "strength")
ATTRIBUTES = {name: name.capitalize() for name in (*PHYSICAL, "charisma", "intelligence", "willpower")}
SKILLS: dict[str, str] = {
    key: row["name"]
    for key, row in tomllib.loads((DATA / "skills.toml").read_text("utf-8")).items()
    if not key.startswith("origin")
}

STATS = {
    **ATTRIBUTES,
    **{f"max_{name}": f"{label} maximum" for name, label in ATTRIBUTES.items()},
    "edge": "Edge",
    "max_edge": "Edge maximum",
    "resonance": "Resonance",
    "reaction": "Reaction Class",
    "initiative": "Initiative",
    "hp": "HP",
    "armor": "Armor",
    "dr": "Damage resistance",
    "mr": "Magic resistance",
    "er": "Elemental resistance",
    "biofeedback": "Biofeedback resistance",
    "object_resistance": "Object resistance",
    "stun_threshold": "Stun Threshold",
    "knockout": "Wound modifier that knocks out",
    "pain": "Wound modifier ignored",
    "movement": "Movement",
    "reach": "Reach",
    "melee_damage": "Melee damage",
    "recoil": "Recoil compensation",
    "scope": "Range penalty ignored",
    "vision": "Visibility penalty ignored",
    "load": "Pounds carried",
    "free_actions": "Free actions",
    "physical_limit": "Physical limit",
    "mental_limit": "Mental limit",
    "healing": "Successes on healing received",
    "concealability": "Concealability",
    "street_cred": "Street Cred",
    "notoriety": "Notoriety",
    "public_awareness": "Public Awareness",
}

REPUTATION = ("street_cred", "notoriety", "public_awareness")

KINDS_OF_TEST = {
    "any": "All tests",
    **{f"{name}_tests": f"{label} tests" for name, label in ATTRIBUTES.items()},
    "social": "Social tests",
    "charm": "Charm",
    "composure": "Composure",
    "pathogens": "Pathogen Resistance",
    "addiction": "Resisting addiction",
    "breath": "Holding out without air",
    "resisting": "Resisting another's test",
    "edge_tests": "Edge tests",
    "knowledge": "Knowledge skills",
    "technical": "Technical skills",
    "sight": "Tests that need sight",
    "legs": "Tests that need legs",
    "ranged": "Ranged attacks",
    "firearms": "Firearms",
    "melee": "Melee attacks",
    "disarm": "Disarming",
    "called_shot": "Called shots",
    "two_weapons": "Attacks with two weapons",
    "surprise": "Noticing an ambush",
    "defend": "Defending",
    "magic": "Magic tests",
    "spells": "Casting spells",
    "astral_perception": "Astral perception",
    "matrix": "Matrix tests",
    "matrix_attack": "Matrix attacks",
    "matrix_perception": "Matrix Perception",
    "break_firewall": "Break Firewall",
    "crack_file": "Crack Encrypted File",
    "crash_program": "Crash Program",
    "data_spike": "Data Spike",
    "edit_file": "Working on files",
    "hide": "Hiding in the Matrix",
    "jam_signals": "Jam Signals",
    "matrix_search": "Matrix Search",
    "spoof_command": "Spoof Command",
    "driving": "Driving",
    "stunt": "Stunts",
    "chase": "Catching up and breaking away",
}

CHANNELS = {
    "": "Dice",
    "successes": "Successes",
    "halved": "Halving",
    "fails": "Failure",
    "disaster": "Critical failure",
    "reroll": "Free reroll",
    "theirs": "Opponent's dice",
}

# A modifier that names one of these is a switch on the form of each test that it could change.
CIRCUMSTANCES = {
    "among_elves": "among elves",
    "among_orks": "among orks",
    "obsession": "it would lead away from the obsession",
    "audience": "they know of the character",
    "brand": "with the brand's products",
    "by_ear": "by ear alone",
    "by_legs": "it takes the legs",
    "by_sense": "with the weak sense",
    "climbing": "climbing",
    "calming": "calming or warding off an animal",
    "concealing": "hiding something that is carried",
    "country": "in the countryside",
    "daring": "the GM calls it daring",
    "fear": "against fear or intimidation",
    "first_meeting": "at a first meeting",
    "frisking": "looking for something that they carry",
    "glare": "in strong light or glare",
    "insulted": "they gave an insult that is unavenged",
    "many_drones": "with several vehicles on the network",
    "minor_character": "with a minor character",
    "old_victims": "against the old victims' kind",
    "online": "as the famous persona",
    "past_known": "they know of the past",
    "phobia": "the feared thing is present",
    "prejudice": "with the despised group",
    "profiled": "they were looked up beforehand",
    "silent": "moving silently",
    "simsense": "with trideo, AR or VR",
    "stranger": "with a stranger",
    "stressed": "under the stress",
    "top_speed": "driving at top speed",
    "unnoticed": "driving the chosen kind of vehicle",
    "urban": "in a city",
}

VOCABULARY = Vocabulary(STATS, SKILLS | KINDS_OF_TEST, CHANNELS, CIRCUMSTANCES)


def in_words(modifiers: Iterable[Modifier], level: int = 1) -> str:
    return ", ".join(_in_words(each, level) for each in modifiers)


def _in_words(modifier: Modifier, level: int) -> str:
    test = VOCABULARY.targets[modifier.on]
    if modifier.channel == "theirs" and modifier.by < 0 and not (modifier.when or modifier.per_level):
        return f"others lose {counted(-modifier.by, 'die', 'dice')} on {test} against them"
    plain = {"fails": f"no dice on {test}", "halved": f"half the dice on {test}"}
    if not modifier.when and modifier.channel in plain:
        return plain[modifier.channel]
    return re.sub(r"^(.1) dice", r"\1 die", VOCABULARY.describe(modifier, level))
