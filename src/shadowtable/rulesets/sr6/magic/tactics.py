"""When someone unplayed casts, or a spirit fights."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat.tactics import band_to, best_weapon, in_cover, worth
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.magic import astral, astral_combat, barriers, casting, rules, spirits, talent
from shadowtable.rulesets.sr6.magic.cast_order import Casting
from shadowtable.rulesets.sr6.magic.tables import Spell
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Range


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    if not actor.build.talent.casts or not able(world, actor, Faculty.MAGIC):
        return None
    return _cast(world, actor, foes, ground) or _haunt(world, actor, foes, ground)


@kept
def _combat_spells(own: Stats) -> list[Spell]:
    return [each for each in own.spells if each.harms] if own.build.skills.get("sorcery") else []


def _cast(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Their combat spells in turn, which reach whatever they can see, unless a weapon promises more."""
    own, foe = stats.of(world, actor), foes[0]
    known = [each for each in _combat_spells(own.built) if talent.reaches(actor, foe, mana=each.mana)]
    if not (known and own.casts):
        return None
    band, magic = band_to(world, actor, foe, ground), own.ratings["magic"]
    promise = worth(magic + actor.build.skills["sorcery"], rules.half(magic))
    if foe.tangible and not talent.is_astral(actor) and promise < best_weapon(own, band).worth:
        return None
    area = None
    if world.map and not talent.is_astral(actor):
        area = paying(world, actor, foes, rules.RADIUS_STEP) if any(each.area for each in known) else None
        known = [each for each in known if (area or not each.area) and (band is Range.CLOSE or not each.touch)]
        if not known:
            return None
    spell = known[(world.fight.round - 1 if world.fight else 0) % len(known)]
    near = foes[1 : ground.per_blast] if spell.area else ()
    if area and spell.area:
        foe, *near = area.holds(world, (each for each in world.characters.values() if not each.dead))
    also = [each for each in near if talent.reaches(actor, each, mana=spell.mana)]
    return casting.cast.by(actor, Casting(spell, in_cover(world, actor, foe, ground), band or Range.NEAR, also))


def _haunt(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Strike at whoever is on the astral too. A spirit otherwise takes form and attacks."""
    if talent.is_astral(actor):
        open_to_it = (each for each in foes if not barriers.between(actor, each, barriers.MANA))
        rival = next(filter(talent.sees_astrally, open_to_it), None)
        if rival and actor.build.skills.get("astral"):
            return astral_combat.strike.by(actor, astral_combat.Strike(rival))
        stuck = statuses.of_kind(actor.effects, "hazed") or not actor.build.force
        return None if stuck else astral.materialize.by(actor, None)
    for power in spirits.usable(world, actor) if foes[0].tangible else ():
        band = band_to(world, actor, foes[0], ground) or Range.CLOSE
        if power.use in spirits.BLOWS and band in spirits.reach(actor, power):
            return spirits.use.by(actor, spirits.Use(power, foes[0], band))
    return None
