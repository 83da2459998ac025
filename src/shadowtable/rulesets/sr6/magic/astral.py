"""Perceiving, projecting, manifesting and materializing, and how long a mind can stay away."""

from shadowtable.engine.actions.action import Actions, By, no_inputs
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs, pace
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury, statuses
from shadowtable.rulesets.sr6.magic import flight, spirits, talent
from shadowtable.rulesets.sr6.magic.rules import ASTRAL_PACE
from shadowtable.rulesets.sr6.magic.talent import (
    ASTRAL_FORM,
    FADED,
    MAGIC,
    MANIFESTING,
    MATERIALIZED,
    PERCEIVING,
    PROJECTING,
)
from shadowtable.rulesets.sr6.state import Character, Scene, World

ASTRAL_DICE, SAFE_HOURS = 3, 2
CLOCK = "astral-hour"

action = Actions(Faculty.MAGIC)


def on_the_astral(world: World, who: Character, key: str) -> Effect:
    own = stats.of(world, who).ratings
    return pace.elsewhere(world, key, own["logic"] + own["intuition"], ASTRAL_DICE)


def _check_unhazed(scene: Scene) -> None:
    for haze in statuses.of_kind(scene.actor.effects, "hazed"):
        why = "the way is shut" if haze.secret else "they are Hazed"
        raise IllegalError(f"{scene.actor.name} cannot pass between the planes: {why}.")


@action(
    "perceive-astrally",
    "Astral perception",
    group=MAGIC,
    offered=lambda world, who: (
        who.effect(PERCEIVING) or (talent.can_perceive(world, who) and not talent.is_astral(who))
    ),
    topic="astral",
)
def perceive(scene: Scene) -> None:
    actor, closing = scene.actor, scene.actor.effect(PERCEIVING)
    scene.ask.verb = "Close the sight" if closing else "Open the sight"
    scene.declare(
        f"{actor.name} {'closes' if closing else 'opens'} their astral sight", costs.actions(minors=1)
    )
    if closing:
        scene.lift(actor, PERCEIVING)
        scene.say(f"{actor.name} sees only the physical world.", verdict="Sight closed")
    else:
        scene.affect(
            actor, replace(afflictions.condition(scene, actor, PERCEIVING), source=actor.id, kept_up=True)
        )
        scene.say(f"{actor.name} is on both planes.", verdict="Perceiving", tone=Tone.EFFECT)


@action(
    "project",
    "Project astrally",
    group=MAGIC,
    offered=talent.can_project,
    needs=Faculty.MAGIC | Faculty.BODY,
    topic="astral",
)
def project(scene: Scene) -> None:
    actor, safe = scene.actor, SAFE_HOURS * talent.magic(scene.world, scene.actor) * HOUR
    _check_unhazed(scene)
    scene.ask.note(f"The body lies helpless. After {duration(safe)}, each hour costs 1 Essence.")
    scene.declare(f"{actor.name} projects", costs.actions(1))
    before = scene.current(actor)
    scene.lift(actor, PERCEIVING)
    scene.affect(actor, on_the_astral(scene.now, actor, PROJECTING))
    pace.shift(scene, before)
    scene.schedule(CLOCK, actor, safe + HOUR)
    until = scene.now.time(scene.now.clock + safe)
    scene.say(
        f"{actor.name} is on the astral, and safe until {until}.", verdict="On the astral", tone=Tone.EFFECT
    )


def _is_projecting(_world: World, who: Character) -> object:
    return who.effect(PROJECTING)


@action("return", "Return to the body", group=MAGIC, offered=_is_projecting, topic="astral")
def come_back(scene: Scene) -> None:
    actor = scene.actor
    _check_unhazed(scene)
    if (away := flight.metres_away(actor)) > ASTRAL_PACE and scene.world.fighting(actor):
        scene.disallow(f"{actor.name} is {away:,} m from their body, and must first fly back.")
    with scene.ask.folded("The body has been moved"):
        threshold = scene.ask.number("threshold", "Hits to find it, as the GM says", 0, 20)
    scene.declare(f"{actor.name} returns to their body", costs.actions(1, fleeing=True))
    if away > ASTRAL_PACE:
        scene.say(f"The flight back takes {flight.time_for(away, ASTRAL_PACE)}.")
    if threshold:
        pool = pools.skill(scene.world, actor, "astral")._replace(fails="")
        net = rolling.roll(scene, pool, threshold).successes - threshold
        if net < 0:
            scene.say(f"An hour's search does not find {actor.name}'s body.", verdict="Not found")
            return
        scene.say(f"Finding it takes {duration(HOUR >> net)}.")
    scene.say(f"{actor.name} is back.", verdict="Back in the body", tone=Tone.GOOD)
    _rejoin(scene, actor)


