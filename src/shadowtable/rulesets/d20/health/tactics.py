"""How someone unplayed looks after themselves and their friends."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.d20.combat import costs, manoeuvres
from shadowtable.rulesets.d20.health import healing, reeling
from shadowtable.rulesets.d20.state import Character, World


def tactic(world: World, who: Character, _foes: Sequence[Character], _ground: Ground) -> Move | None:
    if (
        who.effects
        and manoeuvres.can_stand(world, who)
        and costs.can_move(world, who, costs.half_speed(world, who))
    ):
        return manoeuvres.stand_up.by(who, None)
    if who.damage and healing.can_recover_now(world, who):
        quick = healing.can_be_quick(world, who) and costs.has_bonus_action(world, who)
        return healing.heroic_recovery.by(who, healing.Recovery(quick))
    if reeling.can_rally(world, who) and costs.has_bonus_action(world, who):
        return reeling.rally.by(who, reeling.reeling_allies(world, who)[0])
    return None
