"""The arithmetic of Force and drain."""

from fractions import Fraction
from math import ceil
from typing import NamedTuple

from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.rulesets.x07.building.rules import round_half_down
from shadowtable.rulesets.x07.combat.rules import Hit, Outcome, struck
from shadowtable.rulesets.x07.core.rules import Check, resisted
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.settings import Play, Settings


class Drain(NamedTuple):
    stun: int
    physical: int

    def __str__(self) -> str:
        boxes = [f"{amount} {kind}" for kind, amount in zip(self._fields, self, strict=True) if amount]
        return " and ".join(boxes) or "none"


def whole_essence(settings: Settings, lost: Fraction) -> int:
    """Essence as it counts for magic. A loss of up to 0.5 is free."""
    return max(0, settings.essence - (ceil(lost) if settings.essence_rounds_down else round_half_down(lost)))


def base_drain(force: int, modifier: int = 0, targets: int = 1) -> int:
    """Before any hits are spent on it."""
    return force // 2 + modifier + max(0, targets - 1)


def spell_drain(spell: Spell, force: int, targets: int = 1) -> int:
    return base_drain(force, spell.drain, 1 if spell.area else targets)


def drain(settings: Settings, base: int, spent: int, essence: int) -> Drain:
    boxes = max(settings.least_drain, base - spent)
    if boxes > essence and settings.all_drain_physical:
        return Drain(0, boxes)
    return Drain(min(boxes, essence), max(0, boxes - essence))


def spell_damage(spell: Spell, force: int, hits: int) -> int:
    return (force if spell.area else force // 2) + hits + spell.power


def strike(play: Play, spell: Spell, force: int, casting: Check, defence: Check, soak: Check | None) -> Hit:
    """A combat spell on one target, with no hit spent on the drain. Only an area spell is soaked."""
    hits = min(force, play.run(resisted, casting, defence))
    if hits <= 0:
        return Hit(Outcome.GRAZE if hits == 0 else Outcome.MISS)
    damage = spell_damage(spell, force, hits)
    return struck(play, damage, soak, hits) if soak else Hit(Outcome.HIT, damage, hits, damage)


def half_up(amount: int) -> int:
    return (amount + 1) // 2


def next_twilight(settings: Settings, clock: int) -> int:
    """The next sunrise or sunset, on the game clock."""
    return clock + min((hour * HOUR - clock - 1) % DAY + 1 for hour in (settings.sunrise, settings.sunset))
