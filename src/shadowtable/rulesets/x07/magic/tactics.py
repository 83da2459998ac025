"""How a magician or a spirit fights when nobody plays them."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from math import inf
from operator import attrgetter
from typing import NamedTuple

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.engine.system.parts import Style
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs, distance
from shadowtable.rulesets.x07.combat.attacks import ATTACKING
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.magic import (
    astral,
    casting,
    drain,
    rules,
    spirits,
    sustaining,
    talent,
    targeting,
    weaving,
)
from shadowtable.rulesets.x07.magic.casting import Casting
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.magic.workings import Working
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats

USUAL_HITS = 2
USUAL_SOAK = 2

DRAIN_WEIGHT = 0.75  # What a box of one's own is worth, in boxes of a foe's.


class Plan(NamedTuple):
    promise: float
    spell: Spell
    force: int
    catch: int  # The foes that it counts on.
    cost: rules.Drain


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    if not (actor.build.is_magician or actor.kind is Kind.SPIRIT):
        return None
    ready = partial(costs.ready_for, world, actor)
    if ready(costs.CASTING) and (pulse := _pulse(world, actor, foes, ground)):
        return casting.cast.by(actor, pulse)
    if not ((turn := world.turn(actor)) and turn.kind) and (victim := _to_confuse(world, actor, foes)):
        return spirits.confuse.by(actor, spirits.Confusion(victim))
    if planes.is_astral(actor) and ready(ATTACKING):
        within_reach = {each.id for each in astral.astral_foes(world, actor)}
        if foe := next((each for each in foes if each.id in within_reach), None):
            return astral.astral_strike.by(actor, astral.Strike(foe, astral.weapons(world, actor)[0]))
    return None


def style(world: World, who: Character) -> Style | None:
    casts = who.build.is_magician and any(each.damage and not each.touch for each in talent.spells(world, who))
    return Style(who, inf, inf) if casts and not planes.is_astral(who) else None


@kept
def _plans(stats: Stats, spell: Spell, reach: int, per_blast: int) -> list[Plan]:
    """At each Force within reach, and for each number of foes that it could catch."""
    plans = []
    for force in range(reach, 0, -1):
        cost = rules.drain(stats.settings, rules.spell_drain(spell, force), 0, talent.whole_essence(stats))
        damage = rules.spell_damage(spell, force, min(force, USUAL_HITS)) - USUAL_SOAK * spell.area
        catches = range(1, per_blast + 1) if spell.area else [1]
        plans += [Plan(damage * n - DRAIN_WEIGHT * cost.stun, spell, force, n, cost) for n in catches]
    return plans


def _pulse(world: World, caster: Character, foes: Sequence[Character], ground: Ground) -> Casting | None:
    """The best combat spell whose full drain they can bear. Pulsing deals damage while the Force grows."""
    own, apart = stats.of(world, caster), distance.metres(world, ground)
    spells = (each for each in talent.spells(world, caster) if each.damage)
    plans = [
        plan
        for each in spells
        for plan in _plans(own, each, weaving.reach(world, caster, each), ground.per_blast)
    ]
    for _promise, spell, force, catch, cost in sorted(plans, key=attrgetter("promise"), reverse=True):
        if not drain.is_bearable(world, caster, cost):
            continue
        reached = (foe for foe in foes if targeting.can_affect(world, caster, spell, foe))
        if spell.area and world.map and not planes.is_astral(caster):
            if catch == ground.per_blast and (area := paying(world, caster, list(reached), force)):
                caught = area.holds(world, targeting.exposed(world, caster, spell))
                chants = weaving.can_chant(world, caster, spell)
                return Casting(Working(spell, force), caught, caught, True, chants, area=area)
            continue
        targets = list(islice(reached, ground.per_blast if spell.area else 1))
        if len(targets) == catch and (
            not spell.touch or distance.in_touch(world, caster, targets[0], apart, busy=True)
        ):
            return Casting(
                Working(spell, force), targets, targets, True, weaving.can_chant(world, caster, spell)
            )
    return None


def _to_confuse(world: World, spirit: Character, foes: Sequence[Character]) -> Character | None:
    """A spirit of a place keeps one foe confused, and then fights."""
    if not spirits.has_power(world, spirit, spirits.CONFUSION):
        return None
    standing = {foe.id for foe in foes}
    if any(victim.id in standing for victim, _effect in sustaining.kept_up_by(world, spirit)):
        return None
    spell = world.settings.spells[spirits.CONFUSION]
    return next((foe for foe in foes if targeting.can_affect(world, spirit, spell, foe)), None)
