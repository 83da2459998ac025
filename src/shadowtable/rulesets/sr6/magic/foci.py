"""Foci: which are bonded and active, and what they add."""

from collections.abc import Iterator
from decimal import Decimal

from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.combat.outfit import UNARMED
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.stats import Stats
from shadowtable.rulesets.sr6.tables import Damage, Weapon

BONDED = "bonded"  # As the grade of its pick.
FORCE_A_POINT, FORCE_A_MAGIC = 4, 5


def key_of(focus: Pick) -> str:
    """That of the effect which it is while active."""
    return f"focus:{focus.key}:{focus.option}"


def bonded(build: Build) -> list[Pick]:
    return [each for each in build.picked("foci") if each.grade == BONDED]


def karma(settings: Settings, focus: Pick) -> int:
    return int(settings.row(focus).karma * focus.level)


def faults(settings: Settings, build: Build, magic: int) -> Iterator[str]:
    held = bonded(build)
    if len(held) > magic:
        yield Excess(f"Magic {magic} bonds no more foci than that.", "foci", len(held) - magic)
    if (over := sum(each.level for each in held) - FORCE_A_MAGIC * magic) > 0:
        yield Excess(f"Bonded foci come to at most Force {FORCE_A_MAGIC * magic}.", "force of foci", over)
    for each in held:
        if each.level > magic:
            yield Excess(
                f"{settings.row(each).name} {each.level} has a Force above Magic.",
                f"focus {each.key}",
                each.level - magic,
            )


@kept
def active(own: Stats, use: str) -> list[Pick]:
    lit = {each.key for each in own.effects}
    return [each for each in bonded(own.build) if key_of(each) in lit and own.settings.row(each).use == use]


def aiding(world: World, pool: Pool, use: str = "power", attuned_to: str = "") -> Pool:
    """For a pool with Magic in it. Only the strongest focus that fits counts."""
    own = stats.of(world, pool.who)
    if not own.effects:
        return pool
    fitting = [*active(own, "power"), *(each for each in active(own, use) if each.option == attuned_to)]
    best = max(fitting, key=lambda each: each.level, default=None)
    return pool.plus(world.settings.row(best).name, best.level) if best else pool


def qi_power(settings: Settings, focus: Pick) -> Pick | None:
    """At the highest level that its Force pays for."""
    key, _, choice = focus.option.partition(":")
    row = settings.powers.get(key)
    if row is None:
        return None
    level = min(row.levels, int(Decimal(focus.level) / FORCE_A_POINT / row.cost)) if row.cost else 1
    return Pick("powers", key, level, choice) if level else None


def weapon_force(world: World, who: Character, weapon: Weapon) -> int:
    """That of the active focus which it is, if it is one."""
    return max(
        (each.level for each in active(stats.of(world, who), "weapon") if each.option == weapon.key), default=0
    )


def enchanted(world: World, who: Character, weapon: Weapon, harm: Harm) -> Harm:
    """By a weapon focus, or by Killing Hands."""
    if weapon.key == UNARMED and who.effect("power:killing-hands"):
        return harm._replace(kind=Damage.PHYSICAL, magical=True)
    return harm._replace(magical=True) if weapon.melee and weapon_force(world, who, weapon) else harm
