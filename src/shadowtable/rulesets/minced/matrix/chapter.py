"""What this chapter adds to the table."""

from collections.abc import Sequence

from shadowtable.engine.actions import Actions
from shadowtable.engine.clock import HOUR
from shadowtable.engine.widgets import Button
from shadowtable.rulesets.minced import costs, stats
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.matrix import (
    building,
    cybercombat,
    driving,
    feedback,
    fleet,
    grid,
    hacks,
    intrusion,
    jacking,
    pages,
    personas,
    piloting,
    resonance,
    signals,
)
from shadowtable.rulesets.minced.rules import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if personas.active(world, actor):
        return _online_moves(world, actor)
    if actor.rig.jumped_into:
        shoots = piloting.guns(world, actor) and costs.ready(world, actor)
        shoot = [Button("Shoot", "drone-attack", actor.id)] if shoots else []
        return [*shoot, Button("Jump out", "jump-out", actor.id, at_once=True)]
    if world.fighting(actor) and not world.is_current(actor):
        return []
    if piloting.enterable(world, actor):
        return [Button("Jump in", "jump-in", actor.id)]
    if fleet.has_rig(actor) and fleet.can_launch(world, actor):
        return [Button("Launch", "launch", actor.id)]
    hacker = jacking.can_jack_in(world, actor) and personas.arrays(world, actor).attack
    return [Button("Jack in", "jack-in", actor.id)] if hacker else []


def _online_moves(world: World, actor: Character) -> list[Button]:
    has_time = not world.fighting(actor) or hacks.turns_left(world, actor)
    hostile = (not mark.who or mark.who.npc != actor.npc for mark in cybercombat.attackable(world, actor))
    offers = {
        ("Matrix Attack", "matrix-attack"): has_time and any(hostile),
        ("Break Firewall", "break-firewall"): has_time and intrusion.walled(world, actor),
        ("Crack a file", "crack-file"): has_time and intrusion.encrypted(world, actor),
        ("Work on a file", "edit-file"): has_time and intrusion.readable(world, actor),
        ("Thread", "thread"): has_time and resonance.threadable(world, actor),
        ("Jack Out", "jack-out"): not personas.is_digital(actor),
    }
    return [Button(label, key, actor.id) for (label, key), open_now in offers.items() if open_now]


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    if not personas.online(actor):
        return _join_the_fray(world, actor, foes) or piloting.tactic(world, actor, foes)
    if personas.is_digital(actor) or any(map(personas.online, foes)):
        return cybercombat.tactic(world, actor, foes)
    turn = world.turn(actor)
    return [Button("Jack Out", "jack-out", actor.id)] if turn and not turn.moved else []


def _join_the_fray(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    """A hacker goes in after a foe who is online."""
    turn = world.turn(actor)
    if turn is None or turn.moved or not _can_hack(world, actor) or not any(map(personas.online, foes)):
        return []
    fit = jacking.can_jack_in(world, actor) and not (
        jacking.obstacle(world, actor) or costs.unfit(world, actor)
    )
    return [Button("Jack in", "jack-in", actor.id)] if fit else []


def _can_hack(world: World, actor: Character) -> bool:
    return personas.is_technomancer(actor) or personas.deck(world.rules, actor.build) is not None


def turn_begins(scene: Scene, character: Character) -> None:
    if personas.online(character):
        turns = character.persona.run.turns + scene.now.rules.matrix_turns
        personas.change_run(scene, character, spare=0, turns=turns)
        feedback.check_grip(scene, character)


def fallen(scene: Scene, character: Character) -> None:
    fleet.fallen(scene, character)
    if character.effect(stats.ONLINE) and not personas.is_digital(character):
        feedback.dump(scene, character, "they are out")


def lifted(scene: Scene, character: Character, key: str) -> None:
    if key == stats.JUMPED_IN:
        fleet.jump_out(scene, character)
    elif key == stats.ONLINE:
        feedback.leave(scene, character)


def elapse(scene: Scene, length: int, _activity: str) -> None:
    for each in list(scene.now.characters.values()):
        if personas.online(each):
            turns = length * scene.now.rules.matrix_turns // ROUND
            personas.change_run(scene, each, turns=each.persona.run.turns + turns)
        elif each.persona.damage and not each.dead:
            offline = each.persona.offline + length
            mended = offline >= HOUR
            personas.change_persona(
                scene, each, offline=0 if mended else offline, damage=0 if mended else each.persona.damage
            )


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == pages.IP:
        personas.change_persona(scene, character, damage=personas.integrity(scene.now, character) - marked)
        if personas.online(character) and not marked:
            feedback.dump(scene, character, "their persona is destroyed")


def _rolled_actions(world: World) -> dict[str, str]:
    return {key: row.name for key, row in world.rules.matrix_actions.items() if row.pool}


_MODULES = (jacking, cybercombat, intrusion, signals, resonance, fleet, piloting, driving, grid)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    sheet=pages.sheet,
    board=pages.board,
    tracks=pages.tracks,
    mark=mark,
    tactic=tactic,
    joined=jacking.babble,
    turn_begins=turn_begins,
    fallen=fallen,
    lifted=lifted,
    elapse=elapse,
    steps=building.STEPS,
    budgets=building.budgets,
    faults=building.faults,
    resource_points=building.resource_points,
    figures=building.figures,
    choices={"matrix_action": _rolled_actions},
)
