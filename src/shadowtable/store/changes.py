"""Telling every server process that a campaign has changed. They read what changed from the database."""

import socket
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from threading import Thread, Timer

from django.db import connection, transaction

from shadowtable.store.locks import on_postgresql

CHANNEL = "shadowtable"
PATIENCE = 3  # Seconds between two checks of the line, and for the answer to one.

Listener = Callable[[str | None], None]
"""Is given a campaign's id, or None if any of them may have changed."""

_listeners: list[Listener] = []
_hearers: list[Callable[[str, str], None]] = []


def announce(campaign_id: str) -> None:
    """Heard only if, and when, the transaction commits."""
    if on_postgresql():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, campaign_id])
    else:
        transaction.on_commit(partial(_tell, campaign_id))


def call_out(campaign_id: str, words: str) -> None:
    """For what is stored nowhere. Each process hears the words, and then that the campaign has changed."""
    announce(f"{campaign_id} {words}")


def hear(hearer: Callable[[str, str], None]) -> None:
    _hearers.append(hearer)


def listen(*listeners: Listener) -> None:
    _listeners.extend(listeners)
    if on_postgresql():
        Thread(target=_follow, daemon=True).start()


def _tell(notice: str | None) -> None:
    campaign_id, _, words = (notice or "").partition(" ")
    for hearer in _hearers if words else ():
        hearer(campaign_id, words)
    for listener in _listeners:
        listener(campaign_id or None)


def _follow() -> None:
    import psycopg

    while True:
        with (
            suppress(psycopg.Error, OSError),
            closing(psycopg.connect(**connection.get_connection_params(), autocommit=True)) as line,
        ):
            with _hanging_up_on_silence(line.fileno()):
                line.execute(f"LISTEN {CHANNEL}")
            _tell(None)  # Whatever was announced while the line was down.
            while True:
                for notice in line.notifies(timeout=PATIENCE):
                    _tell(notice.payload)
                # A line that has died without a word sounds like a quiet evening, until it is asked something.
                with _hanging_up_on_silence(line.fileno()):
                    line.execute("SELECT 1")
        time.sleep(1)


@contextmanager
def _hanging_up_on_silence(descriptor: int) -> Iterator[None]:
    with socket.socket(fileno=socket.dup(descriptor)) as wire:
        watchdog = Timer(PATIENCE, wire.shutdown, [socket.SHUT_RDWR])
        watchdog.start()
        try:
            yield
        finally:
            watchdog.cancel()
