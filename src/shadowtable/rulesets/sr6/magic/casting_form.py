"""The form for a spell."""

from collections.abc import Mapping

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.targeting import ask_helped, ask_victim, once_more
from shadowtable.engine.model import positions
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming
from shadowtable.rulesets.sr6.combat.volleys import best_armored
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.health.by_hand import ELEMENTS
from shadowtable.rulesets.sr6.magic import areas, cast_order, drain, rules, talent
from shadowtable.rulesets.sr6.magic.cast_order import Casting
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Range
from shadowtable.rulesets.sr6.vocabulary import EIGHT

OBJECTS = {
    "3": "Something natural: 3 dice",
    "6": "Simple goods: 6 dice",
    "9": "Alloys, guns or electronics: 9 dice",
    "15": "A deck, a drone or a vehicle: 15 dice",
}
HOSTILE = (Procedure.DIRECT, Procedure.INDIRECT, Procedure.AFFLICT)
MOST_USED = 4


def usual_spell(world: World, caster: Character) -> Spell | None:
    """The one that they last cast at a foe, or else their first for combat."""
    known, turn = cast_order.castable(world, caster), world.turn(caster)
    last = turn.spell.get("spell") if turn else None
    return min(known, key=lambda each: (each.key != last, not each.harms), default=None)


def ask_casting(scene: Scene) -> Casting:
    ask, world, caster = scene.ask, scene.world, scene.actor
    usual = usual_spell(world, caster)
    spell = ask.row("spell", "Spell", cast_order.castable(world, caster), usual.key if usual else None)
    order = _ask_options(scene, _ask_targets(scene, spell))
    if spell.procedure is Procedure.AREA:
        area, inside = areas.ask_inside(scene, spell, order.radius)
        order = order._replace(area=area, also=inside)
    elif cast_order.is_mapped(scene):
        order = _by_the_map(scene, order)
    with ask.folded(rolling.MORE):
        if order.target and spell.procedure is Procedure.INDIRECT and not cast_order.is_mapped(scene):
            order = order._replace(target=aiming.ask_cover(scene, order.target))
        order = order._replace(
            circumstances=aiming.ask_circumstances(scene, order.target or caster),
            barrier=ask.number("barrier", "Force of a ward or another mana barrier in the way", 0, 50),
        )
    pool = cast_order.pool_of(world, caster, order)
    with ask.folded("Edge"):
        offers = rolling.AGAINST_SOMEONE if spell.procedure in HOSTILE else (rolling.ADD_EDGE,)
        if order.target and spell.harms:
            blow = best_armored([cast_order.blow_at(scene, order, each) for each in order.targets])
            order = order._replace(spend=blow.ask_edge(scene, *offers))
        else:
            order = order._replace(spend=rolling.ask_edge(scene, pool, *offers))
    if order.target and spell.harms:
        order = order._replace(ground=aiming.picked(scene, scene.character(order.target.id)))
        for each in order.targets if ask.showing else ():
            cast_order.strike(spell, cast_order.blow_at(scene, order, each)).show(scene)
            if order.area or len(order.targets) > 1:
                ask.name_the_target(each)
    else:
        rolling.show(scene, order.spend.on(scene, pool))
        ask.note(spell.about)
    drain.foretell(scene, f"{order.drain}{f' to {order.drain + order.most - 1}' if order.most > 1 else ''}")
    return order


def _by_the_map(scene: Scene, order: Casting) -> Casting:
    world, caster, spell, target = scene.world, scene.actor, order.spell, order.target
    if target is None:
        return order
    sheltered, line = spell.procedure is Procedure.INDIRECT, None
    if order.radius:
        among = [*cast_order.exposed(scene, spell), caster]
        area, line, (target, *also) = aiming.ask_area(scene, caster, target, order.radius, among)
        line = line._replace(cover=(positions.between(world, caster, target) or line).cover)
        also = [aiming.behind_cover(world, caster, each) if sheltered else each for each in also]
        order = order._replace(target=target, also=also, area=area)
    elif spell.harms and not spell.touch:
        line = map_forms.sighted(scene, caster, target)
    elif spell.procedure is not Procedure.DETECT:
        map_forms.check_spell(scene, caster, [target], touch=spell.touch)
    if line and spell.harms:
        band, target = aiming.ask_by_the_map(scene, line, target, sheltered=sheltered)
        return order._replace(band=band, target=target)
    return order._replace(band=Range.CLOSE) if spell.harms else order


