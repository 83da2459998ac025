"""How long a command takes to reach all six seats of a table in a fight, over loopback."""

import re
import statistics
import subprocess
import sys
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.support.client import Client, next_push

COMMANDS = 400
PLAYERS = ("sue", "rikki", "skye", "henry", "rae")


def measure(gm: Client) -> list[float]:
    """A mix of attacks, wounds and typed rolls. Each adds to every seat's log."""
    seats = [gm, *map(gm.seat, PLAYERS)]
    gm.act("start-fight", encounter="ambush").raise_for_status()
    ganger = re.search(r'id="figure-(\w+)" class="figure npc', gm.get().text)[1]
    commands = (
        lambda n: gm.act("attack", "sue", target=ganger),
        lambda n: gm.act("mark", ganger, track="physical", marked="0"),
        lambda n: seats[3].act("mark", "skye", track="stun", marked=str(n % 7)),
        lambda n: seats[2].act("roll", text="sr12"),
    )
    times = []
    with ExitStack() as stack:
        sockets = [stack.enter_context(seat.socket()) for seat in seats]
        for number in range(COMMANDS * 4 // 3):
            time.sleep(0.1)
            for socket in sockets:
                drain(socket)
            start = time.perf_counter()
            commands[number % 4](number).raise_for_status()
            if number % 4 == 1:  # Healing the ganger only resets the scene, and players are not told of it.
                continue
            for socket in sockets:
                while "log" not in next_push(socket)["regions"]:
                    pass
            times.append(time.perf_counter() - start)
    return times


def drain(socket) -> None:
    try:
        while True:
            socket.recv(0)
    except TimeoutError:
        pass


def main() -> None:
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "shadowtable",
            "serve",
            "--port",
            "0",
            "--data",
            folder,
            "--no-browser",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                link = next(line for line in server.stdout if line.startswith("GM link: ")).split()[-1]
                times = measure(Client.gm(link))
            finally:
                server.terminate()
    percentiles = statistics.quantiles(times, n=100)
    median, slow = percentiles[49] * 1000, percentiles[94] * 1000
    print(f"{len(times)} commands to 6 seats: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
