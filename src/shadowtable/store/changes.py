"""Telling every server process that a campaign has changed. They read what changed from the database."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread

from django.db import connection, transaction

from shadowtable.store.database import on_postgresql

CHANNEL = "shadowtable"

Listener = Callable[[str | None], None]
"""Is given a campaign's id, or None if any of them may have changed."""

_listeners: list[Listener] = []


def announce(campaign_id: str) -> None:
    """Heard only if, and when, the transaction commits."""
    if on_postgresql():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, campaign_id])
    for listener in _listeners:
        transaction.on_commit(partial(listener, campaign_id))


def listen(listener: Listener) -> None:
    if on_postgresql():
        Thread(target=_follow, args=[listener], daemon=True).start()
    else:
        _listeners.append(listener)


def _follow(listener: Listener) -> None:
    import psycopg

    while True:
        with suppress(psycopg.Error), psycopg.connect(**connection.get_connection_params()) as line:
            line.autocommit = True
            line.execute(f"LISTEN {CHANNEL}")
            listener(None)  # Whatever was announced while the line was down.
            for notice in line.notifies():
                listener(notice.payload)
        time.sleep(1)
