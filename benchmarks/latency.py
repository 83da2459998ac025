"""How long a command takes to reach all six seats of a table in a fight, and Ctrl-C to stop the server."""

import signal
import time
from contextlib import ExitStack, suppress

from websockets.sync.client import ClientConnection

from benchmarks.serving import Table, served, spread
from tests.support.client import next_push

COMMANDS = 500


def measure(table: Table, sockets: list[ClientConnection]) -> list[float]:
    times = []
    for number in range(COMMANDS):
        time.sleep(0.1)
        for socket in sockets:
            with suppress(TimeoutError):
                while socket.recv(0):
                    pass
        start = time.perf_counter()
        table.play(number)
        if table.is_public(number):
            for socket in sockets:
                while "log" not in next_push(socket)["regions"]:
                    pass
            times.append(time.perf_counter() - start)
    return times


if __name__ == "__main__":
    with served() as server, ExitStack() as stack:
        table = Table(server.gm_link)
        times = measure(table, [stack.enter_context(seat.socket()) for seat in table.seats])
        print(f"{len(times)} commands to 6 seats: {spread(times)}")
        start = time.perf_counter()
        server.process.send_signal(signal.SIGINT)
        server.process.wait()
        print(f"Ctrl-C with 6 seats connected: {time.perf_counter() - start:.2f} s")
