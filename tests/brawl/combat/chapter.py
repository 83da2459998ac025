from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Combat
from shadowtable.engine.system.widgets import Button
from tests.brawl.combat import attacks, turns


def against(world, actor, target):
    return Button("Attack", "attack", actor.id, {"target": target.id}) if turns.ready(world, actor) else None


def tactic(world, actor, foes, ground):
    return attacks.swing.by(actor, attacks.Swing(foes[0].id, "fist"))


CHAPTER = Chapter(attacks.action, tactic=tactic)
COMBAT = Combat(turn_order=turns.Initiative(), round_length=turns.ROUND, against=against, ready=turns.ready)