def _rejoin(scene: Scene, who: Character) -> None:
    before = scene.current(who)
    scene.lift(who, PROJECTING, MANIFESTING)
    pace.shift(scene, before)
    scene.unschedule(CLOCK, who)
    if before.effect(FADED):
        scene.schedule(CLOCK, who, HOUR)


def snap_back(scene: Scene, who: Character) -> None:
    """Whoever is knocked out on the astral wakes in their body, unless they are Hazed."""
    if who.effect(PROJECTING) and not statuses.of_kind(who.effects, "hazed"):
        _rejoin(scene, who)


def adjourn(scene: Scene) -> None:
    for who in scene.everyone():
        if who.living and who.effect(PERCEIVING):
            afflictions.end(scene, who, PERCEIVING)


@action(CLOCK, "An hour on the astral", by=By.QUEUE, topic="astral")
def astral_hour(scene: Scene) -> None:
    who, faded = scene.actor, scene.actor.effect(FADED)
    away = who.effect(PROJECTING)
    if who.dead or not (away or faded):
        return
    scene.declare(f"{who.name} {'fades on the astral' if away else 'recovers from the astral'}")
    scene.lift(who, FADED)
    if lost := (faded.level if faded else 0) + (1 if away else -1):
        scene.affect(
            who, Effect(FADED, f"Essence −{lost}", level=lost, doing="1 returns each hour in the body")
        )
        scene.schedule(CLOCK, who, HOUR)
    left = talent.essence(scene.now, scene.current(who))
    scene.say(f"{who.name}'s Essence is {max(0.0, float(left)):g}.", audience=numbers_audience(who))
    if left <= 0:
        injury.go_limp(scene, who)
        corpse = scene.edit(who)
        corpse.dead, corpse.effects = True, ()
        scene.say(f"{who.name} has been away too long, and dies.", verdict="Dead", tone=Tone.PHYSICAL)


@action(
    "manifest", "Manifest or fade", group=MAGIC, offered=lambda _, who: talent.is_astral(who), topic="astral"
)
def manifest(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.verb = "Fade" if actor.effect(MANIFESTING) else "Manifest"
    if actor.effect(MANIFESTING):
        scene.declare(f"{actor.name} fades from sight")
        afflictions.end(scene, actor, MANIFESTING)
        return
    _check_unhazed(scene)
    scene.declare(f"{actor.name} manifests", costs.actions(1))
    afflictions.condition(scene, actor, MANIFESTING)
    scene.say(
        f"People can see and hear {actor.name}. Machines cannot.", verdict="Manifesting", tone=Tone.EFFECT
    )


@action.ordered(
    "materialize",
    "Materialize or drop the form",
    ask=no_inputs,
    group=MAGIC,
    offered=lambda _, who: talent.is_spirit(who),
    topic="spirits",
)
def materialize(scene: Scene, _order: None) -> None:
    spirit, solid = scene.actor, bool(scene.actor.effect(MATERIALIZED))
    _check_unhazed(scene)
    scene.ask.verb = "Drop the form" if solid else "Materialize"
    scene.declare(
        f"{spirit.name} {'drops its form' if solid else 'materializes'}", costs.actions(not solid, solid)
    )
    before = scene.current(spirit)
    scene.lift(spirit, ASTRAL_FORM, MATERIALIZED, MANIFESTING)
    if solid:
        scene.affect(spirit, on_the_astral(scene.now, spirit, ASTRAL_FORM))
        scene.say(f"{spirit.name} is on the astral alone.", verdict="On the astral")
        spirits.disgorge(scene, spirit)
    else:
        allergen = scene.now.settings.row(spirit.build.picks[0]).allergen
        form = afflictions.condition(scene, spirit, MATERIALIZED, allergen=allergen)
        scene.affect(spirit, replace(form, level=spirit.build.force))
        scene.say(f"{spirit.name} has a body.", verdict="Materialized", tone=Tone.EFFECT)
    pace.shift(scene, before)
