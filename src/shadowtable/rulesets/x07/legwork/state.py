"""What this chapter stores."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from shadowtable.engine.model.frozen import state


@dataclass(frozen=True)
class Threat:
    """An intimidation that has not worked yet, and can be escalated."""

    target: str
    name: str
    level: int  # Of a target who is not on the table, or else 0.
    over: int  # Successes above the limit so far. It can be negative.
    defiance: int | None = None  # The target's successes, once they have had to roll.


@state
class Bearing:
    """Of one character."""

    subculture: str = ""  # Their own.
    trusted: Mapping[str, int] = field(default_factory=dict)  # Steps easier to con, by whom they have fooled.
    threat: Threat | None = None
    age: int = 0  # The time that has passed since either changed.


@dataclass(frozen=True)
class Scrutiny:
    """How well the team passes in the company that it keeps."""

    subculture: str = ""
    value: int = 0  # The team's mean Etiquette successes.
    covers: Mapping[str, int] = field(default_factory=dict)  # By member, as of their latest action.
    age: int = 0  # The time that has passed since the roll.
