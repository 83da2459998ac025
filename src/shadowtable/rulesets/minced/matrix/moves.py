"""The buttons that lead into the Matrix, through it and out again."""

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.matrix import attempts, cybercombat, intrusion, personas, presence, resonance
from shadowtable.rulesets.minced.rigging import moves as rigging
from shadowtable.rulesets.minced.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if not can(world, actor, Faculty.MATRIX):
        return _way_out(world, actor)
    if personas.online(actor):
        return _online_moves(world, actor)
    if not costs.can_move(world, actor) or rigging.with_drones(world, actor):
        return []
    hacker = presence.can_jack_in(world, actor) and personas.arrays(world, actor).attack
    return (
        [Button("Jack in", "jack-in", actor.id, icon="plug")]
        if hacker and not presence.obstacle(world, actor)
        else []
    )


def _way_out(world: World, actor: Character) -> list[Button]:
    return (
        [Button("Jack Out", "jack-out", actor.id, icon="unplug")] if presence.may_jack_out(world, actor) else []
    )


def _online_moves(world: World, actor: Character) -> list[Button]:
    has_time = not world.fighting(actor) or attempts.turns_left(world, actor)
    hostile = (not mark.who or mark.who.opposes(actor) for mark in cybercombat.attackable(world, actor))
    offers = {
        ("Matrix Attack", "matrix-attack", "swords"): has_time and any(hostile),
        ("Break Firewall", "break-firewall", "shield-off"): has_time and intrusion.walled(world, actor),
        ("Crack a file", "crack-file", "file-lock"): has_time and intrusion.encrypted(world, actor),
        ("Work on a file", "edit-file", "file-pen"): has_time and intrusion.readable(world, actor),
    }
    hacking = [
        Button(
            label,
            key,
            actor.id,
            icon=icon,
            note=f"against {world.settings.matrix_actions[key].against}",
            pool=attempts.pool_for(world, actor, key).summary,
        )
        for (label, key, icon), open_now in offers.items()
        if open_now
    ]
    if has_time and resonance.threadable(world, actor):
        hacking.append(Button("Thread", "thread", actor.id, icon="spline"))
    return [*hacking, *_way_out(world, actor)]
