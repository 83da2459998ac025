"""The dice, damage and Attack Rating of a spell."""

from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import pools
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic.tables import Spell
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTACK


def spell_harm(world: World, caster: Character, spell: Spell) -> Harm:
    return Harm((stats.value(world, caster, "magic") + 1) // 2, spell.kind, spell.element)


def casting_pool(world: World, caster: Character, *tags: str) -> Pool:
    return pools.skill(world, caster, "sorcery", (ATTACK, *tags), field="Spellcasting")


def spell_rating(world: World, caster: Character) -> int:
    return stats.value(world, caster, "magic") + stats.value(world, caster, caster.build.tradition)


def drain_pool(world: World, caster: Character) -> Pool:
    return pools.attributes(world, caster, "Drain", ("willpower", caster.build.tradition))
