"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import field

from shadowtable.engine.model.frozen import state


@state
class Rig:
    """Of one character."""

    jumped_into: str = ""
    dents: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # See `fleet.garage`.
    fleeing: bool = False  # In a chase.
    behind: int = 0  # The stretches by which they trail those who flee, if they are in pursuit.
    # The rest are a drone's own.
    model: str = ""
    rigger: str = ""  # Whose rig it is slaved to.
    keeper: str = ""  # Whose garage it came from.
    off: bool = False
    free: bool = False  # Any rigger can slave it.
