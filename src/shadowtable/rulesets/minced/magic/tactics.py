"""How casters and spirits fight when nobody plays them."""

from collections.abc import Sequence
from math import inf

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.engine.system.parts import Style
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import blasts, costs
from shadowtable.rulesets.minced.combat import tactics as fighting
from shadowtable.rulesets.minced.magic import casting, talent
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Element


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    spirit = actor.build.kind is Kind.SPIRIT
    if spirit and (pariahs := [each for each in foes if each.build.quality("spirit-pariah")]):
        return fighting.tactic(world, actor, pariahs, ground)
    if actor.build.talent.awakened and costs.ready(world, actor, full=True):
        return _cast(world, actor, foes, ground)
    return None


def style(world: World, who: Character) -> Style | None:
    """A spell takes the full turn, so a caster has no move to spare for cover."""
    casts = who.build.talent.awakened and any(each.damage for each in talent.castable(world, who))
    return Style(who, inf, inf, takes_cover=False) if casts and not who.effect(stats.PROJECTING) else None


def _cast(world: World, caster: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """The attack spell that does the most through the foe's armor, among those that cause no drain yet."""
    near = blasts.in_a_blast([each for each in foes if not casting.out_of_sight(caster, each)], ground)
    if not near:
        return None
    foe, armor = near[0], stats.value(world, near[0], "armor")

    def worth(spell: Spell) -> int:
        targets = len(near) if spell.blast else 1
        if spell.element is Element.FIRE and spell.force > armor and not foe.effect(stats.ENGULFED):
            return 3 * spell.damage * targets
        if spell.stuns:
            return spell.damage * targets if foe.kind.living else 0
        stopped = max(0, armor - spell.pierce) if spell.element in (Element.NONE, Element.ACID) else 0
        return (spell.damage - stopped) * targets

    for spell in sorted(talent.castable(world, caster), key=worth, reverse=True):
        if spell.damage and spell.affects(foe.kind) and not casting.toll(caster, spell).drain(world).fatigue:
            catch = (
                blasts.worth_catching(world, caster, near, spell.blast) if spell.blast else blasts.Catch(near)
            )
            if catch.caught:
                return casting.cast.by(caster, casting.plain_attack(world, caster, spell, catch, ground))
    return None
