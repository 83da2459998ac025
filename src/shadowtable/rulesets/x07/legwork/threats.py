"""Intimidation and interrogation: one test, which goes on for as long as the threats grow."""

from dataclasses import replace

from shadowtable.dice.pools import Successes
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import rolling
from shadowtable.rulesets.x07.core.pools import Pool, hits_verdict
from shadowtable.rulesets.x07.core.stealth import GROUP
from shadowtable.rulesets.x07.legwork.conversation import Conversation
from shadowtable.rulesets.x07.legwork.people import can_talk, stranger
from shadowtable.rulesets.x07.legwork.state import Threat
from shadowtable.rulesets.x07.state import Character, Scene, World

STRENGTH_PER_DIE = 2
MOST_BONUS_DICE = 6

action = Actions(Faculty.MIND)


def intimidate(talk: Conversation) -> None:
    _threaten(talk, "intimidation", "intimidates")


def interrogate(talk: Conversation) -> None:
    _threaten(talk, "interrogation", "interrogates")


def can_escalate(world: World, actor: Character) -> bool:
    threat = actor.bearing.threat
    if threat is None or not can_talk(world, actor):
        return False
    target = world.characters.get(threat.target)
    return can_talk(world, target) if target else threat.level > 0


@action("escalate", "Escalate the threat", group=GROUP, offered=can_escalate, topic="intimidation")
def escalate(scene: Scene) -> None:
    actor, threat = scene.actor, scene.actor.bearing.threat
    assert threat is not None
    target = scene.world.characters.get(threat.target) or stranger(threat.name, threat.level)
    talk = Conversation(scene, actor, target)
    dice = scene.ask.scale("dice", "New bonus dice, as the GM says", range(1, MOST_BONUS_DICE + 1), 2)
    # Even a henchman rolls bonus dice as dice.
    pool = Pool(
        scene.world.settings,
        replace(actor, build=replace(actor.build, kind=Kind.RUNNER)),
        "A greater threat",
        Explained("Dice", (Part("Bonus dice", dice),)),
        Explained("Limit").plus("Short so far", max(0, -threat.over)),
        topic="intimidation",
    )
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} leans harder on {target.name}", about=[target])
    roller = replace(
        pool.roller(), who=actor, verdict=lambda more: f"in all, {hits_verdict(threat.over + more)}"
    )
    _settle(talk, replace(threat, over=threat.over + scene.roll(roller, Successes(dice))))


def _threaten(talk: Conversation, use: str, verb: str) -> None:
    scene, listener = talk.scene, talk.listener
    advantage = stats.value(scene.world, talk.speaker, "str") - stats.value(scene.world, listener, "str")
    pool = talk.begin(talk.pool(use).plus("Stronger", max(0, advantage) // STRENGTH_PER_DIE), verb)
    over = pool.check.over(scene.roll(pool.roller(), pool.check.roll(pool.settings)))
    level = 0 if listener.id in scene.world.characters else listener.build.level
    _settle(talk, Threat(listener.id, listener.name, level, over))


def _settle(talk: Conversation, threat: Threat) -> None:
    """Defiance is rolled once, when the first hit is scored, and must then hold against all that follows."""
    margin = 0
    if threat.over > 0:
        defiance = talk.their_pool("defiance").harder("Attacker's hits", threat.over)
        held = threat.defiance
        if held is None:
            held = talk.scene.roll(
                defiance.roller(rolling.defence_verdict), defiance.check.roll(defiance.settings)
            )
        threat, margin = replace(threat, defiance=held), min(threat.over, -defiance.check.over(held))
    if margin > 0:
        talk.leave("cowed", f"gives in, by {counted(margin, 'hit')}, and will not forgive it")
    else:
        talk.leave("hostile", "holds out, and is hostile now")
    talk.edit_bearing().threat = None if margin > 0 else threat
