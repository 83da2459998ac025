"""The data folder. Its files hold every link, so other users of the machine have no business in them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

DATABASE = "shadowtable.sqlite3"
LOCK = "server.lock"
LINK = "server.link"
BACKUPS = "backups"
REVOKED = "revoked-links"
UNFINISHED = ".unfinished"


def make_private(folder: Path) -> None:
    """What is written from now on, and what is there. Other things in the folder are left alone."""
    os.umask(0o077)
    ours = (f"{DATABASE}*", LOCK, LINK, REVOKED, BACKUPS, f"{BACKUPS}/*.shadowtable", f"{BACKUPS}/*.sqlite3")
    for path in (path for pattern in ours for path in folder.glob(pattern)):
        # A memory stick's file system has no owners, and a running server's files come and go.
        with suppress(PermissionError, FileNotFoundError):
            path.chmod(path.stat().st_mode & 0o700)


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """A crash or a full disk leaves what was there before, never half a file. Only its owner can read it."""
    file = NamedTemporaryFile(dir=path.parent, prefix=".", suffix=UNFINISHED, delete=False)  # noqa: SIM115
    try:
        with file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    finally:
        Path(file.name).unlink(missing_ok=True)
