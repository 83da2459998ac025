"""Work that is done behind the game, on a thread of its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

TICK = 0.5


@contextmanager
def at_every_tick(name: str, chore: Callable[[], None], stopping: Event) -> Iterator[None]:
    """Until the block ends. That sets `stopping`, and waits for the chore in hand."""

    def work() -> None:
        while not stopping.wait(TICK):
            chore()
        connection.close()

    thread = Thread(target=work, name=name)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
