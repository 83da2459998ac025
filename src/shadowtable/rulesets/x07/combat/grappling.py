"""Tackles and holds."""

from dataclasses import replace

from shadowtable.engine.actions import map_forms, moving
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming, costs
from shadowtable.rulesets.x07.combat.arms import UNARMED
from shadowtable.rulesets.x07.combat.blows import KNOCKED_DOWN, Blow, soak_and_hurt
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool, ganging_up, reach
from shadowtable.rulesets.x07.combat.rules import Outcome
from shadowtable.rulesets.x07.core import lapsing, pools, rolling
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

GRAPPLING = "grappling"

action = Actions()


def held_by(world: World, holder: Character) -> list[Character]:
    return [
        each for each in world.characters.values() if (hold := each.effect(HELD)) and hold.source == holder.id
    ]


def can_tackle(_world: World, actor: Character) -> bool:
    return not actor.effect(HELD) and actor.kind not in (Kind.VEHICLE, Kind.IC)


def loosen(scene: Scene, holder: Character) -> None:
    """End the holds of someone who has lost the use of their body."""
    for each in held_by(scene.now, holder):
        scene.lift(each, HELD)
        scene.say(f"{holder.name} loses the hold on {each.name}.", holder, each)


def loosen_if_unable(scene: Scene, holder: Character) -> None:
    if not hindrances.can(scene.now, holder, Faculty.BODY):
        loosen(scene, holder)


def lapse(scene: Scene) -> None:
    """Nobody stays held or on the floor as time passes."""
    lapsing.lapse(scene, lambda _who, effect: effect.key in (HELD, KNOCKED_DOWN))


def set_hold(scene: Scene, holder: Character, target: Character, hold: int) -> None:
    """A hold is never more than the holder's Strength, so that escape stays possible."""
    hold = min(hold, stats.value(scene.world, holder, "str"))
    if (
        hold > 0
        and costs.able(scene.now, scene.current(target))
        and hindrances.can(scene.now, scene.current(holder), Faculty.BODY)
    ):
        scene.affect(target, replace(scene.now.settings.conditions[HELD].effect(hold, holder.id), kept_up=True))
        scene.say(
            f"{holder.name} has a hold of {hold} on {target.name}.",
            holder,
            target,
            verdict=f"Held by {hold}",
            tone=Tone.EFFECT,
        )


@action("tackle", "Tackle", group="Fight", offered=can_tackle, topic="grappling")
def tackle(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = aiming.ask_target(
        scene, (each for each in aiming.targets(scene) if each.kind not in (Kind.VEHICLE, Kind.STRUCTURE))
    )
    map_forms.check_reach(scene, actor, target, stats.value(world, actor, "qui"))
    scene.ask.note(f"The target must be within a leap: about {stats.value(world, actor, 'qui')} m.")
    pool = rolling.circumstances(scene)(
        ganging_up(world, pools.skill(world, actor, "close_combat.ram"), target)
    )
    dodge = (
        None
        if cannot_dodge(world, target)
        else dodge_pool(world, target, reach(world, actor, world.settings.weapons[UNARMED]))
    )
    blow = Blow(
        replace(pool, topic="grappling"),
        target,
        dodge,
        stats.value(world, actor, "str"),
        Damage.STUN,
        fixed=not world.settings.hits_add_to_rams,
        close=True,
    )
    blow.show(scene)
    scene.declare(
        f"{actor.name} tackles {target.name}",
        costs.primary(GRAPPLING),
        aiming.joins_in(actor, target),
        about=[target],
        felt=not target.hidden,
    )
    hit = blow.play(scene)
    if not positions.in_reach(world, actor, target):
        moving.send_beside(scene, actor, target, -1)
    if hit.outcome is Outcome.HIT:
        set_hold(scene, actor, target, hit.margin)


@action("grapple", "Work the hold", group="Fight", offered=held_by, topic="grappling")
def grapple(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character("target", "On", held_by(world, actor))
    pool = rolling.circumstances(scene)(pools.skill(world, actor, "close_combat.grappling", topic="grappling"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} grapples {target.name}", costs.primary(GRAPPLING), about=[target], felt=not target.hidden
    )
    hits, hold = rolling.roll(scene, pool), _hold_on(scene.current(target))
    if not hits or not hold:
        scene.say("Nothing changes.", verdict="No change")
        return
    room = max(0, min(hits, stats.value(world, actor, "str") - hold))
    splits = {str(n): f"{n} to the hold, {hits - n} stun" for n in range(room + 1)}
    tighter = int(scene.choose(actor, "Split the hits", splits, str(room), needs=Faculty.BODY))
    soak_and_hurt(scene, target, hits - tighter, Damage.STUN)
    set_hold(scene, actor, target, hold + tighter)


@action(
    "break-free",
    "Break free",
    group="Fight",
    offered=lambda world, actor: actor.effect(HELD),
    topic="grappling",
)
def break_free(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    pool = pools.skill(world, actor, "close_combat.grappling").ignoring(
        world.settings.conditions[HELD].name, "not on an escape"
    )
    pool = rolling.circumstances(scene)(replace(pool, topic="grappling"))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} struggles", costs.primary(GRAPPLING))
    hits, hold = rolling.roll(scene, pool), scene.current(actor).effect(HELD)
    if hold and hold.level > hits:
        scene.affect(actor, replace(hold, level=hold.level - hits))
        scene.say(f"The hold on {actor.name} is {hold.level - hits}.", verdict="Still held")
    else:
        scene.lift(actor, HELD)
        scene.say(f"{actor.name} is free.", verdict="Free", tone=Tone.GOOD)


@action("release", "Let go", group="Fight", offered=held_by, needs=Faculty.MIND, topic="grappling")
def release(scene: Scene) -> None:
    target = scene.ask.character("target", "Of", held_by(scene.world, scene.actor))
    scene.declare(f"{scene.actor.name} lets go of {target.name}", about=[target])
    scene.lift(target, HELD)


def _hold_on(character: Character) -> int:
    hold = character.effect(HELD)
    return hold.level if hold else 0
