"""This chapter on a sheet."""

from collections.abc import Iterator

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms
from shadowtable.rulesets.minced.rigging import garage, jumping
from shadowtable.rulesets.minced.rigging.shelves import summary
from shadowtable.rulesets.minced.state import Character, World


def sheet(world: World, character: Character) -> list[Section]:
    return [Section("Drones and vehicles", tuple(_fleet(world, character)), gear=True)]


def _fleet(world: World, rigger: Character) -> Iterator[Item]:
    piloted, enterable = garage.piloted(world, rigger), jumping.enterable(world, rigger)
    for drone in garage.slaved(world, rigger):
        yield Item(
            drone.name,
            "Jumped in" if drone is piloted else "Off" if drone.rig.off else "Autopilot",
            f"{stats.hp_left(world, drone)} HP left",
            button=Button("Jump in", "jump-in", rigger.id, {"drone": drone.id}) if drone in enterable else None,
        )
    if piloted:
        yield from _guns(world, rigger, piloted)
    for key, count in garage.stowed(world, rigger).items():
        model = world.settings.drones[key]
        button = Button("Launch", "launch", rigger.id, {"model": key})
        lost = [
            str(each.harm.hp_lost) for each in garage.garage(rigger) if each.model == key and each.harm.hp_lost
        ]
        note = summary(world, model) + (f". HP lost: {listed(lost)}" if lost else "")
        yield Item(model.name, f"{count} stowed", note, origin=model.origin, button=button)


def _guns(world: World, rigger: Character, drone: Character) -> Iterator[Item]:
    for weapon in jumping.guns(world, rigger):
        pool, _skill = jumping.gunnery(world, rigger, weapon)
        rounds = f", {arms.rounds_left(drone, weapon)} rounds left" if weapon.rounds else ""
        yield Item(
            f"{drone.name}'s {weapon.name}",
            pool.summary,
            f"DV {arms.damage(stats.of(world, drone), weapon)}{rounds}",
            pool.dice,
            button=Button("Shoot", "drone-attack", rigger.id, {"weapon": weapon.key}),
        )
