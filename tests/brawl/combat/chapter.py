from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.engine.system.widgets import Button
from tests.brawl.combat import actions, turns
from tests.brawl.health.wounds import is_out


def against(world, actor, target):
    fair = actor.npc != target.npc and actions.ready(world, actor) and not is_out(world, target)
    return Button("Attack", "attack", actor.id, {"target": target.id}) if fair else None


def tactic(world, actor, foes, ground):
    return actions.swing.by(actor, actions.Swing(foes[0].id))


CHAPTER = Chapter(actions.action, tactic=tactic)
COMBAT = Combat(
    turn_order=turns.Initiative(),
    round_length=turns.ROUND,
    against=against,
    ready=actions.ready,
    ranges=lambda _: {},
    covers=lambda _: {},
)
