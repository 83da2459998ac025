"""Casting a spell, and dropping it."""

from operator import attrgetter

from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, costs, reactions
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import edge, pools, rolling
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic import (
    areas,
    cast_order,
    cures,
    drain,
    sensing,
    servants,
    sustaining,
    talent,
)
from shadowtable.rulesets.sr6.magic.cast_order import Casting
from shadowtable.rulesets.sr6.magic.casting_form import HOSTILE, ask_casting
from shadowtable.rulesets.sr6.magic.tables import Procedure
from shadowtable.rulesets.sr6.magic.workings import Working
from shadowtable.rulesets.sr6.state import Character, Cost, Scene
from shadowtable.rulesets.sr6.tables import Range, Trait
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SWUNG

action = Actions(Faculty.MAGIC)


@action.ordered(
    "cast", "Cast a spell", ask=ask_casting, group="Fight", offered=cast_order.castable, topic="spells"
)
def cast(scene: Scene, order: Casting) -> None:
    caster, spell, targets = scene.actor, order.spell, order.targets
    blows = [cast_order.blow_at(scene, order, each) for each in targets] if spell.harms else []
    pool = blows[0].attack if blows else order.spend.on(scene, cast_order.pool_of(scene.world, caster, order))
    if pool.fails == "untrained":
        raise IllegalError("Sorcery cannot be used untrained.")
    costs.check_owing(scene)
    hostile, named = spell.procedure in HOSTILE, area_forms.to_be_named(scene, order.area, targets)
    for each in targets if hostile else ():
        aiming.warn_if_unseen(scene, each)
    touch = _touch(scene, order)
    seen = [each for each in (touch, *blows) if each and (named[0].hidden or not each.target.hidden)]
    at = f" {'at' if hostile else 'on'} {listed(each.name for each in named)}" if named else ""
    scene.declare(
        f"{caster.name} casts {spell.name}{at}",
        costs.actions(1, hostile and bool(caster.effect("cover"))),
        aiming.keep(order.ground),
        _remember(order),
        max(seen, key=attrgetter("defense_rating")).edge_award if seen else costs.free,
        order.spend.cost,
        _warding(targets) if hostile else costs.free,
        about=[*named, order.bearer],
        felt=bool(named) and not named[0].hidden,
    )
    sensing.leave_signature(scene)
    if touch and not _touches(scene, touch):
        drain.resist(scene, order.drain)
    else:
        drain.resist(scene, _land(scene, order, blows, rolling.roll(scene, pool).successes))
    servants.serve(scene, caster)


def _land(scene: Scene, order: Casting, blows: list[Blow], hits: int) -> int:
    """Gives the Drain that it comes to."""
    spell = order.spell
    if spell.procedure in cures.CURES:
        return cures.treat(scene, order, hits)
    if not spell.harms:
        working = Working(scene, order, hits)
        working.play()
        if order.radius and working.hits and spell.procedure in (Procedure.AFFLICT, Procedure.AREA):
            areas.reach_the_unseen(scene, working, order.area)
        return working.drain
    scene.each(blows, lambda blow: cast_order.strike(spell, blow).play(scene, hits))
    # The GM's own form lists the hidden as well.
    if (
        hits
        and order.radius
        and (near := area_forms.strays(scene, order.area, cast_order.exposed(scene, spell))) is not None
    ):
        known = {"casting": scene.id, "spell": spell.key, "hits": str(hits), "amp": str(order.amp)}
        scene.schedule("stray-spell", scene.actor, 0, **known, **near)
    return order.drain


def _remember(order: Casting) -> Cost:
    def note(scene: Scene) -> None:
        if order.target and order.spell.procedure in HOSTILE:
            scene.edit_turn(scene.actor).spell = {"spell": order.spell.key, "target": order.target.id}

    return note


def _warding(targets: list[Character]) -> Cost:
    def award(scene: Scene) -> None:
        for each in targets:
            if any(power.key == "spell-resistance" for power in talent.powers(scene.world, each)):
                edge.gain(scene, each, "Spell Resistance")
            if stats.has(scene.world, each, Trait.MAGIC_RESISTANCE):
                edge.gain(scene, each, "Magic Resistance")

    return award


def _touch(scene: Scene, order: Casting) -> Blow | None:
    """Someone unwilling must first be touched, and armor is no help against that."""
    world, caster, target = scene.world, scene.actor, order.target
    if not (order.spell.touch and order.spell.procedure in HOSTILE and target) or target.stands_with(caster):
        return None
    defense = pools.defense(world, target, Range.CLOSE, pools.fears(target, caster))
    if defense.fails:
        return None
    pool = pools.skill(
        world, caster, "close_combat", (ATTACK, SWUNG, *pools.fears(caster, target)), field="Unarmed"
    )
    rating = stats.value(world, caster, "reaction") + stats.value(world, caster, "strength")
    return Blow(pool._replace(title="Touch"), rating, defense, stats.value(world, target, "body"), Harm(0))


def _touches(scene: Scene, touch: Blow) -> bool:
    hits = rolling.roll(scene, touch.attack).successes
    if hits and net_hits(*reactions.defend(scene, touch.defense, scene.actor, hits, melee=True)) is not None:
        return True
    scene.say(f"{touch.target.name} avoids the touch.", touch.target, verdict="Miss")
    return False


@action("stray-spell", "Area spell", by=By.QUEUE, topic="spells")
def stray_spell(scene: Scene) -> None:
    caster, sent = scene.actor, scene.ask.fixed
    for spell in (each for each in stats.of(scene.world, caster).spells if each.key == sent("spell")):
        order = Casting(spell, amp=int(sent("amp")))
        scene.declare(f"{caster.name}'s {spell.name} fills the area", audience=GM_ONLY)
        lurking = [each for each in cast_order.exposed(scene, spell) if each.hidden]
        for target in stage.caught_unseen(scene, f"{caster.name}'s {spell.name}", lurking):
            cast_order.strike(spell, cast_order.blow_at(scene, order, target)).play(scene, int(sent("hits")))


@action(
    "drop",
    "Stop sustaining",
    group=talent.MAGIC,
    offered=lambda _, who: sustaining.kept_by(who),
    needs=Faculty.MIND,
    topic="sustaining",
)
def drop(scene: Scene) -> None:
    held = {sustaining.key_of(each): str(each.details["title"]) for each in sustaining.kept_by(scene.actor)}
    upkeep = scene.ask.one("upkeep", "What", held)
    scene.declare(f"{scene.actor.name} stops sustaining {held[upkeep]}")
    scene.say(f"{held[upkeep]} is dropped.", verdict="Dropped")
    sustaining.end(scene, upkeep)
    if talent.is_spirit(scene.actor):
        servants.settle(scene, scene.actor)
