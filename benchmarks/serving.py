"""What the benchmarks of the server share: `shadowtable serve` on loopback, and a table in a fight."""

import json
import os
import re
import statistics
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support.client import Client
from tests.support.prep import Prep

HERE = Path(__file__).parents[1]
PLAYERS = ("sue", "rikki", "skye", "henry", "rae")


class Served(NamedTuple):
    process: subprocess.Popen[str]
    gm_link: str
    folder: Path


def checkouts_parser(description: str) -> ArgumentParser:
    """Its `checkouts` are this one, and the one to measure beside it, if one is named."""

    def both(other: str) -> list[Path]:
        if not Path(other, "src", "shadowtable").is_dir():
            raise ArgumentTypeError(f"{other} is not a checkout of Shadowtable")
        return [HERE, Path(other)]

    parser, beside = ArgumentParser(description=description), "another checkout, such as the last release"
    parser.add_argument("checkouts", nargs="?", type=both, default=[HERE], metavar="beside", help=beside)
    return parser


@contextmanager
def served(checkout: Path = HERE) -> Iterator[Served]:
    environment = os.environ | {"PYTHONPATH": str(checkout.resolve() / "src")}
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
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
            try:
                link = next(line for line in process.stdout if line.startswith("GM link: ")).split()[-1]
                yield Served(process, link, Path(folder))
            finally:
                process.kill()


class Table:
    """A new X.07 demo in its ambush, with the GM and five players seated."""

    def __init__(self, gm_link: str, seed: int = 0) -> None:
        self.seed = seed
        self.gm = gm = Client.gm(gm_link)
        gm.base = gm.post("/new/x07", name="Benchmark", demo="on").url.path
        self.seats = [gm, *map(gm.seat, PLAYERS)]
        # Another checkout may push in another format, which its own page asks for.
        asked = re.search(r"live(\?format=\d+)", gm.http.get("/static/live.js").text)
        for seat in self.seats:
            seat.pushes = asked[1] if asked else ""
        gm.act("start-fight", encounter="ambush").raise_for_status()
        self.ganger = next(each["id"] for each in gm.bot().get("view").json()["characters"] if each["npc"])

    def command(self, number: int) -> tuple[Client, dict[str, object]]:
        """The sender and body of an attack, healing its target, a wound or a typed roll, in turn."""
        sender, action, actor, values = (
            (0, "attack", "sue", {"target": self.ganger}),
            (0, "mark", self.ganger, {"track": "physical", "marked": "0"}),
            (3, "mark", "skye", {"track": "stun", "marked": str(number % 7)}),
            (2, "roll", "", {"text": "sr12"}),
        )[number % 4]
        act = {"do": "act", "action": action, "actor": actor, "values": values, "throw": "keep"}
        return self.seats[sender], act

    def play(self, number: int) -> None:
        sender, body = self.command(number)
        sender.send(body).raise_for_status()

    @staticmethod
    def is_public(number: int) -> bool:
        """Players are not told when an NPC's boxes are set."""
        return number % 4 != 1

    def sign(self, number: int) -> str:
        """How a push shows a command that makes no entry in the log."""
        return ""


class MappedTable(Table):
    """On a map of its own, under fog. After every four commands come a move to anywhere, and a remark."""

    MOVE, REMARK = 4, 5

    def __init__(self, gm_link: str, seed: int) -> None:
        """The fight begins in one room."""
        super().__init__(gm_link, seed)
        gm, rng = self.gm, Random(seed)
        Prep(gm).show_map(gm.upload("add-map", "rooms.dd2vtt", rooms(seed), key="rooms", square="1.5"))
        for each in gm.bot().get("view").json()["characters"]:
            x, y = f"{rng.uniform(31, 44):.2f}", f"{rng.uniform(16, 29):.2f}"
            gm.act("move-token", each["id"], x=x, y=y, free="on").raise_for_status()

    def command(self, number: int) -> tuple[Client, dict[str, object]]:
        cycle, step = divmod(number, 6)
        if step == self.MOVE:
            x, y = self._goal(number)
            who, values = PLAYERS[1 + cycle % 4], {"x": str(x), "y": str(y), "free": "on"}
            return self.gm, {"do": "act", "action": "move-token", "actor": who, "values": values}
        if step == self.REMARK:
            return self.seats[cycle % 6], {
                "do": "say",
                "text": f"{self.sign(number)} Watch that door, chummer.",
            }
        return super().command(4 * cycle + step)

    @staticmethod
    def is_public(number: int) -> bool:
        return number % 6 != 1

    def sign(self, number: int) -> str:
        if number % 6 == self.MOVE:
            return '"at\\":[{},{}]'.format(*self._goal(number))
        return f"Remark {number}." if number % 6 == self.REMARK else ""

    def _goal(self, number: int) -> tuple[float, float]:
        """In any square, but not on a wall: the token would come to rest beside it, and be missed."""
        rng = Random(f"{self.seed} {number}")
        x, y = (round(1.5 * (rng.randrange(squares) + rng.uniform(0.55, 0.85)), 2) for squares in (60, 40))
        return x, y


def rooms(seed: int) -> bytes:
    """A Universal VTT file without a picture: 24 rooms of 10 squares a side, with doors and pillars."""
    rng, walls, doors = Random(seed), list[list[tuple[float, float]]](), list[list[tuple[float, float]]]()
    for x, y in product(range(0, 60, 10), range(0, 40, 10)):
        across, down = rng.randint(1, 8), rng.randint(1, 8)
        walls += [[(x + across + 1, y), (x + 10, y)], [(x, y + down + 1), (x, y + 10)]]
        walls.append([(x + across, y), (x, y), (x, y + down)])
        doors += [[(x + across, y), (x + across + 1, y)], [(x, y + down), (x, y + down + 1)]]
        for left, top in ((x + rng.randint(1, 8), y + rng.randint(1, 8)) for _ in range(2)):
            walls.append([(left + 0.4 * i, top + 0.4 * j) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))])

    def line(corners: list[tuple[float, float]]) -> list[dict[str, float]]:
        return [{"x": x, "y": y} for x, y in corners]

    portals = [{"bounds": line(each), "closed": rng.random() < 0.5} for each in doors]
    size = {"map_size": {"x": 60, "y": 40}}
    return json.dumps(
        {"resolution": size, "line_of_sight": list(map(line, walls)), "portals": portals}
    ).encode()


def spread(seconds: Sequence[float]) -> str:
    percentiles = statistics.quantiles(seconds, n=100)
    return f"median {1000 * percentiles[49]:.0f} ms, 95th percentile {1000 * percentiles[94]:.0f} ms"
