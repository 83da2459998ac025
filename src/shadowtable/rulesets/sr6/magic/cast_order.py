"""The order to cast a spell, and what follows from it before any dice."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.world import Values
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming
from shadowtable.rulesets.sr6.combat.aiming import Circumstances
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.combat.duels import Duel
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.magic import barriers, rules, talent
from shadowtable.rulesets.sr6.magic.pools import (
    BARRIER,
    attack_rating,
    casting_pool,
    rating_against,
    resistance,
    spell_harm,
)
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Range
from shadowtable.rulesets.sr6.vocabulary import SPELLS


class Casting(NamedTuple):
    spell: Spell
    target: Character | None = None  # With the Cover that counts.
    band: Range = Range.NEAR
    also: Sequence[Character] = ()  # In its area.
    amp: int = 0
    widened: int = 0  # Steps of radius that were bought.
    choice: str = ""  # An attribute, a damage type or a kind of wall.
    most: int = 0  # The net hits that a metered spell may use.
    thing: int = 0  # The dice with which an object resists.
    toxin: int = 0  # The Power that an Antidote meets.
    bearer: Character | None = None  # Of a Detection spell's sense.
    barrier: int = 0  # The Force of a mana barrier that the table does not know of.
    circumstances: Circumstances = Circumstances()
    spend: Spend = rolling.NO_EDGE
    ground: Values | None = None  # See `aiming.picked`.
    area: Area | None = None  # On a map.

    @property
    def targets(self) -> list[Character]:
        return [self.target, *self.also] if self.target else []

    @property
    def title(self) -> str:
        return self.spell.name + f" ({self.choice.capitalize()})" * bool(self.choice)

    @property
    def radius(self) -> int:
        return rules.RADIUS_STEP * (self.widened + self.spell.area)

    @property
    def drain(self) -> int:
        return self.spell.drain + rules.AMP_DRAIN * self.amp + self.widened


def pool_of(world: World, caster: Character, order: Casting) -> Pool:
    """Before Edge."""
    senses, _guard, modifiers = order.circumstances
    fears = [tag for each in order.targets for tag in pools.fears(caster, each)]
    tags = (*(() if order.spell.touch else senses), order.band.circumstance, *fears)
    return modifiers.on(casting_pool(world, caster, order.spell, *tags))


def blow_at(scene: Scene, order: Casting, target: Character) -> Blow:
    world, caster, spell = scene.world, scene.actor, order.spell
    if spell.procedure is Procedure.DIRECT or target.machine:
        defense = resistance(world, target, caster, "willpower", "intuition")
    else:
        tags = (SPELLS, *order.circumstances.guard, *pools.fears(target, caster))
        defense = pools.defense(world, target, order.band, tags, "willpower")
    harm = spell_harm(world, caster, spell, order.amp)
    return Blow(
        order.spend.on(scene, pool_of(world, caster, order)),
        attack_rating(world, caster),
        defense.plus(BARRIER, barrier_before(caster, order, target)),
        rating_against(world, target, spell),
        harm if spell.procedure is Procedure.DIRECT else harm.through(barriers.between(caster, target)),
        spend=order.spend,
    )


def barrier_before(caster: Character, order: Casting, target: Character) -> int:
    return max(order.barrier, barriers.between(caster, target, barriers.MANA))


def past_the_barrier(scene: Scene, order: Casting, hits: int) -> int:
    """The hits that are left. A spell that someone resists gives them dice instead."""
    if not hits or (order.target and order.spell.resisted_by):
        return hits
    force = barrier_before(scene.actor, order, order.target or order.bearer or scene.actor)
    return max(0, hits - opposition.by_the_world(scene, BARRIER, Part("Twice its Force", 2 * force)))


def fails(scene: Scene, order: Casting) -> None:
    scene.say(f"{order.title} comes to nothing.", verdict="Spell fails")


def exposed(scene: Scene, spell: Spell) -> list[Character]:
    """The others whom it can reach, standing foes first."""
    others = aiming.targets(scene, bodiless=True)
    return [each for each in others if talent.reaches(scene.actor, each, mana=spell.mana)]


def is_mapped(scene: Scene) -> bool:
    """An astral caster is not held by a map."""
    return bool(positions.place_of(scene.world, scene.actor)) and not talent.is_astral(scene.actor)


def strike(spell: Spell, blow: Blow) -> Blow | Duel:
    return Duel(blow) if spell.procedure is Procedure.DIRECT else blow


def castable(world: World, caster: Character) -> list[Spell]:
    """Physical spells do not work on the astral."""
    own = stats.of(world, caster)
    known = own.built.spells if own.casts else []
    return [each for each in known if each.mana] if talent.is_astral(caster) else known
