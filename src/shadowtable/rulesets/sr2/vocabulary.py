"""What an SR2 modifier may name."""

from shadowtable.engine.model.effects import Vocabulary

ATTRIBUTES = {
    name: name.capitalize()
    for name in ("body", "quickness", "strength", "charisma", "intelligence", "willpower")
}
RATED = ATTRIBUTES | {"reaction": "Reaction"}
"""What can be rolled without a skill."""

TARGET = "target"

VOCABULARY = Vocabulary(
    stats=RATED
    | {
        "initiative_dice": "Initiative dice",
        "combat_pool": "Combat Pool",
        "karma_pool": "Karma Pool",
        "reach": "Reach",
        "ballistic": "Ballistic armor",
        "impact": "Impact armor",
        "half_ballistic": "Armor against APDS",
        "flechette": "Armor against flechette",
        "half_impact": "Armor against elemental spells",
        "magic_pool": "Magic Pool",
        "hacking_pool": "Hacking Pool",
        "pain_resistance": "Boxes that do not hinder",
    },
    tests={
        "tests": "All tests but resistance",
        "ranged": "Ranged attacks",
        "melee": "Melee",
        "noticing": "Noticing",
        "footwork": "Athletics and Stealth",
        "magic": "Magical tests",
        "matrix": "Matrix tests",
        "visibility": "The penalty for poor visibility",
        "being_noticed": "Tests to notice them",
        "being_shot": "Shots at them",
        "being_enchanted": "Spells against them",
        "resistance": "Damage resistance",
        "disease": "Body against disease",
    },
    channels={"": "Dice", TARGET: "Target number"},
)
