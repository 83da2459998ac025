"""What follows from a build alone."""

from dataclasses import replace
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
WHILE_IN_USE = ("powers", "spells", "programs")  # Owning one of these is not enough for its modifiers.


def passives(settings: Settings, build: Build) -> tuple[Effect, ...]:
    """The effects of metatype, ware, powers and qualities."""
    bonuses = tuple(Modifier(name, amount) for name, amount in build.bonuses.items())
    lost = ceil(spent_on(settings, build, "ware"))
    effects = [
        settings.metatypes[build.metatype].effect(),
        *(settings.row(pick).effect(pick.level) for pick in build.picks if pick.table not in WHILE_IN_USE),
        *(power_effect(settings, build, pick) for pick in build.picked("powers")),
        Effect("bonuses", "Augmented", bonuses),
    ]
    if lost and build.talent.attribute:
        effects.append(Effect("essence", "Essence lost", (Modifier(build.talent.attribute, -lost),)))
    return tuple(effect for effect in effects if effect.modifiers)


def power_effect(settings: Settings, build: Build, power: Pick) -> Effect:
    """One that raises a rating of the adept's choice does so by at most half of it."""
    row = settings.row(power)
    effect: Effect = row.effect(power.level)
    if not (row.raises_choice and power.option in row.choices):
        return effect
    gain = min(power.level, (natural(settings, build, power.option) + 1) // 2)
    return replace(effect, modifiers=(*effect.modifiers, Modifier(power.option, gain)))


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
