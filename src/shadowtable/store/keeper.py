"""What is done behind the game: checkpoints and backups when play pauses, and emptying the trash."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from threading import Event, Lock
from time import monotonic

from django.db import Error, close_old_connections

from shadowtable.errors import InputError
from shadowtable.store import archive, trash
from shadowtable.store.chores import at_every_tick
from shadowtable.store.database import checkpoint, trouble
from shadowtable.store.locks import stop_writing
from shadowtable.store.models import Campaign

BREATH = 2  # Seconds without a change at any table, before a checkpoint.
LONGEST = 15 * 60  # Play that never pauses is backed up this often.
HOUR = 60 * 60
BYTES_A_SECOND = 500_000  # On average, so that a campaign full of pictures is not written out at every pause.

failures: dict[str, str] = {}
"""Why a campaign's latest backup could not be made, by its id."""


class Keeper:
    def __init__(self, pause: float) -> None:
        self._pause = pause
        self._checkpoint_at = self._tidy_at = 0.0
        # The times of the first and the last change since a campaign's backup. None stands for all campaigns:
        # at the start nothing is known, and a crash may have come before a backup.
        self._unsaved: dict[str | None, tuple[float, float]] = {None: (-inf, -inf)}
        self._resting_until: dict[str | None, float] = {}
        self._noting = Lock()

    def changed(self, campaign_id: str | None) -> None:
        with self._noting:
            now = monotonic()
            self._unsaved[campaign_id] = self._unsaved.get(campaign_id, (now, now))[0], now
            self._checkpoint_at = now + BREATH

    @contextmanager
    def at_work(self) -> Iterator[None]:
        """On the way out, whatever has changed is backed up."""
        try:
            with at_every_tick("keeper", self._work, Event()):
                yield
        finally:
            stop_writing()
            _attempt(partial(self._back_up, None))

    def _work(self) -> None:
        if self._tidy_at < monotonic():
            self._tidy_at = monotonic() + HOUR
            _attempt(_tidy)
        if self._checkpoint_at < monotonic():
            self._checkpoint_at = inf
            _attempt(self._checkpoint)
        for campaign_id in self._paused():
            _attempt(partial(self._back_up, campaign_id))

    def _paused(self) -> list[str | None]:
        with self._noting:
            now, unsaved = monotonic(), self._unsaved
            due = [
                at
                for at, (first, last) in unsaved.items()
                if min(first + LONGEST, max(last + self._pause, self._resting_until.get(at, -inf))) < now
            ]
            for each in due:
                del unsaved[each]
        return due

    def _checkpoint(self) -> None:
        if not checkpoint("PASSIVE"):  # Someone was reading.
            self._checkpoint_at = monotonic() + BREATH

    def _back_up(self, campaign_id: str | None) -> None:
        """Those in the trash too: it is lost with the database."""
        whole = Campaign.everything.filter(whole=True)
        for campaign in whole.filter(id=campaign_id) if campaign_id else whole:
            try:
                written = archive.back_up(campaign)
                self._resting_until[campaign.id] = monotonic() + written / BYTES_A_SECOND
                failures.pop(campaign.id, None)
            except (Error, OSError, InputError) as error:
                failure = f"{campaign.name} could not be backed up: {trouble(error)}."
                if failures.get(campaign.id) != failure:
                    logging.error(failure)
                failures[campaign.id] = failure
                self.changed(campaign.id)


def _tidy() -> None:
    for campaign in trash.overdue():
        archive.discard(campaign)
        trash.erase(campaign)
        failures.pop(campaign.id, None)
    archive.sweep()


def _attempt(chore: Callable[[], None]) -> None:
    """One chore's failure, whatever it is, must not be the end of backups."""
    try:
        close_old_connections()
        chore()
    except Exception:
        logging.exception("Shadowtable could not look after its database or its backups.")
