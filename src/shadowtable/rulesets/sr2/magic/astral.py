"""Astral space: perceiving, projecting and reading auras."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, MINUTE
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY, player_of
from shadowtable.engine.system.astral import apart
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, planes, rolling, skills
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.magic import flight, sustaining, talent
from shadowtable.rulesets.sr2.magic.state import ASTRAL, PERCEIVING
from shadowtable.rulesets.sr2.magic.talent import MAGIC, PERCEPTION
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import TARGET

FADES, FADED = "essence-fades", "faded-essence"
AURA, ELSE = Part("An aura", 4), "else"

action = Actions(Faculty.MAGIC)


def can_perceive(world: World, who: Character) -> bool:
    gifted = talent.is_magician(world, who) or any(row.astral_sight for row, _ in stats.of(world, who).powers)
    return bool(who.effect(PERCEIVING) and not who.build.critter) or (gifted and not planes.is_astral(who))


@action("perceive", "Astral perception", group=MAGIC, offered=can_perceive, topic="astral")
def perceive(scene: Scene) -> None:
    actor, harder = scene.actor, scene.world.settings.perceiving_target
    if actor.effect(PERCEIVING):
        scene.declare(f"{actor.name} stops perceiving astrally", costs.takes(costs.SIMPLE))
        scene.lift(actor, PERCEIVING)
        return
    about = f"Sees auras and spirits, and can be fought astrally. Mundane tasks are harder by {harder}."
    scene.ask.note(about)
    scene.declare(f"{actor.name} looks into astral space", costs.takes(costs.SIMPLE))
    modifiers = (Modifier("tests", harder, TARGET),) if harder else ()
    scene.affect(actor, Effect(PERCEIVING, PERCEPTION, modifiers, source=actor.id, kept_up=True, about=about))


def can_project(world: World, who: Character) -> bool:
    return not who.build.spirit and (planes.is_astral(who) or talent.is_magician(world, who))


@action("project", "Astral projection", group=MAGIC, offered=can_project, topic="astral")
def project(scene: Scene) -> None:
    actor = scene.actor
    if planes.is_astral(actor):
        if scene.world.fighting(actor) and not flight.is_near(scene.world, actor):
            scene.disallow(
                f"{actor.name} is too far from their body to reach it in one action. Fly nearer first."
            )
        scene.declare(f"{actor.name} returns to their body", costs.takes(costs.COMPLEX))
        _come_back(scene, actor)
        return
    about = "The body lies senseless, and loses a point of Essence for each hour."
    scene.ask.note(about + (" Sustained spells end." if sustaining.held(actor) else ""))
    scene.declare(f"{actor.name} leaves their body", costs.takes(costs.COMPLEX))
    for burden in sustaining.held(actor):
        sustaining.drop(scene, actor, burden)
    faded = actor.effect(FADED)
    lost = -((scene.now.clock - faded.ends) // MINUTE) if faded and faded.ends else 0
    scene.lift(actor, PERCEIVING, FADED)
    away = Effect(ASTRAL, "Projecting", source=actor.id, kept_up=True, about=about, details={"lost": lost})
    scene.affect(actor, away)
    scene.schedule(FADES, actor, HOUR)


def _come_back(scene: Scene, who: Character) -> None:
    away = who.effect(ASTRAL)
    scene.lift(who, ASTRAL)
    scene.unschedule(FADES, who)
    if lost := int(away.details.get("lost", 0)) if away else 0:
        about = "It returns at a point a minute, and costs no Magic."
        scene.affect(who, Effect(FADED, "Essence returning", ends=scene.now.clock + lost * MINUTE, about=about))


@action(FADES, "An hour out of the body", by=By.QUEUE, topic="astral", quiet=True)
def fades(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name} has been projecting for another hour")
    if not (away := who.effect(ASTRAL)):
        return
    lost = int(away.details.get("lost", 0)) + 1
    if lost <= stats.essence(scene.world.settings, who.build):
        scene.affect(who, flight.noted(who, away, lost=lost))
        scene.say(f"{who.name}'s body loses a point of Essence.")
        scene.schedule(FADES, who, HOUR)
    elif (
        scene.choose(who, "The body is failing", {"back": "Return in time", "stay": "Stay, and die"}, "back")
        == "back"
    ):
        scene.say(f"{who.name} returns just in time.", verdict="Back in time")
        _come_back(scene, who)
    else:
        scene.say(f"{who.name}'s body dies.", verdict="Dead", tone=Tone.PHYSICAL)
        scene.edit(who).dead = True
        scene.tell(Fell(who.id))


@action("assense", "Read an aura", group=MAGIC, offered=lambda _, who: planes.is_active(who), topic="astral")
def assense(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    near = (each for each in scene.others() if planes.has_aura(each) and not apart(actor, each))
    whose = scene.ask.names(near) | {ELSE: "A place, a thing or someone else"}
    subject = world.characters.get(scene.ask.aimed("target", "Whose", whose))
    route = skills.attribute(world, actor, "intelligence")
    pool = asking.the_rest(scene, talent.test(world, actor, "Reading an aura", route, AURA, topic="astral"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} reads {subject.name}'s aura" if subject else f"{actor.name} reads an aura",
        costs.takes(costs.SIMPLE),
        rolling.spending(pool),
        about=[subject],
    )
    successes, told = rolling.roll(scene, pool).successes, player_of(actor)
    if not successes:
        scene.say("The aura tells nothing.", verdict="Nothing seen")
        return
    if subject is None:
        scene.say("The GM says what the aura shows.", verdict="Aura read", tone=Tone.GOOD)
        return
    worst = health.level_of(max(subject.monitor.physical, subject.monitor.stun))
    magical = subject.build.spirit or subject.build.magic is not Magic.MUNDANE
    state = f"has a {health.level_name(worst)} wound" if worst else "is unhurt"
    news = f"{subject.name} {state}, and is {'magical' if magical else 'mundane'}."
    scene.say(news, actor, subject, audience=told, verdict="Aura read", tone=Tone.GOOD)
    if successes >= 2:
        scene.say("Their mood shows too: the GM says what it is.", audience=told)
        scene.say(f"Tell {actor.name} the mood of {subject.name}.", actor, subject, audience=GM_ONLY)
    if successes >= 4:
        ware = [world.settings.row(pick).name for pick in subject.build.picked("ware")]
        scene.say(f"Cyberware: {listed(ware) if ware else 'none'}.", actor, subject, audience=told)
