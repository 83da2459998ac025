"""How a magician or a spirit fights when nobody plays them."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat.attacks import ATTACKING
from shadowtable.rulesets.x07.magic import astral, drain, rules, spirits, sustaining, talent, targeting, weaving
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, World

USUAL_HITS = 2
USUAL_SOAK = 2
USUAL_CATCH = 2
DRAIN_WEIGHT = 0.75  # What a box of one's own is worth, in boxes of a foe's.


class Plan(NamedTuple):
    promise: float
    spell: Spell
    force: int
    catch: int  # The foes that it counts on.


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    if not (actor.build.is_magician or actor.kind is Kind.SPIRIT) or (turn := world.turn(actor)) is None:
        return []
    if turn.kind in ("", costs.CASTING) and (pulse := _pulse(world, actor, foes)):
        return [pulse]
    if not turn.kind and (victim := _to_confuse(world, actor, foes)):
        return [Button("Confusion", "spirit-confusion", actor.id, {"target": victim.id})]
    if turn.kind in ("", ATTACKING) and talent.is_astral(actor):
        within_reach = {each.id for each in astral.astral_foes(world, actor)}
        return [
            Button("Astral strike", "astral-strike", actor.id, {"target": foe.id})
            for foe in foes
            if foe.id in within_reach
        ]
    return []


@remembered
def _plans(world: World, caster: Character) -> list[Plan]:
    """Each combat spell, at each Force within reach whose full drain the caster can bear. Best first."""
    plans = []
    for spell in talent.spells(world, caster) if talent.can_cast(world, caster) else ():
        for force in range(weaving.reach(world, caster, spell), 0, -1) if spell.damage else ():
            cost = drain.after(world, caster, rules.spell_drain(spell, force))
            if drain.is_bearable(world, caster, cost):
                damage = rules.spell_damage(spell, force, min(force, USUAL_HITS)) - USUAL_SOAK * spell.area
                catches = range(1, USUAL_CATCH + 1) if spell.area else [1]
                plans += [Plan(damage * n - DRAIN_WEIGHT * cost.stun, spell, force, n) for n in catches]
    return sorted(plans, key=lambda each: each.promise, reverse=True)


def _pulse(world: World, caster: Character, foes: Sequence[Character]) -> Button | None:
    """Pulsing every action deals damage while the Force grows."""
    for _promise, spell, force, catch in _plans(world, caster):
        reached = (foe.id for foe in foes if targeting.can_affect(world, caster, spell, foe))
        targets = list(islice(reached, None if spell.area else 1))
        if min(len(targets), USUAL_CATCH) == catch:
            values = {"spell": spell.key, "force": str(force), "targets": ",".join(targets), "pulse": "on"}
            return Button("Cast a spell", "cast", caster.id, values)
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
