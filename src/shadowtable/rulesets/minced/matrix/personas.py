"""A character in the Matrix: their device, and where they stand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted, replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Talent
from shadowtable.rulesets.minced.combat import turns
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import rules
from shadowtable.rulesets.minced.matrix.state import Node, Persona, Run
from shadowtable.rulesets.minced.matrix.tables import ComplexForm, Deck, Program
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.stats import Stats

ARRAYS = {"attack": "Attack", "sleaze": "Sleaze", "processing": "Data Processing", "firewall": "Firewall"}
DEFENSES_COST, PAIN_TO_GAIN, TERRORIST_ALARM = 10, 2, 15


class Device(NamedTuple):
    name: str
    rating: int
    attack: int
    sleaze: int
    processing: int
    firewall: int


def is_digital(character: Character) -> bool:
    return character.build.kind.digital


def is_technomancer(character: Character) -> bool:
    return character.build.talent is Talent.TECHNOMANCER


def online(character: Character) -> bool:
    return not character.dead and (is_digital(character) or bool(character.effect(stats.ONLINE)))


def active(world: World, character: Character) -> bool:
    """Whether they can take Matrix actions now."""
    return online(character) and can(world, character, Faculty.MATRIX)


def mind(world: World, character: Character) -> Part:
    """The attribute of their Matrix pools."""
    return pools.part(world, character, "resonance" if is_technomancer(character) else "intelligence")


@kept
def deck(now: Stats) -> Device | None:
    """Their best cyberdeck, as it was sold."""
    settings, build = now.settings, now.build
    tuned: list[Deck] = [settings.row(pick) for pick in build.picked("decks")]
    found = [
        Device(row.name, row.rating, row.attack, row.sleaze, row.processing, row.firewall) for row in tuned
    ]
    found += [
        _even(f"Cyberdeck {pick.level}", pick.level) for pick in build.picked("gear") if pick.key == "cyberdeck"
    ]
    return max(found, key=lambda each: (each.rating, each.name), default=None)


def _even(name: str, rating: int) -> Device:
    return Device(name, rating, rating, rating, rating, rating)


def _of_a_sprite(world: World, sprite: Character) -> Device:
    force, kinds = sprite.build.level, sprite.build.picked("sprites")
    if not kinds:
        return _even(sprite.name, force)
    kind = world.settings.row(kinds[0])
    attack, sleaze, firewall = (max(1, force + by) for by in (kind.attack, kind.sleaze, kind.firewall))
    return Device(sprite.name, force, attack, sleaze, force, firewall)


def device(world: World, character: Character) -> Device | None:
    if is_digital(character):
        return _of_a_sprite(world, character)
    if is_technomancer(character):
        names = ("resonance", "charisma", "intelligence", "resonance", "willpower")
        return Device("Living persona", *(stats.value(world, character, name) for name in names))
    if (stock := deck(stats.of(world, character))) is None:
        return Device("Commlink", 1, 0, 0, 1, 1) if character.build.has("gear", "commlink") else None
    arrays, persona = {name: getattr(stock, name) for name in ARRAYS}, character.persona
    if persona.swapped and character.build.quality("rig-configurator"):
        first, second = persona.swapped
        arrays[first], arrays[second] = arrays[second], arrays[first]
    if persona.overclocked and character.build.quality("overclocker"):
        arrays[persona.overclocked] += 1
    return stock._replace(**arrays)


def arrays(world: World, character: Character) -> Device:
    """Of someone who is online, even if their deck has since been taken away."""
    return device(world, character) or _even("No device", 0)


def integrity(world: World, character: Character) -> int:
    return rules.integrity(world.settings, arrays(world, character).rating)


def runs(character: Character, program: str) -> bool:
    return bool(character.build.has("programs", program)) and program not in character.persona.run.crashed


def running_programs(world: World, character: Character) -> list[Program]:
    """A technomancer has no deck to run them on."""
    picks = [] if is_technomancer(character) else character.build.picked("programs")
    return [world.settings.row(pick) for pick in picks if runs(character, pick.key)]


def running_forms(world: World, character: Character) -> list[ComplexForm]:
    threaded = character.persona.run.forms
    picks = (
        pick
        for pick in character.build.picked("forms")
        if pick.grade == passives.ANCHORED or pick.key in threaded
    )
    return [world.settings.row(pick) for pick in picks] if is_technomancer(character) else []


def attacker(world: World, character: Character) -> Character | None:
    found = world.characters.get(character.persona.run.attacker)
    return found if found and active(world, found) else None


def under_attack(world: World, character: Character) -> bool:
    """They can tell, even if the attacker is out of their player's sight."""
    key = character.persona.run.attacker
    return bool(key) and (key not in world.characters or attacker(world, character) is not None)


def alarm_at(world: World, character: Character) -> int:
    usual = world.settings.full_alarm
    return min(usual, TERRORIST_ALARM) if character.build.quality("matrix-terrorist") else usual


def initiative(world: World, character: Character) -> int:
    if turn := world.turn(character):
        return turns.score(world, character, turn)
    return turns.bonus(world, character).value + character.persona.run.die


def jammed(world: World) -> bool:
    return world.clock < world.matrix.jammed_until


def edit_persona(scene: Scene, character: Character) -> Persona:
    scene.edit(character).persona, persona = drafted(scene.current(character).persona)
    return persona


@contextmanager
def editing_run(scene: Scene, character: Character) -> Iterator[Run]:
    """Afterwards, their effect follows the run."""
    edit_persona(scene, character).run, run = drafted(scene.current(character).persona.run)
    yield run
    if online(scene.current(character)):
        go_online(scene, character)


def go_online(scene: Scene, character: Character) -> None:
    """The effect carries what changes Matrix initiative, so that all of it ends on the way out."""
    run = scene.current(character).persona.run
    shift = PAIN_TO_GAIN * run.spurred - run.data_stun - DEFENSES_COST * run.defending
    states = [word for word, holds in (("hidden", run.hidden), ("on the defences", run.defending)) if holds]
    modifiers = (Modifier("initiative", shift),) if shift else ()
    scene.affect(character, Effect(stats.ONLINE, "In the Matrix", modifiers, doing=", ".join(states)))


def edit_node(scene: Scene, key: str) -> Node:
    """Assigning to one that has left the grid does nothing."""
    nodes = scene.now.matrix.nodes
    copy, node = drafted(nodes.get(key) or Node("", 0, 0))
    if key in nodes:
        put_node(scene, key, copy)
    return node


def put_node(scene: Scene, key: str, node: Node) -> None:
    matrix = scene.now.matrix
    scene.edit_world().matrix = replace(matrix, nodes={**matrix.nodes, key: node})


def describe(device: Device | Deck) -> str:
    return ", ".join(f"{label} {getattr(device, name)}" for name, label in ARRAYS.items())
