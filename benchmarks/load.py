"""50 tables of 6 seats, and 25 commands a second at random moments. It reads CPU time and memory from Linux.

Given the path of another checkout, it measures both, a few seconds at a time, so that a busy spell hits both.
Version 0.1.0 has neither maps nor chat, so it needs `--plain`.
"""

import asyncio
import os
import re
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random

from websockets.asyncio.client import connect

from benchmarks.serving import MappedTable, Served, Table, checkouts_parser, served, spread

TABLES, FEW_TABLES = 50, 10
COMMANDS_EACH, PER_SECOND = 30, 25
SPELL = 50  # Commands to one server, before it is the other's turn.
PATIENCE = 10
ENTRY = re.compile(r'id=\\"entry-(\w+)')
SIGN = re.compile(r'"at\\":\[[\d.,]+\]|Remark \d+\.')


class Seat:
    """Notes when the log first shows each further entry, and when each move or remark first shows."""

    def __init__(self) -> None:
        self.known: set[str] = set()
        self.arrivals: list[float] = []
        self.signs: dict[str, float] = {}

    async def listen(self, socket) -> None:
        async for message in socket:
            now, entries = time.perf_counter(), set(ENTRY.findall(message)) - self.known
            self.known |= entries
            self.arrivals += [now] * len(entries)
            self.signs = dict.fromkeys(SIGN.findall(message), now) | self.signs


class Club:
    """One server with its tables."""

    def __init__(self, server: Served, tables: int, kind: type[Table]) -> None:
        self.process = Path(f"/proc/{server.process.pid}")
        self.tables = [kind(server.gm_link, seed) for seed in range(tables)]
        self.rooms = [[Seat() for _ in table.seats] for table in self.tables]
        self.sent: list[list[float]] = [[] for _ in self.tables]

    async def sit_down(self) -> None:
        for table, room in zip(self.tables, self.rooms, strict=True):
            for client, seat in zip(table.seats, room, strict=True):
                address, options = client.socket_request()
                seat.listening = asyncio.create_task(seat.listen(await connect(address, **options)))

    def play(self, count: int, due: float) -> asyncio.Task[None]:
        at = count % len(self.tables)
        # Each table starts at its own place in the cycle, so that attacks do not come in waves.
        number = at + len(self.sent[at])
        self.sent[at].append(due)
        return asyncio.create_task(asyncio.to_thread(self.tables[at].play, number))

    def delays(self) -> tuple[list[float], int]:
        """From sending each public command until the last seat has it, and the number that never did."""
        times, missed = [], 0
        for at, (table, sent, room) in enumerate(zip(self.tables, self.sent, self.rooms, strict=True)):
            entries = [iter(seat.arrivals) for seat in room]
            for number, due in enumerate(sent, at):
                if sign := table.sign(number):
                    arrivals = [seat.signs.get(sign) for seat in room]
                else:
                    arrivals = [next(each, None) for each in entries[: None if table.is_public(number) else 1]]
                missed += arrivals.count(None)
                if table.is_public(number) and None not in arrivals:
                    times.append(max(arrivals) - due)
            missed += sum(len(list(unexpected)) for unexpected in entries)
        return times, missed

    def cpu_seconds(self) -> float:
        """Of all its threads, in the program and in the kernel."""
        user, system = (self.process / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        return int(re.search(r"VmHWM:\s+(\d+)", (self.process / "status").read_text())[1]) / 1024


async def measure(clubs: list[Club], commands: int) -> list[float]:
    """Returns each server's CPU time for a command."""
    for club in clubs:
        await club.sit_down()
    await asyncio.sleep(PATIENCE)
    for seat in (seat for club in clubs for room in club.rooms for seat in room):
        seat.arrivals.clear()
    rng = Random(1)
    gaps = [rng.expovariate(PER_SECOND) for _ in range(commands)]
    before, sending, due = [club.cpu_seconds() for club in clubs], [], time.perf_counter()
    for first in range(0, commands, SPELL):
        for club in clubs:
            for count, gap in enumerate(gaps[first : first + SPELL], first):
                due += gap
                await asyncio.sleep(due - time.perf_counter())
                sending.append(club.play(count, due))
    await asyncio.gather(*sending, asyncio.sleep(PATIENCE))
    return [(club.cpu_seconds() - start) / commands for club, start in zip(clubs, before, strict=True)]


def report(checkouts: list[Path], tables: int, kind: type[Table]) -> None:
    with ExitStack() as stack:
        clubs = [Club(stack.enter_context(served(each)), tables, kind) for each in checkouts]
        costs = asyncio.run(measure(clubs, tables * COMMANDS_EACH))
        for checkout, club, cost in zip(checkouts, clubs, costs, strict=True):
            times, missed = club.delays()
            print(f"{checkout}\n  {tables} tables, {len(times)} commands: {spread(times)}; {missed} missed")
            print(f"  {1000 * cost:.1f} ms of CPU time for a command; {club.peak_megabytes():.0f} MB at most")
    if len(costs) == 2:
        print(f"A command takes {costs[0] / costs[1]:.2f} times as much CPU time as there")


if __name__ == "__main__":
    parser = checkouts_parser(__doc__)
    parser.add_argument("--short", action="store_true", help=f"{FEW_TABLES} tables, at the same rate in all")
    parser.add_argument("--plain", action="store_true", help="without maps and chat")
    asked = parser.parse_args()
    report(asked.checkouts, FEW_TABLES if asked.short else TABLES, Table if asked.plain else MappedTable)
