"""The range and cover at which an encounter is fought."""

from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.rulesets.d20.combat import cover
from shadowtable.rulesets.d20.combat.rules import Grade
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import Weapon

CLOSE, NORMAL, LONG = "close", "normal", "long"
FEET = {CLOSE: 5, NORMAL: 30, LONG: 120}
RANGES = {CLOSE: "Within 5 ft", NORMAL: f"Near: {FEET[NORMAL]} ft", LONG: f"Far: {FEET[LONG]} ft"}
FOOT = 0.3  # In metres, so that a square of 5 ft is one of 1.5 m.
COVERS = {
    **{grade.value: grade.label.capitalize() for grade in Grade},
    "none": "None",
    **{f"soft-{grade}": f"Soft {grade.label}" for grade in Grade if grade is not Grade.NONE},
}


def in_feet(metres: float) -> int:
    return round(metres / FOOT)


def band(weapon: Weapon, feet: int | None) -> str:
    """Which of the weapon's ranges a distance is in. Without one, it is used as it usually is."""
    if feet is None:
        return NORMAL if weapon.ranged else CLOSE
    if feet <= FEET[CLOSE]:
        return CLOSE
    return LONG if 0 < weapon.normal_range < min(feet, weapon.long_range) else NORMAL


def opening_band(weapon: Weapon, attacker: Character, target: Character | None) -> str:
    """For a form."""
    return band(weapon, FEET.get(ground_between(attacker, target).get("range", "")) if target else None)


def feet_between(world: World, one: Character, other: Character, ground: Ground) -> int | None:
    """In a simulated fight. None if no range was chosen, so that everything reaches."""
    if ground.range not in FEET:
        return None
    closed = sum(turn.closed for turn in (world.turn(one), world.turn(other)) if turn)
    return max(FEET[CLOSE], FEET[ground.range] - closed)


def cover_of(world: World, target: Character, otherwise: str) -> str:
    """What is left of the cover that they have taken, as a key of `COVERS`. Whoever has charged has none."""
    if taken := cover.behind(world, target):
        return f"{'soft-' if taken.soft else ''}{cover.grade(world.settings, taken)}"
    return otherwise if otherwise in COVERS and not ((turn := world.turn(target)) and turn.closed) else "none"
