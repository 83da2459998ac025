"""What the benchmarks of the server share: `shadowtable serve` on loopback, and a table in a fight."""

import os
import re
import statistics
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support.client import Client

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

    def __init__(self, gm_link: str) -> None:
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


def spread(seconds: Sequence[float]) -> str:
    percentiles = statistics.quantiles(seconds, n=100)
    return f"median {1000 * percentiles[49]:.0f} ms, 95th percentile {1000 * percentiles[94]:.0f} ms"
