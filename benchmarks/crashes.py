"""Kills the server at random moments under load, and checks all that it had confirmed.

The load is rolls, chat, one note edited in two tabs, pictures and maps. It needs a system that can fork.
"""

import gc
import multiprocessing
import pkgutil
import time
from argparse import ArgumentParser
from collections import Counter
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from shadowtable import campaign, files, rulesets, runs, simulation
from shadowtable.web.server import serve
from tests.support.crashes import Night, kind_of

KILLS, A_NIGHT = 1000, 50
LIBRARIES = (
    "a2wsgi",
    "django.core.management.commands.migrate",
    "django.db.backends.sqlite3.base",
    "django.middleware.csrf",
    "django.shortcuts",
    "django.test",
    "django.views.decorators.gzip",
    "jinja2",
    "PIL.JpegImagePlugin",
    "PIL.PngImagePlugin",
    "PIL.WebPImagePlugin",
    "pydantic.networks",
    "shapely",
    "uvicorn.loops.uvloop",
    "uvicorn.protocols.http.auto",
    "uvicorn.protocols.websockets.auto",
    "whitenoise.middleware",
)

forking = multiprocessing.get_context("forkserver")


class ForkedServer:
    """Each life is a new process that opens the folder afresh. Only importing has been done beforehand."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.database, self.port = folder, folder / "shadowtable.sqlite3", 0
        self.start()

    def start(self) -> None:
        hearing, telling = forking.Pipe(duplex=False)
        self.process = forking.Process(target=live, args=(self.folder, self.port, telling), daemon=True)
        with hearing:
            with telling:
                self.process.start()
            self.port, path = hearing.recv()
        self.gm_link = f"http://127.0.0.1:{self.port}{path}"

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


def live(folder: Path, port: int, telling: Connection) -> None:
    gc.freeze()  # Or its first collection would copy all that it shares with its parent.
    serve(folder, port, dice=Random(), ready=lambda *where: telling.send(where))


def imported_beforehand() -> list[str]:
    """What needs no database."""
    packages = (campaign, files, rulesets, runs, simulation)
    ours = (each.name for it in packages for each in pkgutil.walk_packages(it.__path__, f"{it.__name__}."))
    return ["shadowtable.web.server", Night.__module__, *LIBRARIES, *ours]


def main(kills: int) -> bool:
    """Each night has a database of its own, so that the last start is as quick as the first."""
    forking.set_forkserver_preload(imported_beforehand())
    rng, began = Random(1), time.monotonic()
    confirmed, cut_off, faults = Counter[str](), Counter[str](), Counter[str]()
    for first in range(0, kills, A_NIGHT):
        with TemporaryDirectory() as folder:
            night = Night(server := ForkedServer(Path(folder)))
            night.crash(count := min(A_NIGHT, kills - first), rng)
            found = night.faults()
            server.kill()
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
