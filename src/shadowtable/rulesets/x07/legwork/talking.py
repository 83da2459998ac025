"""Negotiation, cons, impersonation and seduction, and the one form that leads to all kinds of Talking."""

from dataclasses import replace

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions.action import Actions, anyone
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core import planes, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.stealth import GROUP
from shadowtable.rulesets.x07.legwork import threats
from shadowtable.rulesets.x07.legwork.conversation import Conversation
from shadowtable.rulesets.x07.legwork.people import LEVELS, can_talk, stranger
from shadowtable.rulesets.x07.legwork.scales import ask_step
from shadowtable.rulesets.x07.state import Character, Scene

MOODS = {"willing": "Willing", "neutral": "Neutral or unsure", "averse": "Strongly averse"}
CHARISMA_PER_STEP = 2

action = Actions(Faculty.MIND)


def haggle(talk: Conversation) -> int:
    """How many more hits the speaker has."""
    mine = _funny(talk.pool("negotiation").harder("Big demand", talk.ask_harder("How much is asked")))
    mine = talk.begin(mine, "negotiates with")
    return rolling.roll_opposed(talk.scene, mine, _funny(talk.their_pool("talking.negotiation")))


def negotiate(talk: Conversation) -> None:
    if lead := haggle(talk):
        winner = talk.speaker if lead > 0 else talk.listener
        talk.scene.say(
            f"{winner.name} sets the terms, by {counted(abs(lead), 'hit')}, and concedes small things.",
            winner,
            verdict="Sets the terms",
            tone=Tone.GOOD if lead > 0 else Tone.PLAIN,
        )
    else:
        talk.scene.say("A tie: things stay as they are, with no hard feelings.", verdict="A tie")


def con(talk: Conversation) -> None:
    pool = talk.pool("con").harder("Outrageous or sensitive", talk.ask_harder("How outrageous or sensitive"))
    trust = talk.speaker.bearing.trusted.get(talk.listener.id, 0)
    if trust and talk.scene.ask.switch(
        "in_role", f"Still in the role that fooled them (easier by {trust})", True
    ):
        pool = pool.harder("Taken for someone else", -trust)
    if talk.speaker.build.has("gear", "fake-id") and talk.scene.ask.switch("papers", "A fake ID backs it up"):
        pool = pool.harder("Fake ID", -1)
    _deceive(talk, talk.begin(pool, "cons", may_fake=True))


def impersonate(talk: Conversation) -> None:
    scene, settings = talk.scene, talk.scene.world.settings
    steps = [
        ask_step(scene.ask, settings.impersonations, "familiarity", "To them, the real one is"),
        ask_step(scene.ask, settings.impersonations, "subject", "The talk is about"),
    ]
    pool = replace(talk.pool("con"), topic="impersonation")
    for step in steps:
        pool = pool.harder(step.name, step.harder)
    if not _deceive(talk, talk.begin(pool, "poses as someone else to", may_fake=True)):
        return
    if trust := sum(step.harder if settings.trust_for_each_point else step.harder > 0 for step in steps):
        talk.edit_bearing().trusted = {**scene.current(talk.speaker).bearing.trusted, talk.listener.id: trust}
        scene.say(f"Further cons in this role are {trust} easier.")


def seduce(talk: Conversation) -> None:
    scene, world = talk.scene, talk.scene.world
    mood = scene.ask.one("mood", "They are", MOODS, "neutral")
    mine = _funny(_outshone(scene, talk.pool("seduction"), talk.listener))
    if world.settings.men_seduce_harder and scene.ask.switch("man", "A man initiates"):
        mine = mine.harder("A man initiates", 1)
    if mood == "averse":
        scene.disallow("Someone who is strongly averse cannot be seduced.")
    mine = talk.begin(mine, "flirts with")
    if mood == "willing":
        _flirt(talk, mine, _funny(_outshone(scene, talk.their_pool("talking.seduction"), talk.speaker)))
    elif rolling.roll_resisted(scene, mine, talk.their_pool("defiance")) > 0:
        talk.leave("charmed", "is won over")
    else:
        scene.say(f"{talk.listener.name} is not won over.", talk.listener, verdict="Not won over")


APPROACHES = {
    "negotiation": ("Negotiate", negotiate),
    "con": ("Con", con),
    "impersonation": ("Impersonate", impersonate),
    "intimidation": ("Intimidate", threats.intimidate),
    "interrogation": ("Interrogate", threats.interrogate),
    "seduction": ("Seduce", seduce),
}


@action("talk", "Talk to someone", group=GROUP, offered=can_talk, topic="negotiation", afar=anyone)
def talk_to(scene: Scene) -> None:
    approach = scene.ask.one("approach", "How", {key: name for key, (name, _rule) in APPROACHES.items()})
    _name, rule = APPROACHES[approach]
    rule(Conversation(scene, scene.actor, _listener(scene)))


def _listener(scene: Scene) -> Character:
    ask, actor = scene.ask, scene.actor
    able = (each for each in scene.others() if can_talk(scene.world, each) and scene.seat.sees(each))
    present = {each.id: each for each in able if not each.stands_with(actor) and planes.meet(actor, each)}
    names = {key: each.name for key, each in present.items()} | {"": "Someone else"}
    if chosen := present.get(ask.aimed("target", "To", names)):
        return chosen
    return stranger(
        ask.name("name", "Their name", "Johnson"), ask.scale("level", "Their level, as the GM says", LEVELS, 4)
    )


def _deceive(talk: Conversation, pool: Pool) -> bool:
    margin = rolling.roll_resisted(talk.scene, pool, talk.their_pool("defiance"))
    if margin > 0:
        talk.leave("conned", f"falls for it by {counted(margin, 'hit')}: the more, the later the regret")
    elif margin == 0:
        talk.scene.say(
            f"{talk.listener.name} does not go along with it, but suspects nothing.",
            talk.listener,
            verdict="Not convinced",
        )
    else:
        trusted = talk.scene.current(talk.speaker).bearing.trusted
        talk.edit_bearing().trusted = {key: trust for key, trust in trusted.items() if key != talk.listener.id}
        talk.leave("suspicious", "grows suspicious")
    return margin > 0


def _flirt(talk: Conversation, mine: Pool, theirs: Pool) -> None:
    scene = talk.scene
    order = (mine, theirs) if talk.speaker.npc and not talk.listener.npc else (theirs, mine)
    rolled = {pool.who.id: rolling.roll_for_glitch(scene, pool) for pool in order}
    lead = rolled[mine.who.id].hits - rolled[theirs.who.id].hits
    if any(each.glitch is not Glitch.NONE for each in rolled.values()):
        scene.say("A glitch spoils the mood.", verdict="Mood spoiled")
    elif lead > 0:
        talk.leave("charmed", f"is wrapped around {talk.speaker.name}'s finger")
    elif lead < 0:
        Conversation(scene, talk.listener, talk.speaker).leave("charmed", "is the one who is smitten")
    else:
        scene.say("They get on well, and neither has the upper hand.", verdict="They get on", tone=Tone.GOOD)


def _outshone(scene: Scene, pool: Pool, other: Character) -> Pool:
    gap = stats.value(scene.world, other, "cha") - stats.value(scene.world, pool.who, "cha")
    return pool.harder("Less charismatic", max(0, gap) // CHARISMA_PER_STEP)


def _funny(pool: Pool) -> Pool:
    return pool.plus("Shocking but funny", 1) if pool.who.build.has("moves", "shocking-but-funny") else pool
