"""How a magician or a spirit fights when nobody plays them."""

from collections.abc import Sequence
from math import inf

from shadowtable.engine.actions.action import Move
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import paying
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Ground
from shadowtable.engine.system.parts import Style
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import planes, situations
from shadowtable.rulesets.sr2.core.dice import chance_per_die
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.magic import astral_combat, casting, spirits, sustaining, talent
from shadowtable.rulesets.sr2.magic.casting import EXCLUSIVE, Casting
from shadowtable.rulesets.sr2.magic.tables import Range, Spell
from shadowtable.rulesets.sr2.magic.targeting import can_affect, exposed
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats

USUAL_RESISTANCE = 4
DRAIN_WEIGHT = 2  # What a box of one's own is worth, in boxes of a foe's.


def tactic(world: World, actor: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    if actor.build.magic is not Magic.MAGICIAN and not actor.build.spirit:
        return None
    if costs.actions_left(world, actor) < costs.COMPLEX or not able(world, actor, Faculty.MAGIC):
        return None
    if planes.is_astral(actor):
        return _in_astral_space(world, actor, foes)
    return _use_a_power(world, actor, foes) if actor.build.spirit else _cast(world, actor, foes, ground)


def style(world: World, who: Character) -> Style | None:
    return Style(who, inf, inf) if casting.can_cast(world, who) and not planes.is_astral(who) else None


def _in_astral_space(world: World, actor: Character, foes: Sequence[Character]) -> Move | None:
    foe = next(filter(planes.is_active, foes), None)
    for style in astral_combat.styles(stats.of(world, actor))[:1] if foe else ():
        assert foe is not None
        return astral_combat.strike.by(
            actor, astral_combat.Strike(foe.id, style, astral_combat.most_pool(world, actor, style) // 2)
        )
    return None


def _use_a_power(world: World, spirit: Character, foes: Sequence[Character]) -> Move | None:
    """One that harms if it has any. Otherwise it keeps one foe under a power, and then strikes."""
    hostile = sorted(
        (each for each in spirits.powers(world, spirit) if each.hostile), key=lambda each: not each.harms
    )
    for power in hostile:
        busy = bool(sustaining.held(spirit))
        if power.harms or not (busy if power.sustained else spirits.kind_of(world, spirit).strikes):
            for foe in foes:
                if can_affect(spirit, power, foe):
                    return spirits.use_power.by(spirit, spirits.Use(power, [foe.id]))
    return None


@kept
def _plans(own: Stats, safe: int, pool: int, catch: int) -> list[tuple[float, Pick, int, int]]:
    """Best first: the promise of each spell that harms, at each Force, with the boxes of drain to expect."""
    plans = []
    for pick in casting.known(own).values():
        spell: Spell = own.settings.row(pick)
        if not spell.harms or spell.on_things or spell.range is not Range.SIGHT or pick.option == EXCLUSIVE:
            continue
        for force in range(1, min(pick.level, safe) + 1):
            net = (force + pool // 2) / 2 - USUAL_RESISTANCE * float(chance_per_die(force))
            dealt = health.boxes(min(health.DEADLY, spell.damage.step + int(net) // 2)) * min(
                1, max(0, net / 2)
            )
            resisted = (own.values["willpower"] + pool - pool // 2) * chance_per_die(force // 2 + spell.drain)
            cost = health.boxes(max(0, spell.drain_level.step - int(resisted) // 2))
            plans.append((dealt * (catch if spell.spreads else 1) - DRAIN_WEIGHT * cost, pick, force, cost))
    return sorted((each for each in plans if each[0] > 0), key=lambda each: -each[0])


def _cast(world: World, caster: Character, foes: Sequence[Character], ground: Ground) -> Move | None:
    """Half the Magic Pool goes on the casting, and the rest on its drain."""
    if not casting.can_cast(world, caster) or any(
        each.details.get(EXCLUSIVE) for each in sustaining.held(caster)
    ):
        return None
    free, catch = talent.free_pool(world, caster), min(len(foes), ground.per_blast)
    covers = world.settings.situations_of["cover"]
    cover = [situations.part(world.settings, ground.cover)] if ground.cover in covers else []
    for _promise, pick, force, cost in _plans(
        stats.of(world, caster), casting.safe_force(world, caster), free, catch
    ):
        spell = world.settings.row(pick)
        targets = [foe.id for foe in foes if can_affect(caster, spell, foe)][: catch if spell.spreads else 1]
        area = None
        if world.map and spell.spreads:
            area = paying(
                world, caster, [world.characters[key] for key in targets], talent.rating(world, caster)
            )
            targets = [each.id for each in area.holds(world, exposed(world, caster, spell))] if area else []
        elif line := targets and positions.between(world, caster, world.characters[targets[0]]):
            cover = [situations.part(world.settings, situations.cover_on(world.settings, line))]
        bearable = cost + 1 < health.boxes_left(caster.monitor, stun=True)
        if targets and bearable and casting.is_equipped(world, caster, pick):
            pool = min(free // 2, casting.most_pool(world, caster, spell, force))
            return casting.cast.by(caster, Casting(pick, force, targets, pool, free - pool, cover, area=area))
    return None
