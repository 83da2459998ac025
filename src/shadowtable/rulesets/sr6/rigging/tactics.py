"""How an unplayed rigger fights: drones out first, and then from inside one if they are there already."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.combat.tactics import with_weapons
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.rigging import garage
from shadowtable.rulesets.sr6.rigging.garage import Launch
from shadowtable.rulesets.sr6.state import ATTACKING, Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    own = stats.of(world, actor).built
    if actor.machine or not (own.rigs or actor.aboard):
        return None
    if costs.payment(world, actor, 1, 1):
        for pick in garage.garaged(world, actor).values():
            armed = any(each.table == "weapons" for each in fitting.inside(actor.build, pick))
            if armed and world.settings.row(pick).drone and not actor.wear.get(pick.handle):
                softs, room = garage.autosofts(world, actor, pick)
                return garage.launch.by(actor, Launch(pick, ATTACKING, tuple(softs[:room])))
    machine = crew.armed_mount(world, actor)
    move = with_weapons(world, machine, foes, ground) if machine else None
    return move._replace(actor=actor.id) if move and move.action == "attack" else None
