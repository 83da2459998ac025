"""When IC, or someone unplayed, fights in the Matrix."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6.core import crew
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.matrix import ic, intrusion, moves, persona
from shadowtable.rulesets.sr6.matrix.attempts import Attempt
from shadowtable.rulesets.sr6.matrix.persona import ATTACK, PROCESSING, VR
from shadowtable.rulesets.sr6.state import Character, World


def tactic(world: World, actor: Character, foes: Sequence[Character], _ground: Ground) -> Move | None:
    """IC attacks. A hacker spikes IC first, and from VR any foe's persona. Otherwise they use a weapon."""
    away = actor.build.force or (actor.effects and actor.effect(VR) and not crew.driven(world, actor))
    if not (away or actor.persona.host or actor.persona.access) or not able(world, actor, Faculty.MATRIX):
        return None
    if prey := ic.prey(world, actor):
        return ic.attack.by(actor, prey[0])
    spike, figures = world.settings.hacks["data-spike"], persona.figures(world, actor)
    if spike not in intrusion.open_to(world, actor) or not (figures[ATTACK] and figures[PROCESSING]):
        return None
    standing = {each.id for each in foes}
    for icon in moves.foes(world, actor):
        if icon.who and (icon.who.build.force or (away and icon.key in standing)):
            return intrusion.hack.by(actor, Attempt(spike, [icon]))
    return None
