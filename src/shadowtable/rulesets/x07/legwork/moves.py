"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.legwork import locks, threats
from shadowtable.rulesets.x07.legwork.people import can_talk
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if locks.can_escape(world, actor):
        return (
            [Button("Escape", "escape", actor.id, icon="unlink")]
            if costs.ready_for(world, actor, locks.ESCAPING)
            else []
        )
    if world.fighting(actor) or not can_talk(world, actor):
        return []
    escalate = (
        [Button("Escalate", "escalate", actor.id, icon="angry")] if threats.can_escalate(world, actor) else []
    )
    return [*escalate, Button("Talk", "talk", actor.id, icon="message-circle")]
