"""When someone unplayed sees to themselves."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6.health import remedies
from shadowtable.rulesets.sr6.health.remedies import Smothering
from shadowtable.rulesets.sr6.state import Character, World

SERIOUS_FIRE = 3


def tactic(_world: World, actor: Character, _foes: Sequence[Character], _ground: Ground) -> Move | None:
    fire = actor.effect("burning")
    return remedies.put_out.by(actor, Smothering(actor)) if fire and fire.level >= SERIOUS_FIRE else None
