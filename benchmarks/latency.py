"""How long a command takes to reach all six seats of a table in a fight, and Ctrl-C to stop the server.

Given the path of another checkout, it measures both, a command at a time, so that a busy moment hits both.
"""

import json
import signal
import statistics
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from websockets.sync.client import ClientConnection

from benchmarks.serving import Table, checkouts_parser, served, spread

COMMANDS = 500


def timed(table: Table, sockets: list[ClientConnection], number: int) -> list[float]:
    """The command's time, unless it is one that the players do not hear of."""
    time.sleep(0.1)
    for socket in sockets:
        with suppress(TimeoutError):
            while socket.recv(0):
                pass
    start = time.perf_counter()
    table.play(number)
    if not table.is_public(number):
        return []
    for socket in sockets:
        while "log" not in json.loads(socket.recv(60)).get("regions", ()):
            pass
    return [time.perf_counter() - start]


def measure(checkouts: list[Path]) -> list[list[float]]:
    with ExitStack() as stack:
        servers = [stack.enter_context(served(each)) for each in checkouts]
        tables = [Table(server.gm_link) for server in servers]
        rooms = [(table, [stack.enter_context(seat.socket()) for seat in table.seats], []) for table in tables]
        for number in range(COMMANDS):
            # Each goes first for one cycle of four commands, and then second.
            for table, sockets, times in rooms[:: -1 if number // 4 % 2 else 1]:
                times += timed(table, sockets, number)
        for checkout, server, (_table, _sockets, times) in zip(checkouts, servers, rooms, strict=True):
            start = time.perf_counter()
            server.process.send_signal(signal.SIGINT)
            server.process.wait()
            print(f"{checkout}\n  {len(times)} commands to 6 seats: {spread(times)}")
            print(f"  Ctrl-C with 6 seats connected: {time.perf_counter() - start:.2f} s")
    return [times for _table, _sockets, times in rooms]


if __name__ == "__main__":
    ours, *others = measure(checkouts_parser(__doc__).parse_args().checkouts)
    for theirs in others:
        median, mean = (average(ours) / average(theirs) for average in (statistics.median, statistics.mean))
        print(f"A command takes {median:.2f} times as long as there by the median, and {mean:.2f} by the mean")
