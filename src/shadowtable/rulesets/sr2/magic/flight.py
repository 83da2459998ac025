"""Levitating, and flying through astral space."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system import astral
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import gait, planes, reserves
from shadowtable.rulesets.sr2.magic import detection, sustaining, talent
from shadowtable.rulesets.sr2.magic.state import ASTRAL
from shadowtable.rulesets.sr2.magic.tables import Does
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

FLOWN = "Metres flown"
KILOMETRE, FURTHEST = 1000, 20_000_000
action = Actions(Faculty.MAGIC)


def ask_weight(scene: Scene, force: int) -> str:
    kilograms = scene.ask.number("kilograms", "Weight, in kilograms", 1, 100_000, 80)
    if kilograms > (most := force * scene.world.settings.levitated_kilograms):
        scene.disallow(f"At Force {force} it lifts {most:,} kg.")
    return f"{kilograms:,} kg"


def levitated(world: World, caster: Character) -> dict[str, Effect]:
    return sustaining.kept_on(world, caster, Does.LEVITATE)


@action("levitate", "Raise or lower someone", group=MAGIC, offered=levitated, topic="levitation")
def levitate(scene: Scene) -> None:
    world, caster, spells = scene.world, scene.actor, levitated(scene.world, scene.actor)
    subject = scene.ask.character("target", "Whom", map(scene.character, spells))
    spell, was = spells[subject.id], gait.height(subject)
    pace = int(spell.details["amount"])
    height = scene.ask.number("height", "Metres above the ground", 0, KILOMETRE, 0 if was else min(pace, 5))
    if world.fighting(caster) and abs(height - was) > pace:
        scene.disallow(f"{subject.name} is {was} m up, and the spell moves them {pace} m in an action.")
    scene.ask.verb = "Raise them" if height > was else "Lower them"
    scene.declare(f"{caster.name} levitates {subject.name}", costs.takes(costs.SIMPLE), about=[subject])
    doing = f"{height} m up, at {pace} m an action" if height else f"On the ground. It lifts {pace} m an action"
    scene.affect(subject, replace(spell, doing=doing, details={**spell.details, "height": height}))
    news, verdict = (f"floats {height} m up", f"{height} m up") if height else ("is set down", "Set down")
    scene.say(f"{subject.name} {news}.", subject, verdict=verdict, tone=Tone.EFFECT)


def is_projecting(_world: World, who: Character) -> bool:
    return planes.is_astral(who) and not who.build.spirit


def distance(who: Character) -> int:
    """Of their astral form from their body, in metres."""
    form = who.effect(ASTRAL)
    return int(form.details.get("metres", 0)) if form else 0


def flat_out(world: World, who: Character) -> int:
    """The metres that one action covers."""
    return KILOMETRE * max(1, talent.rating(world, who))


def is_near(world: World, who: Character) -> bool:
    return distance(who) <= flat_out(world, who)


def _far(metres: int) -> str:
    return f"{metres / KILOMETRE:,g} km" if metres >= KILOMETRE else f"{metres} m"


def noted(who: Character, form: Effect, **details: int | str) -> Effect:
    """The astral form with these changed, and a chip that says so."""
    now = {**form.details, **details}
    lost = now.get("lost")
    news = (now.get(astral.WHERE), lost and f"{lost} Essence lost")
    return replace(form, doing="" if who.npc else ", ".join(map(str, filter(None, news))), details=now)


@action("astral-flight", "Fly in astral space", group=MAGIC, offered=is_projecting, topic="astral")
def fly(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    slow, fast = gait.metres(stats.of(world, actor), actor, 0), flat_out(world, actor)
    place = ask.text("place", "Where to (optional)", most=60)
    metres = ask.number("metres", "Metres from the body", 0, FURTHEST, distance(actor) + slow)
    way = abs(metres - distance(actor))
    paces = {"slow": f"Looking about: {slow} m a phase", "fast": f"Flat out: {_far(fast)} an action"}
    looks = ask.one("pace", "Pace", paces) == "slow"
    most = slow - reserves.drawn(world, actor, FLOWN) if looks else fast
    length = duration(COMBAT_TURN * -(-way // (slow if looks else fast)))
    ask.note("Walls stop sight but not flight. Living things, the earth, circles and lodges stop both.")
    if not world.fighting(actor):
        ask.note(f"It takes {length}.")
    elif not world.is_current(actor):
        scene.disallow(f"It is not {actor.name}'s phase.")
    elif way > most:
        scene.disallow(
            f"That is {_far(way)}, and at that pace {actor.name} can fly {_far(max(0, most))} in this phase."
        )
    paid = reserves.drawing(FLOWN, way) if looks else costs.takes(costs.COMPLEX)
    title = f"{actor.name} flies through astral space{place and f' to {place}'}"
    scene.declare(title, paid, audience=numbers_audience(actor))
    where = ", ".join(filter(None, (place, f"{_far(metres)} from the body" * bool(metres))))
    if form := actor.effect(ASTRAL):
        left = astral.left_behind(actor, form, metres, scene.everyone())
        scene.affect(actor, noted(actor, form, metres=metres, where=where, left=left))
    seen = "looking about" if looks else "too fast to see detail"
    news = f"{actor.name} covers {_far(way)}, {seen}. Now: {where or 'beside the body'}."
    scene.say(news, verdict=f"Flies {_far(way)}", tone=Tone.EFFECT)
    if looks:
        detection.ask_about_the_hidden(scene, actor, "Astral sight", filter(planes.has_aura, scene.others()))
