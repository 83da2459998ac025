"""Who can work magic, and on which plane they are."""

from decimal import Decimal

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.stats import kept
from shadowtable.engine.system.astral import apart
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.building.rules import essence as essence_left
from shadowtable.rulesets.sr6.magic import rules
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats

MAGIC = "Magic"  # The menu.
PERCEIVING, PROJECTING, MANIFESTING = "perceiving", "projecting", "manifesting"
ASTRAL_FORM, MATERIALIZED, FADED = "astral-form", "materialized", "faded"


def magic(world: World, who: Character) -> int:
    return stats.value(world, who, "magic") if who.build.talent.attribute == "magic" else 0


def is_spirit(who: Character) -> bool:
    return bool(who.build.force) and who.build.talent.casts


def is_magician(world: World, who: Character) -> bool:
    return who.build.talent.casts and not who.build.force and magic(world, who) > 0


def is_trained(world: World, who: Character, skill: str) -> bool:
    return is_magician(world, who) and bool(who.build.skills.get(skill))


def can_perceive(world: World, who: Character) -> bool:
    if who.build.talent.has_powers:
        return any(each.key == "astral-perception" for each in powers(world, who))
    return is_magician(world, who)


def can_project(world: World, who: Character) -> bool:
    return who.build.talent in (Talent.MAGICIAN, Talent.ASPECTED) and is_magician(world, who)


def is_astral(who: Character) -> bool:
    """Wholly there, with no body to act through."""
    return bool(who.effect(PROJECTING) or who.effect(ASTRAL_FORM))


def sees_astrally(who: Character) -> bool:
    return is_astral(who) or bool(who.effect(PERCEIVING) or who.effect(MATERIALIZED))


def is_lifeless(who: Character) -> bool:
    return who.build.machine or (bool(who.build.force) and not is_spirit(who))


def reaches(caster: Character, target: Character, *, mana: bool) -> bool:
    """Whether they share a plane on which such magic works."""
    if mana and is_lifeless(target):
        return False
    astrally = mana and sees_astrally(caster) and sees_astrally(target) and not apart(caster, target)
    return astrally or (target.tangible and not is_astral(caster))


def essence(world: World, who: Character) -> Decimal:
    if who.build.force:
        return Decimal(who.build.force)
    faded = who.effect(FADED)
    return essence_left(world.settings, who.build) - (faded.level if faded else 0)


def health_net(world: World, patient: Character, hits: int) -> int:
    return max(0, hits - rules.health_threshold(essence(world, patient)))


def powers(world: World, who: Character) -> tuple[Pick, ...]:
    """The adept powers that work now, with those in active qi foci."""
    return _powers(stats.of(world, who)) if who.build.talent.has_powers else ()


@kept
def _powers(own: Stats) -> tuple[Pick, ...]:
    return tuple(own.empowered.picked("powers")) if own.ratings["magic"] > 0 else ()
