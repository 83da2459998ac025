"""Kills the server at random moments under load, and checks all that it had confirmed.

The load is rolls, chat, one note edited in two tabs, pictures and maps.
"""

import time
from argparse import ArgumentParser
from collections import Counter
from random import Random
from tempfile import TemporaryDirectory

from tests.support.crashes import Night, kind_of
from tests.support.server import Server

KILLS, A_NIGHT = 1000, 50


def main(kills: int) -> bool:
    """Each night has a database of its own, so that the last start is as quick as the first."""
    rng, began = Random(1), time.monotonic()
    confirmed, cut_off, faults = Counter[str](), Counter[str](), Counter[str]()
    for first in range(0, kills, A_NIGHT):
        with TemporaryDirectory() as folder, Server(folder) as server:
            night = Night(server)
            night.crash(count := min(A_NIGHT, kills - first), rng)
            found = night.faults()
        confirmed.update(map(kind_of, night.confirmed))
        cut_off.update(night.cut_off)
        faults.update({fault: len(marks) for fault, marks in found.items()})
        so_far = f"{first + count} kills in {time.monotonic() - began:.0f} s, {confirmed.total():,} confirmed"
        print(f"{so_far}: {listed(faults)}", *filter(None, found.values()), flush=True)
    print(f"Confirmed: {listed(confirmed)}\nCut off by a kill: {listed(cut_off)}")
    return bool(faults.total())


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items())


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    raise SystemExit(main(parser.parse_args().kills))
