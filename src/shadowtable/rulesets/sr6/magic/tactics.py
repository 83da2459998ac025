"""When someone unplayed casts."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat.tactics import band_to, best_weapon, in_cover, worth
from shadowtable.rulesets.sr6.magic import spells
from shadowtable.rulesets.sr6.magic.pools import spell_harm
from shadowtable.rulesets.sr6.magic.spells import Casting
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.tables import Range


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Their spells in turn, which reach whatever they can see, unless a weapon promises more."""
    own, rank = stats.of(world, actor), actor.build.skills.get("sorcery", 0)
    if not (rank and own.casts):
        return None
    known, band = own.built.spells, band_to(world, actor, foes[0], ground)
    spell = known[(world.fight.round - 1 if world.fight else 0) % len(known)]
    if (
        worth(own.ratings["magic"] + rank, spell_harm(world, actor, spell).damage)
        < best_weapon(own, band).worth
    ):
        return None
    return spells.cast.by(actor, Casting(spell, in_cover(world, actor, foes[0], ground), band or Range.NEAR))
