"""Sneaking, and noticing those who sneak."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import asking, pools, rolling, skills
from shadowtable.rulesets.sr2.core.dice_tests import USUAL_TARGET
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import TARGET

SNEAKING = "sneaking"

action = Actions()


def sneakers(world: World, observer: Character) -> list[Character]:
    others = (each for each in world.characters.values() if each.id != observer.id and each.effects)
    return [each for each in others if lurks(world, each)]


def lurks(world: World, who: Character) -> bool:
    return bool(who.effect(SNEAKING) or _veils(world, who))


def _veils(world: World, who: Character) -> list[Part]:
    """What magic adds to the target number for noticing them."""
    return [
        replace(part, secret=who.npc) for part in stats.of(world, who).modifiers(("being_noticed",), TARGET)
    ]


@action("sneak", "Sneak", group="Tests", topic="stealth")
def sneak(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    route = asking.route(scene, actor, "stealth")
    pool = pools.pool_for(
        world, actor, "Stealth", route, Part("Stealth", USUAL_TARGET), "footwork", topic="stealth"
    )
    pace, noise = asking.pace(scene, actor), ask.scale("noise", "Noisy ground", range(7), signs=True)
    pool = asking.tool(scene, pool, "stealth")
    pool = asking.the_rest(scene, pool.under([pace, Part("Noisy ground", noise)]))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} sneaks", rolling.spending(pool))
    successes = rolling.roll(scene, pool).successes
    doing = f"+{successes} TN to notice" if world.settings.stealth_raises_target else f"{successes} to beat"
    verdict = f"Sneaks, at {successes}"
    effect = world.settings.conditions[SNEAKING].effect()
    # An NPC's chip is seen by the players, and its successes are not theirs to know.
    if scene.hindrance(actor, Faculty.BODY):
        return
    scene.affect(actor, replace(effect, doing="" if actor.npc else doing, details={"successes": successes}))
    scene.say(f"{actor.name}: {doing}.", audience=numbers_audience(actor), verdict=verdict, tone=Tone.GOOD)


@action(
    "stop-sneaking",
    "Stop sneaking",
    group="Tests",
    offered=lambda _, actor: actor.effect(SNEAKING),
    topic="stealth",
)
def stop_sneaking(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} stops sneaking")
    break_cover(scene, scene.actor)


def break_cover(scene: Scene, who: Character) -> None:
    scene.lift(who, SNEAKING)


@action("notice", "Notice", group="Tests", needs=Faculty.MIND, topic="stealth")
def notice(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    sneaker = ask.character_or_none("sneaker", "Looking for", sneakers(world, actor), "Anything amiss")
    if (
        sneaker
        and scene.seat.gm
        and not _veils(world, sneaker)
        and ask.switch("plain_view", "They are in plain view")
    ):
        ask.note("Stealth is not invisibility, so nothing is rolled.")
        scene.declare(f"{actor.name} looks for {sneaker.name}", about=[sneaker])
        _spot(scene, sneaker)
        return
    effect = sneaker.effect(SNEAKING) if sneaker else None
    stealth = int(effect.details.get("successes", 0)) if effect else 0
    route = skills.attribute(world, actor, "intelligence")
    pool = pools.pool_for(
        world, actor, "Noticing", route, Part("Noticing", USUAL_TARGET), "noticing", topic="stealth"
    )
    pool = asking.tool(scene, pool, "intelligence")
    pool = asking.the_rest(scene, pool.under([asking.visibility(scene, actor)]))
    secret = scene.seat.gm and ask.switch("secret", "In secret")
    raised = world.settings.stealth_raises_target
    unknown = sneaker is not None and sneaker.npc
    full = pool.under(
        [Part("Stealth", stealth * raised, secret=unknown), *(_veils(world, sneaker) if sneaker else ())]
    )
    if unknown and not scene.seat.gm:
        rolling.show(scene, pool)
        ask.note("These odds leave out how well they hide, which only the GM knows.")
    else:
        rolling.show(scene, full, 1 if raised else stealth + 1)
    scene.declare(
        f"{actor.name} looks {f'for {sneaker.name}' if sneaker else 'around'}",
        rolling.spending(pool),
        about=[sneaker],
        audience=GM_ONLY if secret else EVERYONE,
    )
    noticed = rolling.roll(scene, full, secret=secret).successes > (0 if raised else stealth)
    if sneaker and noticed:
        _spot(scene, sneaker)
    elif sneaker:
        scene.say(f"{actor.name} does not notice {sneaker.name}.", actor, sneaker, verdict="Unnoticed")


def _spot(scene: Scene, sneaker: Character) -> None:
    scene.say(
        f"{scene.actor.name} notices {sneaker.name}.", scene.actor, sneaker, verdict="Noticed", tone=Tone.EFFECT
    )
    if not scene.actor.npc:
        scene.edit(sneaker).hidden = False
