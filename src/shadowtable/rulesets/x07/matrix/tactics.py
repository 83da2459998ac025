"""How IC and deckers fight when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.legwork.signature import JAMMING
from shadowtable.rulesets.x07.matrix import attempts, presence
from shadowtable.rulesets.x07.matrix.cybercombat import Duel, matrix_attack
from shadowtable.rulesets.x07.state import Character, World


def tactic(world: World, actor: Character, _foes: Sequence[Character], _ground: Ground) -> Move | None:
    """IC and deckers fight whomever they face in the matrix. Everyone else has better things to do."""
    if not world.matrix.visits or not (actor.kind is Kind.IC or actor.build.has_deck):
        return None
    able = hindrances.can(world, actor, Faculty.MATRIX) and costs.ready_for(
        world, actor, attempts.DECKING, attempts.MATRIX_ACTIONS
    )
    if not (able and (duels := presence.duels(world, actor))):
        return None
    target, device = next(iter(duels.values()))
    jammer = actor.effect(JAMMING)
    return matrix_attack.by(actor, Duel(target, device, jammer.level if jammer else 0))
