"""How fast one seat may ask. Each process keeps its own count."""

import time
from threading import Lock

from shadowtable.errors import TooFastError

BURST = 600
PER_SECOND = 20
HEAVY = 5  # What odds, a PDF or a whole log count for.
MAX_PAGES_OPEN = 12

_full_at: dict[str, float] = {}  # When each seat has its whole burst to spend again.
_counting = Lock()


def spend(seat: str, requests: int = 1) -> None:
    with _counting:
        now = time.monotonic()
        full_at = max(now, _full_at.get(seat, now)) + requests / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            raise TooFastError(f"Too many requests: a seat may make {PER_SECOND} a second. Wait a moment.")
        _full_at[seat] = full_at
