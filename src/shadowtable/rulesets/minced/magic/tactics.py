"""How casters and spirits fight when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.combat import tactics as fighting
from shadowtable.rulesets.minced.magic import casting, gifts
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


def _cast(world: World, caster: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """The attack spell that does the most through the foe's armor, among those that cause no drain yet."""
    foe = next((each for each in foes if stats.tangible(each) and not casting.out_of_sight(caster, each)), None)
    if foe is None:
        return None
    armor = stats.value(world, foe, "armor")

    def worth(spell: Spell) -> int:
        if spell.element is Element.FIRE and spell.force > armor and not foe.effect(stats.ENGULFED):
            return 3 * spell.damage
        return spell.damage - (armor if spell.element in (Element.NONE, Element.ACID) else 0)

    for spell in sorted(gifts.castable(world, caster), key=worth, reverse=True):
        if spell.damage and not casting.toll(caster, spell).drain(world).fatigue:
            return casting.cast.by(caster, casting.plain_attack(world, caster, spell, foe, ground))
    return None
