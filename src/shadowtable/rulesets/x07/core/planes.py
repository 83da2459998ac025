"""Which plane a character is on, and whom they meet there."""

from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.state import Character, World

PERCEIVING = "perceiving"
TOXIC = "toxic"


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
