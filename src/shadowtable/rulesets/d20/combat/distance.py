"""The range and cover at which an encounter is fought."""

from collections.abc import Mapping

from shadowtable.engine.actions import map_forms
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Ground, ground_between
from shadowtable.geometry.shapes import Cover, Sightline
from shadowtable.rulesets.d20.combat import cover
from shadowtable.rulesets.d20.combat.rules import Grade
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import Weapon

CLOSE, NORMAL, LONG = "close", "normal", "long"
FEET = {CLOSE: 5, NORMAL: 30, LONG: 120}
RANGES = {CLOSE: "Within 5 ft", NORMAL: f"Near: {FEET[NORMAL]} ft", LONG: f"Far: {FEET[LONG]} ft"}
FOOT = World.unit.metres
COVERS = {
    **{grade.value: grade.label.capitalize() for grade in Grade},
    "none": "None",
    **{f"soft-{grade}": f"Soft {grade.label}" for grade in Grade if grade is not Grade.NONE},
}

GRADES = {Cover.NONE: Grade.NONE, Cover.LOW: Grade.HALF, Cover.HIGH: Grade.THREE_QUARTERS}


def feet_on(world: World, line: Sightline) -> int:
    """Any square that touches one's own is within 5 ft."""
    return FEET[CLOSE] if line.metres <= positions.arms_length(world) else in_feet(line.metres)


def cover_on(world: World, line: Sightline, target: Character) -> str:
    """A key of `COVERS`: the map's, unless they have taken better."""
    taken, mapped = cover_of(world, target, ""), GRADES[line.cover]
    grades = list(Grade)
    return taken if grades.index(Grade(taken.removeprefix("soft-"))) > grades.index(mapped) else mapped.value


def ask_band(
    scene: Scene, line: Sightline, weapon: Weapon, options: Mapping[str, str], name: str = "range"
) -> str:
    most = max(weapon.normal_range, weapon.long_range)
    map_forms.check_range(scene, line, most * FOOT, f"the {weapon.name}")
    mapped = band(weapon, min(most, feet_on(scene.world, line)))
    return map_forms.decided(scene.ask, name, "Range", options, mapped if mapped in options else NORMAL)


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
    if line := world.map and positions.between(world, one, other):
        return feet_on(world, line)
    if ground.range not in FEET:
        return None
    closed = sum(turn.closed for turn in (world.turn(one), world.turn(other)) if turn)
    return max(FEET[CLOSE], FEET[ground.range] - closed)


def cover_of(world: World, target: Character, otherwise: str) -> str:
    """What is left of the cover that they have taken, as a key of `COVERS`. Whoever has charged has none."""
    if taken := cover.behind(world, target):
        return f"{'soft-' if taken.soft else ''}{cover.grade(world.settings, taken)}"
    return otherwise if otherwise in COVERS and not ((turn := world.turn(target)) and turn.closed) else "none"
