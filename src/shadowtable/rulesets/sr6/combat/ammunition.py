"""Rounds in boxes, loose and in the gun. Regular ones never run out: those that were bought just go first."""

from collections import Counter

from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.tables import REGULAR
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Weapon


def supplier(world: World, who: Character) -> Character:
    return world.characters.get(who.machine.keeper, who) if who.machine else who


def _boxes(world: World, who: Character, weapon: Weapon) -> list[Pick]:
    picks = who.build.picked("ammunition")
    return [pick for pick in picks if weapon.calibre and world.settings.row(pick).calibre == weapon.calibre]


def stock(world: World, who: Character, weapon: Weapon) -> Counter[str]:
    """By type, the rounds that would fit it."""
    who, rounds = supplier(world, who), Counter[str]()
    for pick in _boxes(world, who, weapon):
        rounds[pick.option or REGULAR] += pick.count * world.settings.row(pick).rounds
    for key, count in who.loose.items():
        calibre, _, kind = key.partition(":")
        rounds[kind] += count * (calibre == weapon.calibre)
    return Counter(
        {kind: count for kind, count in rounds.items() if count and world.settings.ammo_types.get(kind)}
    )


def types_for(world: World, who: Character, weapon: Weapon) -> dict[str, str]:
    """As a form's options."""
    types, rounds = world.settings.ammo_types, stock(world, who, weapon)
    special = {kind: f"{types[kind].name} ({count} left)" for kind, count in rounds.items() if kind != REGULAR}
    return {REGULAR: types[REGULAR].name} | special


def injects(world: World, who: Character, weapon: Weapon) -> bool:
    return weapon.injects or any(world.settings.row(pick).injects for pick in _boxes(world, who, weapon))


def load(scene: Scene, who: Character, weapon: Weapon, kind: str) -> int:
    """Fill it as far as the rounds go, and give those that it then holds. Any of another type come out."""
    now = scene.current(who)
    was, left = now.loads.get(weapon.key, REGULAR), stats.loaded(now, weapon)
    if kind != was:
        _loosen(scene, supplier(scene.now, now), f"{weapon.calibre}:{was}", left * (was != REGULAR))
        left = 0
    drawn = _draw(scene, supplier(scene.now, now), weapon, kind, weapon.ammo - left)
    holds = weapon.ammo if kind == REGULAR else left + drawn
    gunner = scene.edit(who)
    gunner.fired = {
        key: count for key, count in {**now.fired, weapon.key: weapon.ammo - holds}.items() if count
    }
    gunner.loads = {key: each for key, each in {**now.loads, weapon.key: kind}.items() if each != REGULAR}
    return holds


def _draw(scene: Scene, who: Character, weapon: Weapon, kind: str, wanted: int) -> int:
    key = f"{weapon.calibre}:{kind}"
    for pick in (each for each in _boxes(scene.now, who, weapon) if (each.option or REGULAR) == kind):
        size, short = scene.now.settings.row(pick).rounds, wanted - scene.current(who).loose.get(key, 0)
        if (opened := min(pick.count, -(-short // size))) > 0:
            scene.edit(who).build = scene.current(who).build.less(pick, opened)
            _loosen(scene, who, key, opened * size)
    drawn = min(wanted, scene.current(who).loose.get(key, 0))
    _loosen(scene, who, key, -drawn)
    return drawn


def _loosen(scene: Scene, who: Character, key: str, rounds: int) -> None:
    if rounds:
        loose = scene.current(who).loose
        counts = {**loose, key: loose.get(key, 0) + rounds}
        scene.edit(who).loose = {key: count for key, count in counts.items() if count}
