"""The dice and the ratings of magic."""

from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import pools
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic import foci, rules, talent
from shadowtable.rulesets.sr6.magic.tables import Procedure, Spell
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SPELLS

BARRIER = "Mana barrier"


def spell_harm(world: World, caster: Character, spell: Spell, amp: int = 0) -> Harm:
    base = rules.half(stats.value(world, caster, "magic")) if spell.procedure is Procedure.INDIRECT else 0
    return Harm(base + amp, spell.kind, spell.element, magical=True)


def casting_pool(world: World, caster: Character, spell: Spell, *tags: str) -> Pool:
    pool = pools.skill(world, caster, "sorcery", (*[ATTACK] * spell.harms, *tags), field="Spellcasting")
    return foci.aiding(world, pool, "spellcasting", spell.category)


def tradition(world: World, who: Character) -> int:
    """A spirit has its Force instead."""
    return who.build.force or stats.value(world, who, who.build.tradition)


def attack_rating(world: World, who: Character) -> int:
    return stats.value(world, who, "magic") + tradition(world, who)


def resistance(world: World, target: Character, caster: Character, *names: str, barrier: int = 0) -> Pool:
    if target.machine:
        pilot = Part("Pilot", stats.of(world, target).vehicle.pilot)
        pool = Pool(target, "Resist the spell", Explained("Dice", (pilot,)), frozenset({SPELLS}))
    else:
        pool = pools.attributes(
            world, target, "Resist the spell", names, (SPELLS, *pools.fears(target, caster))
        )
    return pool.plus(BARRIER, barrier)


def astral_rating(world: World, who: Character) -> Explained:
    own = stats.of(world, who)
    armor = parts_from((*own.passives, *own.effects), ("astral_armor",))
    return Explained("Astral Defense Rating", (*own.parts("intuition"), *armor))


def rating_against(world: World, target: Character, spell: Spell) -> int:
    if spell.mana and talent.is_astral(target):
        return astral_rating(world, target).value
    warded = stats.added(stats.of(world, target), "mana_armor") if spell.mana else 0
    return stats.defense_rating(world, target).value + warded
