"""What follows from a vehicle's size."""

from shadowtable.dice.sums import Total, total
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.d20.build import Size
from shadowtable.rulesets.d20.core.rules import modifier

# By steps above Medium.
_PENALTIES = (0, -1, -2, -4, -6, -8, -10)
_THRESHOLDS = (5, 10, 15, 20, 30, 40, 50, 60, 75, 100)


def size_penalty(size: Size) -> int:
    """To AC, initiative and control checks."""
    return _PENALTIES[min(max(0, size.steps), len(_PENALTIES) - 1)]


def threshold(strength: int, size: Size) -> Explained:
    base = Explained("Wound threshold", (Part("Base", 10), Part("Strength", modifier(strength))))
    return base.plus(size.capitalize(), _THRESHOLDS[size.steps] if size.steps >= 0 else 0)


def collision(size: Size, more: int = 0) -> Total:
    return total(max(1, 2 + 2 * size.steps) + more, 6)
