"""Distance: a weapon's bands, the form's question, and the gap between simulated fighters."""

from bisect import bisect_left
from math import ceil
from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Ground, Values, ground_between
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Weapon

BANDS = ("short", "medium", "long", "extreme")
NOTHING_PICKED: Values = {}
CLOSE = 5
"""Within so many metres, a step brings a melee weapon to bear."""


class Apart(NamedTuple):
    metres: int = 0
    picked: Values = NOTHING_PICKED  # What the attacker's next form opens on.
    line: Sightline | None = None  # On a map.


def distances(world: World) -> dict[str, str]:
    return {key: f"{row.name}, {row.metres:,} m" for key, row in world.settings.ranges.items()}


def carries(weapon: Weapon, metres: int) -> bool:
    if weapon.melee:
        return metres <= CLOSE
    return not weapon.ranges or metres <= weapon.ranges[-1]


def band(weapon: Weapon, metres: int) -> int:
    """An index into `BANDS`. A shot that the GM allows beyond them all is at extreme range."""
    return min(bisect_left(weapon.ranges, metres), len(BANDS) - 1) if weapon.ranges else 0


def penalty(settings: Settings, weapon: Weapon, metres: int, scope: int) -> int:
    lost = (0, settings.medium_range, settings.long_range, settings.extreme_range)[band(weapon, metres)]
    return max(0, lost - scope)


def at(pool: Pool, weapon: Weapon, metres: int) -> Pool:
    lost = metres and penalty(pool.settings, weapon, metres, pool.stats.value("scope"))
    return pool.plus(f"{BANDS[band(weapon, metres)].capitalize()} range", -lost) if lost else pool


def ask_towards(scene: Scene, holder: Character, weapon: Weapon, target: Character, scope: int) -> Apart:
    if weapon.melee:
        map_forms.check_reach(scene, holder, target, arms.reach(scene.world, holder, weapon))
        return Apart()
    return ask(scene, weapon, target, scope, map_forms.sighted(scene, holder, target))


def ask(scene: Scene, weapon: Weapon, target: Character | None, scope: int, line: Sightline | None) -> Apart:
    """Without a map, it opens on the attacker's latest distance, or else on the encounter's."""
    settings, turn = scene.world.settings, scene.world.turn(scene.actor)
    if weapon.melee:
        return Apart()

    def label(metres: int) -> str:
        if not carries(weapon, metres):
            return f"{metres:,} m: out of range"
        lost = penalty(settings, weapon, metres, scope)
        return f"{metres:,} m: {BANDS[band(weapon, metres)]}" + (f", harder by {lost}" if lost else "")

    usual = ground_between(scene.actor, target).get("range") if target else None
    opening = turn.last.get("range", usual) if turn else usual
    steps = _steps(settings, weapon, opening or "")
    options = {key: label(metres) for key, metres in steps.items()}
    if line:
        if weapon.ranges:
            map_forms.check_range(scene, line, weapon.ranges[-1], f"the {weapon.name}")
        chosen = map_forms.decided(scene.ask, "range", "Distance, up to", options, "", label(ceil(line.metres)))
        return Apart(steps[chosen] if chosen else ceil(line.metres), line=line)
    chosen = scene.ask.one("range", "Distance, up to", options, opening)
    with scene.ask.folded("Exact distance"):
        exact = scene.ask.number("metres", "Metres, if they are known", 0, 50_000)
    metres = exact or steps[chosen]
    if exact:
        scene.ask.note(f"{label(exact)}.")
    if not carries(weapon, metres):
        scene.disallow(f"The {weapon.name} carries {weapon.ranges[-1]:,} m at most.")
    return Apart(metres, {"range": chosen})


def _steps(settings: Settings, weapon: Weapon, opening: str) -> dict[str, int]:
    """The table's distances and the weapon's own bands. One picked for another weapon is still the distance."""
    named = {row.metres for row in settings.ranges.values()}
    own = {*weapon.ranges, *([int(opening)] if opening.isdecimal() else [])} - named
    steps = {key: row.metres for key, row in settings.ranges.items()} | {str(each): each for each in own}
    return dict(sorted(steps.items(), key=lambda step: step[1]))


def name_of(weapon: Weapon, apart: Apart) -> str:
    return BANDS[band(weapon, apart.metres)] if weapon.ranges else ""


def gap(world: World, ground: Ground, one: Character, other: Character) -> int:
    """For a tactic. Without a map, it is the metres at which the fight began, less what each has closed."""
    if line := world.map and positions.between(world, one, other):
        return ceil(line.metres)
    start = world.settings.ranges.get(ground.range) if ground.range else None
    if start is None:
        return 0
    return max(0, start.metres - sum(turn.closed for each in (one, other) if (turn := world.turn(each))))


def in_metres(feet: int) -> int:
    return round(feet * 0.3048)
