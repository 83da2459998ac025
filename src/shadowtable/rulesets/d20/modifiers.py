"""Which traits and effects bear on a number, and how they add up."""

from collections.abc import Iterable, Iterator, Sequence
from functools import wraps
from typing import Any, cast

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import Derive, replace
from shadowtable.rulesets.d20.rows import Condition
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.traits import traits
from shadowtable.rulesets.d20.vocabulary import BONUS_TYPES, DISADVANTAGE, DODGING, PRONE, UNCONSCIOUS

Source = tuple[Effect, Modifier]
_TIRED = {"check": 1, "attack": 3, "save": 3}  # The level of exhaustion from which each has disadvantage.


def lasting(derive: Derive) -> Derive:
    """As `frozen.remembered`, for what HP, ammunition and Karma have no bearing on.

    While nothing affects the character, the result is kept with their traits, and so outlasts every wound.
    """

    @wraps(derive)
    def recall(world: World, who: Character, *rest: object) -> Any:
        affected = who.effects or who.exhaustion or who.dying
        kept = who.derived if affected else traits(world.settings, who.build, who.stowed).derived
        key = derive, world.settings, rest
        if key not in kept:
            kept[key] = derive(world, who, *rest)
        return kept[key]

    return cast(Derive, recall)


@lasting
def effects(world: World, who: Character) -> Sequence[Effect]:
    """Those that were set, and those that follow from their state."""
    found = who.effects
    if who.dying:
        rows = world.settings.conditions
        down = replace(rows[UNCONSCIOUS].effect(), name=who.dying.word), rows[PRONE].effect()
        found = (*found, *(each for each in down if not who.effect(each.key)))
    if who.exhaustion:
        tired = tuple(Modifier(on, 1, DISADVANTAGE) for on, level in _TIRED.items() if who.exhaustion >= level)
        found = (*found, Effect("exhaustion", "Exhaustion", tired))
    if who.effect(DODGING) and any(row.incapacitates or row.stops_movement for row in _rows(world, found)):
        return [effect for effect in found if effect.key != DODGING]
    return found


@lasting
def conditions(world: World, who: Character) -> Sequence[Condition]:
    return list(_rows(world, effects(world, who)))


def _rows(world: World, found: Iterable[Effect]) -> Iterator[Condition]:
    rows = world.settings.every_condition
    return (rows[effect.key] for effect in found if effect.key in rows)


def sources(world: World, who: Character, tags: Sequence[str], more: Iterable[Effect] = ()) -> list[Source]:
    """Every modifier that bears on something with these tags."""
    own = traits(world.settings, who.build, who.stowed).modifiers
    found = [source for tag in tags for source in own.get(tag, ())]
    found += [
        (effect, each)
        for effect in (*effects(world, who), *more)
        for each in effect.modifiers
        if each.on in tags
    ]
    return [source for source in found if not source[1].when or source[1].when in tags]


def bonuses(found: Iterable[Source]) -> list[Part]:
    """Only the highest bonus of each type counts. Untyped ones and penalties all do."""
    parts: list[Part] = []
    best: dict[str, int] = {}
    for effect, modifier in found:
        kind = modifier.channel
        if kind and kind not in BONUS_TYPES:
            continue
        amount = modifier.by * (effect.level if modifier.per_level else 1)
        parts.append(Part(f"{effect.name}, {kind}" if kind else effect.name, amount, secret=effect.secret))
        if kind and amount > 0:
            rival, newest = best.setdefault(kind, len(parts) - 1), len(parts) - 1
            if rival != newest:
                best[kind], loser = (newest, rival) if amount > parts[rival].amount else (rival, newest)
                parts[loser] = replace(parts[loser], ignored="does not stack")
    return parts


def reasons(found: Iterable[Source], channel: str) -> tuple[Part, ...]:
    """The effects that give advantage, resistance or the like."""
    giving = {effect.name: effect.secret for effect, modifier in found if modifier.channel == channel}
    return tuple(Part(name, 1, secret=secret) for name, secret in giving.items())
