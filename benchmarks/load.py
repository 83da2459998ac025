"""50 tables of 6 seats, and 25 commands a second. It reads the memory from Linux."""

import asyncio
import re
import time
from pathlib import Path
from random import Random

from websockets.asyncio.client import connect

from benchmarks.serving import Table, served, spread

TABLES, PER_SECOND, SECONDS = 50, 25, 60
PATIENCE = 10


class Seat:
    """Notes when the log first shows each further entry."""

    def __init__(self) -> None:
        self.known: set[str] = set()
        self.arrivals: list[float] = []

    async def listen(self, socket) -> None:
        async for message in socket:
            entries = set(re.findall(r'id=\\"entry-(\w+)', message)) - self.known
            self.known |= entries
            self.arrivals += [time.perf_counter()] * len(entries)


async def sit_down(table: Table) -> list[Seat]:
    seats = [Seat() for _ in table.seats]
    for seat, client in zip(seats, table.seats, strict=True):
        address, options = client.socket_request()
        seat.listening = asyncio.create_task(seat.listen(await connect(address, **options)))
    return seats


async def measure(tables: list[Table], *, bursts: bool) -> tuple[list[float], int]:
    """The time from sending each public command until the last seat has it, and the number that never did."""
    rooms, rng = [await sit_down(table) for table in tables], Random(1)
    await asyncio.sleep(PATIENCE)
    for seat in (seat for room in rooms for seat in room):
        seat.arrivals.clear()
    sent, sending, due = [[] for _ in tables], [], time.perf_counter()
    for count in range(PER_SECOND * SECONDS):
        due += rng.expovariate(PER_SECOND) if bursts else 1 / PER_SECOND
        await asyncio.sleep(due - time.perf_counter())
        at = count % TABLES
        # Each table starts at its own place in the cycle, so that attacks do not come in waves.
        sending.append(asyncio.create_task(asyncio.to_thread(tables[at].play, at + len(sent[at]))))
        sent[at].append(due)
    await asyncio.gather(*sending, asyncio.sleep(PATIENCE))

    times, missed = [], 0
    for at, (gm, *players) in enumerate(rooms):
        public = [number for number in range(len(sent[at])) if Table.is_public(at + number)]
        missed += abs(len(sent[at]) - len(gm.arrivals)) + sum(
            abs(len(public) - len(each.arrivals)) for each in players
        )
        for number, *arrivals in zip(public, *(each.arrivals for each in players), strict=False):
            times.append(max(arrivals + gm.arrivals[number : number + 1]) - sent[at][number])
    return times, missed


def report(pace: str, *, bursts: bool) -> None:
    with served() as server:
        times, missed = asyncio.run(measure([Table(server.gm_link) for _ in range(TABLES)], bursts=bursts))
        peak = int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1])
        print(f"{pace}, {len(times)} commands: {spread(times)}; {missed} missed; {peak / 1024:.0f} MB at most")


if __name__ == "__main__":
    report("Evenly paced", bursts=False)
    report("At random moments", bursts=True)
