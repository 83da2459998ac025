"""HP, wounds and falls, as plain numbers."""

from typing import NamedTuple

from shadowtable.rulesets.minced.core.rules import Check, successes
from shadowtable.rulesets.minced.settings import Play, Settings

MINOR, CRITICAL = 3, 5


class Guard(NamedTuple):
    """What stands between a character and one kind of damage."""

    body: int
    reduction: int = 0

    @property
    def threshold(self) -> int:
        return self.body + self.reduction


class Loss(NamedTuple):
    hp_lost: int
    wound: int


def hit_points(settings: Settings, body: int) -> int:
    return settings.hp_per_body * body + settings.base_hp


def damage_resistance(body: int) -> int:
    return max(0, (body - 1) // 2)


def loss(settings: Settings, raw: int, guard: Guard) -> Loss:
    hp_lost = max(0, raw - guard.reduction)
    return Loss(hp_lost, max(0, (hp_lost if settings.wounds_after_armor else raw) - guard.threshold))


def injury(wound: int) -> str:
    return "critical injury" if wound >= CRITICAL else "minor injury" if wound >= MINOR else ""


def fall(play: Play, feet: int, body: int, freefall: Check) -> int:
    """The raw physical damage."""
    settings = play.settings
    if feet <= settings.safe_fall:
        return 0
    counted = feet if settings.whole_fall_counts else feet - settings.safe_fall
    return max(0, counted - body * successes(play, "freefall", freefall))
