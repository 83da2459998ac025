"""What follows from a build alone."""

from decimal import Decimal
from math import ceil

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Priority
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

ESSENCE = 6
USUAL_MAXIMUM = 6


def passives(settings: Settings, build: Build) -> tuple[Effect, ...]:
    """The effects of metatype, ware, powers and qualities."""
    bonuses = tuple(Modifier(name, amount) for name, amount in build.bonuses.items())
    lost = ceil(spent_on(settings, build, "ware"))
    effects = [
        settings.metatypes[build.metatype].effect(),
        *(settings.row(pick).effect(pick.level) for pick in build.picks),
        Effect("bonuses", "Augmented", bonuses),
    ]
    if lost and build.talent.attribute:
        effects.append(Effect("essence", "Essence lost", (Modifier(build.talent.attribute, -lost),)))
    return tuple(effect for effect in effects if effect.modifiers)


def spent_on(settings: Settings, build: Build, table: str) -> Decimal:
    """Essence for "ware", power points for "powers"."""
    return sum((settings.row(pick).cost * pick.level * pick.count for pick in build.picked(table)), Decimal(0))


def priority(settings: Settings, build: Build, column: str) -> Priority:
    return settings.priorities[build.priorities.get(column, "e")]


def starting_magic(settings: Settings, build: Build) -> int:
    given = priority(settings, build, "magic").magic if build.talent.attribute else 0
    return given + (given > 0 and build.talent is Talent.ASPECTED)


def natural(settings: Settings, build: Build, name: str) -> int:
    if name in ("magic", "resonance"):
        has_it = name == build.talent.attribute
        return max(build.attributes.get(name, 0), starting_magic(settings, build)) if has_it else 0
    return build.attributes.get(name, 1) if name in ATTRIBUTES else build.skills.get(name, 0)


def maximum(settings: Settings, build: Build, name: str) -> int:
    exceptional = Pick("qualities", "exceptional-attribute", option=name) in build.picks
    return settings.metatypes[build.metatype].maximums.get(name, USUAL_MAXIMUM) + exceptional
