"""What follows from a build alone, worked out once for each."""

from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from math import ceil
from typing import Any, TypeVar, cast

from shadowtable.engine.content import Pick
from shadowtable.engine.effects import Effect, Modifier
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.rows import Priority
from shadowtable.rulesets.sr6.rules import Rules
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

ESSENCE = 6
USUAL_MAXIMUM = 6

Derive = TypeVar("Derive", bound=Callable[..., Any])


def by_build(derive: Derive) -> Derive:
    """Like `remembered`, for what reads only the build and its stats. It outlasts wounds and statuses."""

    @wraps(derive)
    def recall(world: World, character: Character, *rest: object) -> Any:
        known = character.derived if character.altered else character.build.derived
        key = derive, world.rules, rest
        try:
            return known[key]
        except KeyError:
            found = known[key] = derive(world, character, *rest)
            return found

    return cast(Derive, recall)


def passives(rules: Rules, build: Build) -> tuple[Effect, ...]:
    """The effects of metatype, ware, powers and qualities."""
    if rules not in build.derived:
        build.derived[rules] = _effects(rules, build)
    effects: tuple[Effect, ...] = build.derived[rules]
    return effects


def _effects(rules: Rules, build: Build) -> tuple[Effect, ...]:
    bonuses = tuple(Modifier(name, amount) for name, amount in build.bonuses.items())
    lost = ceil(spent_on(rules, build, "ware"))
    effects = [
        rules.metatypes[build.metatype].effect(),
        *(rules.row(pick).effect(pick.level) for pick in build.picks),
        Effect("bonuses", "Augmented", bonuses),
    ]
    if lost and build.talent.attribute:
        effects.append(Effect("essence", "Essence lost", (Modifier(build.talent.attribute, -lost),)))
    return tuple(effect for effect in effects if effect.modifiers)


def spent_on(rules: Rules, build: Build, table: str) -> Decimal:
    """Essence for "ware", power points for "powers"."""
    return sum((rules.row(pick).cost * pick.level * pick.count for pick in build.picked(table)), Decimal(0))


def priority(rules: Rules, build: Build, column: str) -> Priority:
    return rules.priorities[build.priorities.get(column, "e")]


def starting_magic(rules: Rules, build: Build) -> int:
    given = priority(rules, build, "magic").magic if build.talent.attribute else 0
    return given + (given > 0 and build.talent is Talent.ASPECTED)


def natural(rules: Rules, build: Build, name: str) -> int:
    if name in ("magic", "resonance"):
        has_it = name == build.talent.attribute
        return max(build.attributes.get(name, 0), starting_magic(rules, build)) if has_it else 0
    return build.attributes.get(name, 1) if name in ATTRIBUTES else build.skills.get(name, 0)


def maximum(rules: Rules, build: Build, name: str) -> int:
    exceptional = Pick("qualities", "exceptional-attribute", option=name) in build.picks
    return rules.metatypes[build.metatype].maximums.get(name, USUAL_MAXIMUM) + exceptional
