"""What recovery, addiction and rent store."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Health:
    rested: int = 0  # Time towards healing the next physical box.
    slept: int = 0  # And the next stun box.
    addictions: Mapping[str, int] = field(default_factory=dict)  # Boxes, by drug.


@dataclass(frozen=True)
class Home:
    """The team's safehouse."""

    lifestyle: str = "squatter"
    unpaid: int = 0  # Time since the rent was last due.
