"""What a command and a page cost in a campaign with 1,000 log entries, and in one with 100,000."""

import sqlite3
import statistics
import time
from collections.abc import Callable
from contextlib import closing

from benchmarks.serving import Served, Table, served

SIZES = (1_000, 100_000)
PLAYED = 400
RUNS = 200

# Copies of a typed roll, which changes nothing but the log.
PAD = """
WITH RECURSIVE
  latest AS (SELECT * FROM store_command WHERE campaign_id = :campaign ORDER BY number DESC LIMIT 1),
  copies(n) AS (SELECT number + 1 FROM latest UNION ALL SELECT n + 1 FROM copies WHERE n < :last)
INSERT INTO store_command (campaign_id, number, key, format, record, at)
SELECT campaign_id, n, 'copy ' || n, format, record, at FROM latest, copies
"""


def table_with(server: Served, entries: int) -> Table:
    table = Table(server.gm_link)
    table.gm.act("roll", text="sr12").raise_for_status()
    with closing(sqlite3.connect(server.folder / "shadowtable.sqlite3")) as database, database:
        database.execute(PAD, {"campaign": table.gm.base.split("/")[2], "last": entries - PLAYED})
    for number in range(PLAYED):
        table.play(number)
    return table


def medians(tables: list[Table], job: Callable[[Table, int], object]) -> list[float]:
    """The tables take turns, so that a busy moment hits both."""
    times = [[] for _ in tables]
    for number in range(RUNS):
        for table, taken in zip(tables, times, strict=True):
            time.sleep(0.02)
            start = time.perf_counter()
            job(table, number)
            taken.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


if __name__ == "__main__":
    jobs = {
        "A command": Table.play,
        "The GM's page": lambda table, _: table.gm.get().raise_for_status(),
        "The log's page": lambda table, _: table.seats[1].get("log").raise_for_status(),
    }
    with served() as server:
        tables = [table_with(server, entries) for entries in SIZES]
        for name, job in jobs.items():
            short, long = medians(tables, job)
            print(f"{name}: {1000 * short:.1f} ms, and {1000 * long:.1f} ms ({long / short:.2f} times)")
