"""What one table feels while another campaign does something slow. The aim is under 250 ms."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

from websockets.sync.client import ClientConnection, connect

from benchmarks.latency import timed
from benchmarks.serving import Table, served, spread
from benchmarks.spreadsheets import import_weapons
from tests.support.client import Client

WEAPONS, CHARACTERS, DAYS = 1_000, 100, 366
SAMPLES = 40  # A job is repeated until the table has sent this many commands during it.


def restock(gm: Client, round_: int) -> None:
    """Previewed and applied. Each round changes the rows of the one before."""
    rows = "".join(f"Gun {number},{1 + (number + round_) % 12}\n" for number in range(WEAPONS))
    import_weapons(gm, f"name,damage\n{rows}".encode())


def fill(gm: Client) -> None:
    characters = gm.bot().get("view").json()["characters"]
    for number in range(len(characters), CHARACTERS):
        gm.act("add-samples", samples=characters[number % len(characters)]["id"]).raise_for_status()


def pass_a_year(gm: Client, _round: int) -> None:
    gm.get("form", action="pass-time", **{"v.amount": DAYS, "v.unit": "days"}).raise_for_status()
    gm.act("pass-time", amount=str(DAYS), unit="days").raise_for_status()


def restore(gm: Client, _round: int) -> None:
    gm.restore(gm.get("backup").content).raise_for_status()


def report(name: str, job: Callable[[int], None], table: Table, sockets: list[ClientConnection]) -> None:
    commands, pages, start = [], [], time.perf_counter()
    rounds = 0
    with ThreadPoolExecutor(1) as next_door:
        while len(commands) < SAMPLES:
            running, rounds = next_door.submit(job, rounds), rounds + 1
            while not running.done():
                commands += timed(table, sockets, len(pages))
                asked = time.perf_counter()
                table.seats[1].get().raise_for_status()
                pages.append(time.perf_counter() - asked)
            running.result()
    print(f"{name}, {rounds} times in {time.perf_counter() - start:.0f} s")
    for what, times in (("commands to 6 seats", commands), ("pages", pages)):
        print(f"  {len(times)} {what}: {spread(times)}, slowest {1000 * max(times):.0f} ms")


if __name__ == "__main__":
    with served() as server, ExitStack() as stack:
        table = Table(server.gm_link)
        sockets = [stack.enter_context(seat.socket()) for seat in table.seats]
        armoury, crowd = Client.gm(server.gm_link), Client.gm(server.gm_link, "d20 demo")
        fill(crowd)
        for gm in (armoury, crowd):  # Their pages are open, and so are drawn after each change.
            address, options = gm.socket_request()
            stack.enter_context(connect(address, **options, max_size=None, max_queue=None))
        jobs = {
            "Nothing": lambda _round: time.sleep(1),
            f"X.07 imports {WEAPONS:,} weapons": partial(restock, armoury),
            f"d20 with {CHARACTERS} characters previews and passes {DAYS} days": partial(pass_a_year, crowd),
            "That campaign is backed up and restored": partial(restore, crowd),
        }
        for name, job in jobs.items():
            report(name, job, table, sockets)
