"""How the modifiers that bear on a number add up."""

from collections.abc import Iterable

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.d20.vocabulary import BONUS_TYPES

Source = tuple[Effect, Modifier]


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
