"""How fast one seat may ask, and how much it may send. Each process keeps its own count."""

import re
import time
from threading import Lock

from shadowtable.campaign.envelope import MAX_BACKUP, MAX_BYTES, MAX_RUN, MEGABYTE, too_large
from shadowtable.errors import TooFastError
from shadowtable.files.pictures import MAX_PICTURE
from shadowtable.files.tiles import MAX_MAP

BURST = 600
PER_SECOND = 20
HEAVY = 5  # What odds, a PDF or a whole log count for.
UPLOAD = 20
MAX_PAGES_OPEN = 12

# A picture that is somewhat too large is taken in, so that it can be refused by its name.
FROM_ANYONE = 64 * MEGABYTE
LARGEST = {
    "restore": MAX_BACKUP,
    "import-run": MAX_RUN,
    "portrait": FROM_ANYONE,
    "cast-portrait": FROM_ANYONE,
    "add-picture": FROM_ANYONE,
    "add-map": MAX_MAP,
}
_UPLOADS = re.compile(rf"/({'|'.join(LARGEST)})$")

_full_at: dict[str, float] = {}  # When each seat has its whole burst to spend again.
_counting = Lock()


def spend(seat: str, requests: int = 1) -> None:
    with _counting:
        now = time.monotonic()
        full_at = max(now, _full_at.get(seat, now)) + requests / PER_SECOND
        if full_at - now > BURST / PER_SECOND:
            raise TooFastError(f"Too many requests: a seat may make {PER_SECOND} a second. Wait a moment.")
        _full_at[seat] = full_at


def largest(path: str) -> int:
    """In bytes, of what is sent to this address."""
    return LARGEST[found[1]] if (found := _UPLOADS.search(path)) else MAX_BYTES


def refusal(path: str, most: int) -> str:
    if most < largest(path):
        return "Only the GM can send that. Open the GM's link first."
    return too_large(MAX_PICTURE if most == FROM_ANYONE else most)
