"""Commands and drawings that share the interpreter all end late, so they go one by one as they come."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic

PATIENCE = 0.05  # Seconds after which a job is slow, and the next goes on beside it.


class _Job:
    def __init__(self) -> None:
        self._begun, self._slow_at, self.ended = Event(), 0.0, Event()

    def begin(self, patience: float) -> None:
        self._slow_at = monotonic() + patience
        self._begun.set()

    def wait_out(self) -> None:
        self._begun.wait()
        self.ended.wait(self._slow_at - monotonic())


class Queue:
    def __init__(self, patience: float) -> None:
        self._patience, self._joining = patience, Lock()
        self._last: _Job | None = None

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        job = _Job()
        with self._joining:
            ahead, self._last = self._last, job
        if ahead:
            ahead.wait_out()
        job.begin(self._patience)
        try:
            yield
        finally:
            job.ended.set()


in_turn = Queue(PATIENCE).in_turn
