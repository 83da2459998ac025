"""Each table's share of the threads. A request that waits for its own table holds none that another needs."""

import re
from asyncio import Semaphore
from collections.abc import Mapping
from weakref import WeakValueDictionary

from shadowtable.web import limits

THREADS = 16
# Commands have a lane apart, so that pages never queue behind a slow one. Neither waits for prose or a file.
WIDTHS = {"commands": 2, "pages": 3, "prose": 1, "files": 1, "tiles": 2}
FILES = ("/backup", "/export-run", *(f"/{upload}" for upload in limits.LARGEST))
TABLE = re.compile(r"/(?:gm|play|join|seat|tv)/([\w-]+)")
CHANGING_NOTHING = ("/api/v1/form", "/api/v1/odds")

_lanes: WeakValueDictionary[tuple[str, str], Semaphore] = WeakValueDictionary()
_campaigns: dict[str, str] = {}


def recognise(token: str, campaign_id: str) -> None:
    """The event loop cannot ask the database whose token this is. Until then, it has lanes of its own."""
    _campaigns[token] = campaign_id


def lane(method: str, path: str, headers: Mapping[bytes, bytes]) -> Semaphore:
    if found := TABLE.match(path):
        table = found[1]
    elif path.startswith("/api/"):
        table = headers.get(b"authorization", b"").decode("latin-1").rpartition(" ")[2]
    else:
        table = "static" if path.startswith("/static/") else "lobby"
    kind = kind_of(method, path)
    return _lanes.setdefault((_campaigns.get(table, table), kind), Semaphore(WIDTHS[kind]))


def kind_of(method: str, path: str) -> str:
    if path.endswith(FILES):
        return "files"
    if "/tile/" in path:
        return "tiles"
    if method != "POST" or path in CHANGING_NOTHING:
        return "pages"
    return "prose" if "/prep/" in path or path.endswith(("/write", "/journal/change")) else "commands"
