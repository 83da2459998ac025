"""Playing many fights in other processes."""

import gc
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import lru_cache
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any, Self

from shadowtable.simulation import encounter_file
from shadowtable.simulation.report import Tally
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import numbered

MAX_FIGHTS = 1_000_000
BATCH = 40


class Workers:
    def __init__(self, count: int) -> None:
        self._count = count
        # Forking a server with threads is unsafe.
        self._pool = ProcessPoolExecutor(count, get_context("spawn"), _settle_in)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def tallies(self, scenario: Scenario[Any], fights: int, seed: int) -> Iterator[Tally]:
        """The running total, after each batch. Stop reading to cancel."""
        text, total = encounter_file.write(scenario), Tally()
        batches = (range(first, min(first + BATCH, fights)) for first in range(0, fights, BATCH))
        running: set[Future[Tally]] = set()
        while running := running | {
            self._pool.submit(_play, text, seed, batch)
            for batch in islice(batches, 2 * self._count - len(running))
        }:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for batch in done:
                total.add(batch.result())
            yield total


def balance(wipe_rate: Callable[[int], float], risk: float, most: int) -> int:
    """The most enemies, from 0 to `most`, that keep the chance of a wipe within the risk."""
    safe, unsafe = 0, most + 1
    while unsafe - safe > 1:
        # Small fights are quick, so the search works up from below.
        count = min(2 * safe + 2, (safe + unsafe) // 2)
        safe, unsafe = (count, unsafe) if wipe_rate(count) <= risk else (safe, count)
    return safe


def _settle_in() -> None:
    """A worker gives way to the live table, and never outlives it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    gc.set_threshold(50_000)  # A fight makes many short-lived objects, and few cycles.
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


_scenario = lru_cache(maxsize=1)(encounter_file.read)


def _play(text: str, seed: int, numbers: range) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.play(numbered(_scenario(text), seed, number))
    return tally
