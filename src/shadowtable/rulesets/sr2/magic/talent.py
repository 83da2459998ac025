"""A magician's rating, tradition and pools, and the tests that they make."""

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.core import pools, reserves, skills
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.magic import foci
from shadowtable.rulesets.sr2.magic.tables import Serves, Totem
from shadowtable.rulesets.sr2.state import Character, World
from shadowtable.rulesets.sr2.stats import Stats

MAGIC = "Magic"
MAGIC_POOL, SPELL_DEFENCE, ASTRAL_POOL = "Magic Pool", "Spell defence", "Astral Pool"
PERCEPTION = "Astral perception"
SUNRISE, SUNSET = 6 * HOUR, 18 * HOUR


@kept
def _rating(own: Stats) -> int:
    return own.build.spirit.level if own.build.spirit else stats.magic(own.settings, own.build)


def rating(world: World, who: Character) -> int:
    """Their Magic as it is now, or a spirit's Force."""
    return max(0, _rating(stats.of(world, who)) - (0 if who.build.spirit else who.talent.sapped))


def is_magician(world: World, who: Character) -> bool:
    return who.build.magic is Magic.MAGICIAN and rating(world, who) > 0


def totem(who: Character) -> Pick | None:
    """A magician with one is a shaman, and without one a mage."""
    return next(iter(who.build.picked("totems")), None)


def is_night(world: World) -> bool:
    return not SUNRISE <= world.wall_clock % DAY < SUNSET


def until_twilight(world: World) -> int:
    return (SUNRISE - world.wall_clock - 1) % (SUNSET - SUNRISE) + 1


def favour(world: World, who: Character, subject: str) -> Part:
    """The totem's dice for a category of spell, or for a kind of spirit."""
    if not (pick := totem(who)):
        return Part("Totem", 0)
    row: Totem = world.settings.row(pick)
    spirits = (pick.option,) if row.one_spirit else row.spirits
    favoured = subject in (*row.favours, *spirits) or (row.nocturnal and is_night(world))
    return Part(row.name, world.settings.totem_dice * favoured - (subject in row.hinders))


def flat(name: str, dice: int) -> Route:
    """Dice that are no skill's, and so fumble only on all ones."""
    return Route(skills.GENERAL, name, Rating(dice))


def test(world: World, who: Character, title: str, route: Route, target: Part, *tags: str, topic: str) -> Pool:
    """A magical task, which looking into astral space makes no harder."""
    pool = pools.pool_for(world, who, title, route, target, "magic", *tags, topic=topic)
    pool = pool._replace(target=tuple(part for part in pool.target if part.label != PERCEPTION))
    pick = totem(who)
    dazzled = pick and world.settings.row(pick).nocturnal and not is_night(world)
    return pool.harder("Daylight", 2) if dazzled else pool


def unaimed(world: World, who: Character, title: str, route: Route, topic: str) -> Pool:
    """Without the target number, which each target sets."""
    pool = test(world, who, title, route, Part("", 0), topic=topic)
    return pool._replace(target=pool.target[1:])


@kept
def magic_pool(own: Stats) -> int:
    sorcery = skills.general(own, "sorcery") if own.build.magic is Magic.MAGICIAN else 0
    return sorcery and sorcery + foci.rating(own, Serves.POWER) + own.values["magic_pool"]


def pool_left(world: World, who: Character) -> int:
    """With the dice that are set aside for spell defence."""
    if stats.is_out(who) or not is_magician(world, who):
        return 0
    spent = reserves.drawn(world, who, MAGIC_POOL) + reserves.drawn(world, who, SPELL_DEFENCE)
    return max(0, magic_pool(stats.of(world, who)) - spent)


def defence_left(world: World, who: Character) -> int:
    set_aside = who.talent.guard_dice - reserves.drawn(world, who, SPELL_DEFENCE)
    return min(set_aside, pool_left(world, who)) if set_aside > 0 else 0


def free_pool(world: World, who: Character) -> int:
    return pool_left(world, who) - defence_left(world, who)


def astral_pool(own: Stats) -> int:
    mental = sum(own.values[name] for name in ("intelligence", "willpower", "charisma"))
    return 0 if own.build.magic is Magic.MUNDANE else mental // 2


def astral_left(world: World, who: Character) -> int:
    return max(0, astral_pool(stats.of(world, who)) - reserves.drawn(world, who, ASTRAL_POOL))
