"""The table that is running: finding it from a second start, and stopping it from its page."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic, sleep

from filelock import FileLock, Timeout

from shadowtable.store.folder import LINK, LOCK, write_whole

PATIENCE = 60  # For a server that is still starting, or already stopping.


def link_of(folder: Path) -> str:
    """The GM's link to the server that has this folder, if one has."""
    deadline = monotonic() + PATIENCE
    while _is_held(folder) and monotonic() < deadline:
        with suppress(FileNotFoundError):
            return (folder / LINK).read_text("utf-8")
        sleep(0.2)
    return ""


@contextmanager
def findable(folder: Path, link: str) -> Iterator[None]:
    with suppress(OSError):  # On a full disk a game can still be looked at.
        write_whole(folder / LINK, [link.encode()])
    try:
        yield
    finally:
        (folder / LINK).unlink(missing_ok=True)


def stop() -> None:
    """As Ctrl-C does, with a last backup."""
    signal.raise_signal(signal.SIGTERM)


def _is_held(folder: Path) -> bool:
    try:
        if (folder / LOCK).exists():
            with FileLock(folder / LOCK, timeout=0, mode=0o600):
                pass
    except OSError as error:
        return isinstance(error, Timeout)
    return False
