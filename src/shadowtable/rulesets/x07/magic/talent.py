"""What a character can do with magic, and on which plane they are."""

from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.building.rules import essence_lost
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.magic import rules
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats

MAGIC = "Magic"
PERCEIVING = "perceiving"
TOXIC = "toxic"


def is_magician(character: Character) -> bool:
    return character.build.is_magician


def is_shaman(character: Character) -> bool:
    return bool(character.build.picked("totems"))


def can_work_magic(world: World, character: Character) -> bool:
    return is_magician(character) and most_force(world, character) > 0


def can_cast(world: World, character: Character) -> bool:
    return can_work_magic(world, character) and bool(character.build.picked("spells"))


def spells(world: World, character: Character) -> list[Spell]:
    return [world.settings.row(pick) for pick in character.build.picked("spells")]


def grade(character: Character) -> int:
    return character.build.initiations.get("magician", 0)


def metamagic(character: Character, key: str) -> int:
    """Their grade, if they have learnt it."""
    return grade(character) if character.build.has("metamagics", key) else 0


def essence(world: World, character: Character) -> int:
    return whole_essence(stats.of(world, character))


@kept
def whole_essence(stats: Stats) -> int:
    return rules.whole_essence(stats.settings, essence_lost(stats.settings, stats.build))


def most_force(world: World, character: Character) -> int:
    return essence(world, character) + grade(character)


def has_aura(character: Character) -> bool:
    return character.kind.living or character.kind is Kind.SPIRIT


def toxicity(spirit: Character) -> int:
    """How much harder all Talking to it is."""
    toxic = spirit.effect(TOXIC)
    return toxic.level if toxic else 0


def born_dual(character: Character) -> bool:
    return character.kind is Kind.SPIRIT or character.build.has("traits", "dual-natured") is not None


def is_astral(character: Character) -> bool:
    """On the astral plane alone."""
    return character.effect(ASTRAL) is not None


def sees_astrally(character: Character) -> bool:
    """Whoever sees the astral plane is present on it too."""
    return is_astral(character) or character.effect(PERCEIVING) is not None or born_dual(character)


def reaches(world: World, caster: Character, target: Character) -> bool:
    """Whether they share a plane. Someone who projects leaves a body on the physical one."""
    if is_astral(caster) or (world.settings.perceiving_limits_spells and caster.effect(PERCEIVING)):
        return sees_astrally(target)
    return target.kind.living or sees_astrally(caster) or not is_astral(target)


def meet(one: Character, other: Character) -> bool:
    """Whether their minds are on the same plane, so that they can talk."""
    return not (is_astral(one) or is_astral(other)) or (sees_astrally(one) and sees_astrally(other))


def unseen(world: World, attacker: Character, target: Character) -> int:
    """How much harder Invisibility makes it to aim at them. Astral sight is not fooled."""
    if not target.effects or sees_astrally(attacker):
        return 0
    return min(stats.value(world, target, "invisibility"), world.settings.most_unseen)
