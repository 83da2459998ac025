"""What this chapter adds to the table."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced import costs, stats
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.hindrances import can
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
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if not can(world, actor, Faculty.MATRIX):
        return _ways_out(world, actor)
    if personas.online(actor):
        return _online_moves(world, actor)
    if actor.rig.jumped_into:
        shoots = piloting.guns(world, actor) and costs.ready(world, actor)
        shoot = [Button("Shoot", "drone-attack", actor.id)] if shoots else []
        return [*shoot, *_ways_out(world, actor)]
    if not costs.can_move(world, actor):
        return []
    if piloting.enterable(world, actor) and not personas.jammed(world):
        return [Button("Jump in", "jump-in", actor.id)]
    if fleet.has_rig(actor) and fleet.stowed(world, actor):
        return [Button("Launch", "launch", actor.id)]
    hacker = jacking.can_jack_in(world, actor) and personas.arrays(world, actor).attack
    return [Button("Jack in", "jack-in", actor.id)] if hacker and not jacking.obstacle(world, actor) else []


def _ways_out(world: World, actor: Character) -> list[Button]:
    if actor.rig.jumped_into:
        return [Button("Jump out", "jump-out", actor.id, at_once=True)]
    return [Button("Jack Out", "jack-out", actor.id)] if jacking.may_jack_out(world, actor) else []


def _online_moves(world: World, actor: Character) -> list[Button]:
    has_time = not world.fighting(actor) or hacks.turns_left(world, actor)
    hostile = (not mark.who or mark.who.npc != actor.npc for mark in cybercombat.attackable(world, actor))
    offers = {
        ("Matrix Attack", "matrix-attack"): has_time and any(hostile),
        ("Break Firewall", "break-firewall"): has_time and intrusion.walled(world, actor),
        ("Crack a file", "crack-file"): has_time and intrusion.encrypted(world, actor),
        ("Work on a file", "edit-file"): has_time and intrusion.readable(world, actor),
        ("Thread", "thread"): has_time and resonance.threadable(world, actor),
    }
    hacking = [Button(label, key, actor.id) for (label, key), open_now in offers.items() if open_now]
    return [*hacking, *_ways_out(world, actor)]


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    if not can(world, actor, Faculty.MATRIX):
        return _ways_out(world, actor)
    if not personas.online(actor):
        return _join_the_fray(world, actor, foes) or piloting.tactic(world, actor, foes)
    if personas.is_digital(actor) or any(map(personas.online, foes)):
        return cybercombat.tactic(world, actor, foes)
    return _ways_out(world, actor)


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
    return personas.is_technomancer(actor) or personas.deck(world.settings, actor.build) is not None


def turn_begins(scene: Scene, character: Character) -> None:
    if personas.online(character):
        run, fresh = character.persona.run, scene.now.settings.matrix_turns
        lost = min(fresh, run.behind)
        spare = fresh - lost if lost else 0
        personas.change_run(scene, character, spare=spare, behind=run.behind - lost, turns=run.turns + fresh)
        if lost:
            scene.edit_turn(character).acted = True
        feedback.check_grip(scene, character)


def fallen(scene: Scene, character: Character) -> None:
    fleet.fallen(scene, character)
    if character.effect(stats.ONLINE) and not personas.is_digital(character):
        feedback.dump(scene, character, "they are out")
    feedback.disengage(scene, character)


def leaving(scene: Scene, character: Character) -> None:
    for each in list(scene.now.characters.values()):
        if character.id in (each.id, each.owner) and personas.online(each):
            feedback.leave(scene, each)
    fleet.leaving(scene, character)


def fight_over(scene: Scene) -> None:
    for each in list(scene.now.characters.values()):
        if each.persona.run.spare or each.persona.run.behind:
            personas.change_run(scene, each, spare=0, behind=0)
        if each.garage:
            scene.edit(each).garage = tuple(replace(drone, fired={}) for drone in each.garage)


def lifted(scene: Scene, character: Character, key: str) -> None:
    if key == stats.JUMPED_IN:
        fleet.jump_out(scene, character)
    elif key == stats.ONLINE:
        feedback.leave(scene, character)


def elapse(scene: Scene, length: int, _activity: str) -> None:
    for each in list(scene.now.characters.values()):
        if personas.online(each):
            turns = length * scene.now.settings.matrix_turns // ROUND
            personas.change_run(scene, each, turns=each.persona.run.turns + turns)
        elif each.persona.damage and not each.dead:
            offline = each.persona.offline + length
            mended = offline >= HOUR
            personas.change_persona(
                scene, each, offline=0 if mended else offline, damage=0 if mended else each.persona.damage
            )
            if mended:
                scene.say(f"{each.name}'s persona is whole again.", each, audience=numbers_audience(each))
        jacking.stay_inside(scene, scene.current(each), length)
    if personas.jammed(scene.now) and scene.now.matrix.jammed_until <= scene.now.clock + length:
        scene.say("The jamming ends.")


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == pages.IP:
        personas.change_persona(scene, character, damage=personas.integrity(scene.now, character) - marked)
        if personas.online(character) and not marked:
            feedback.dump(scene, character, "their persona is destroyed")


def _rolled_actions(world: World) -> dict[str, str]:
    return {key: row.name for key, row in world.settings.matrix_actions.items() if row.pool}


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
    leaving=leaving,
    fight_over=fight_over,
    elapse=elapse,
    steps=building.STEPS,
    budgets=building.budgets,
    faults=building.faults,
    resource_points=building.resource_points,
    figures=building.figures,
    choices={"matrix_action": _rolled_actions},
)
