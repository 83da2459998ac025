"""Who waits for whom. Work is done under a lock of its own, and only the writing of its result is shared."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from threading import Event, RLock

from django.db import OperationalError, connection, transaction

_locks: dict[str, RLock] = {}
# SQLite has one writer at a time. Left to compete for its lock, they starve each other in a burst.
_pen = RLock()
_closed = Event()


def on_postgresql() -> bool:
    return connection.vendor == "postgresql"


def lock_named(name: str) -> RLock:
    # A `defaultdict` could give two threads a new lock each.
    return _locks.setdefault(name, RLock())


@contextmanager
def taking_turns(at: str) -> Iterator[None]:
    """One at a time for this name, such as a campaign's id. On PostgreSQL that holds among processes too."""
    with lock_named(at):
        _advise("pg_advisory_lock", at)
        try:
            yield
        finally:
            _advise("pg_advisory_unlock", at)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction. On SQLite every other table waits for it, so nothing is worked out inside one."""
    with nullcontext() if on_postgresql() else _pen:
        if _closed.is_set():
            raise OperationalError("Shadowtable is stopping")
        with transaction.atomic():
            yield


@contextmanager
def at_one_moment() -> Iterator[None]:
    """This thread reads everything as it was at its first query. Others go on writing meanwhile."""
    # Not `atomic`, which takes SQLite's one lock for writing.
    with connection.cursor() as cursor:
        cursor.execute("BEGIN ISOLATION LEVEL REPEATABLE READ" if on_postgresql() else "BEGIN DEFERRED")
    try:
        yield
    finally:
        connection.rollback()


def stop_writing() -> None:
    """A slow command that outlasts the server is refused, or it would miss the last backup."""
    with _pen:
        _closed.set()


def _advise(function: str, name: str) -> None:
    if on_postgresql():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT {function}(hashtextextended(%s, 8707))", [name])