def _ask_targets(scene: Scene, spell: Spell) -> Casting:
    world, caster = scene.world, scene.actor
    if spell.procedure in (Procedure.PLACE, Procedure.AREA):
        return Casting(spell)
    among = cast_order.exposed(scene, spell)
    if spell.procedure not in HOSTILE:
        return _ask_subject(scene, spell, among)
    turn = world.turn(caster)
    last = turn.spell.get("target") if turn else None
    order = Casting(spell, target := ask_victim(scene, among, once_more(scene, last)))
    if spell.harms and not cast_order.is_mapped(scene):
        kept = aiming.opening(world, caster, target).get("range", "")
        order = order._replace(band=aiming.ask_range(scene, kept if kept in aiming.RANGES else Range.NEAR))
    return order


def _ask_subject(scene: Scene, spell: Spell, others: list[Character]) -> Casting:
    ask, caster = scene.ask, scene.actor
    friends = sorted([caster, *others], key=lambda each: not each.stands_with(caster))
    if spell.procedure is Procedure.DETECT:
        bearer, aimed = (
            ask.character("bearer", "Who gains the sense", friends),
            spell.resisted_by and not spell.finds,
        )
        return Casting(
            spell, ask.character_or_none("target", "Resisted by", others) if aimed else None, bearer=bearer
        )
    if spell.objects:
        return Casting(
            spell, ask.character_or_none("target", "On", filter(talent.is_lifeless, others), "A thing")
        )
    if spell.procedure in (Procedure.HEAL, Procedure.STABILIZE):
        friends.sort(
            key=lambda each: (not each.stands_with(caster), -each.monitor.overflow - each.monitor.physical)
        )
    fit = (each for each in friends if spell.procedure is Procedure.BOOST or not talent.is_lifeless(each))
    return Casting(spell, ask_helped(scene, "On", fit))


def _choices(world: World, kind: str) -> Mapping[str, str]:
    if kind == "wall":
        return {key: f"{row.name}: Structure {row.structure}" for key, row in world.settings.barriers.items()}
    return EIGHT if kind == "attribute" else {key: name for key, name in ELEMENTS.items() if key != "none"}


def _ask_options(scene: Scene, order: Casting) -> Casting:
    ask, caster, spell = scene.ask, scene.actor, order.spell
    most = max(stats.value(scene.world, caster, "magic"), caster.build.skills.get("sorcery", 0))
    if spell.harms:
        order = order._replace(
            amp=ask.number("amp", f"Amp Up: +1 damage for +{rules.AMP_DRAIN} Drain", 0, most)
        )
    if spell.area or spell.widens:
        radii = {str(step): f"{rules.RADIUS_STEP * (step + spell.area)} m" for step in range(most + 1)}
        radii["0"] = radii["0"] if spell.area else "One target"
        order = order._replace(widened=int(ask.one("radius", "Radius: +1 Drain a step", radii)))
    if order.amp + order.widened > most:
        scene.disallow(f"{caster.name} can adjust a spell at most {most} times.")
    if order.target and order.radius and not cast_order.is_mapped(scene):
        # The target may have been ticked before they were chosen.
        near = (
            each
            for each in (*cast_order.exposed(scene, spell), caster)
            if not ask.showing or each is not order.target
        )
        also = ask.characters("also", "Also in the area, friends too", near, required=False)
        order = order._replace(also=[each for each in also if each is not order.target])
    if spell.choice:
        order = order._replace(choice=ask.one(spell.choice, "Which", _choices(scene.world, spell.choice)))
    if spell.metered:
        label = "Net hits to use at most: +1 Drain for each after the first"
        order = order._replace(most=ask.scale("most", label, range(1, 2 * MOST_USED + 1), MOST_USED))
    if spell.objects:
        order = order._replace(
            thing=int(ask.one("thing", "It resists as", OBJECTS, "15" if order.target else "6"))
        )
    if spell.procedure is Procedure.ANTIDOTE:
        order = order._replace(toxin=ask.number("toxin", "Power of a toxin other than Poisoned", 0, 50))
    return order
