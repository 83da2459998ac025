"""The figures of magic that need no table to work out."""

from decimal import Decimal

from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.tables import Damage

AMP_DRAIN, RADIUS_STEP, HEALTH_THRESHOLD = 2, 2, 5
ASTRAL_PACE, ASTRAL_RUSH = 100, 5000  # Metres in a round.


def half(rating: int) -> int:
    return (rating + 1) // 2


def strain(drain: int, hits: int, rating: int) -> tuple[int, Damage]:
    """Drain or Fading. It is Physical if what is left of it is above Magic or Resonance."""
    boxes = max(0, drain - hits)
    return boxes, Damage.PHYSICAL if boxes > rating else Damage.STUN


def health_threshold(essence: Decimal) -> int:
    """Whole Essence gives a free hit."""
    return HEALTH_THRESHOLD - int(essence)


def after_dawn_and_dusk(settings: Settings, clock: int) -> int:
    """How long it is until both a sunrise and a sunset have passed."""
    return max((hour * HOUR - clock) % DAY or DAY for hour in (settings.sunrise, settings.sunset))
