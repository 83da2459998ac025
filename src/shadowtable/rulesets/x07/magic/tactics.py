"""How a magician or a spirit fights when nobody plays them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shadowtable.engine.widgets import Button
from shadowtable.rulesets.x07 import costs
from shadowtable.rulesets.x07.attacks import ATTACKING
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.magic import (
    astral,
    drain,
    formulas,
    spirits,
    sustaining,
    talent,
    targeting,
    weaving,
)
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
    targets: Sequence[Character]


def tactic(world: World, actor: Character, foes: Sequence[Character]) -> list[Button]:
    turn = world.turn(actor)
    if turn is None or not (actor.kind is Kind.SPIRIT or talent.is_magician(actor)):
        return []
    casts = turn.kind in ("", costs.CASTING) and talent.can_cast(world, actor)
    if casts and (plans := list(_plans(world, actor, foes))):
        return [_pulse(actor, max(plans, key=lambda each: each.promise))]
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


def _plans(world: World, caster: Character, foes: Sequence[Character]) -> Iterator[Plan]:
    """Each combat spell, at each Force within reach whose full drain the caster can bear."""
    for spell in talent.spells(world, caster):
        targets = [foe for foe in foes if spell.damage and targeting.can_affect(world, caster, spell, foe)]
        for force in range(weaving.reach(world, caster, spell), 0, -1) if targets else ():
            cost = drain.after(world, caster, formulas.spell_drain(spell, force))
            if drain.is_bearable(world, caster, cost):
                damage = formulas.spell_damage(spell, force, min(force, USUAL_HITS))
                if spell.area:
                    damage = (damage - USUAL_SOAK) * min(len(targets), USUAL_CATCH)
                yield Plan(
                    damage - DRAIN_WEIGHT * cost.stun, spell, force, targets if spell.area else targets[:1]
                )


def _pulse(caster: Character, plan: Plan) -> Button:
    """Pulsing every action deals damage while the Force grows."""
    values = {
        "spell": plan.spell.key,
        "force": str(plan.force),
        "targets": ",".join(each.id for each in plan.targets),
        "pulse": "on",
    }
    return Button("Cast a spell", "cast", caster.id, values)


def _to_confuse(world: World, spirit: Character, foes: Sequence[Character]) -> Character | None:
    """A spirit of a place keeps one foe confused, and then fights."""
    if not spirits.has_power(world, spirit, spirits.CONFUSION):
        return None
    standing = {foe.id for foe in foes}
    if any(victim.id in standing for victim, _effect in sustaining.kept_up_by(world, spirit)):
        return None
    spell = world.rules.spells[spirits.CONFUSION]
    return next((foe for foe in foes if targeting.can_affect(world, spirit, spell, foe)), None)
