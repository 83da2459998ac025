"""A real Shadowtable in a process of its own, reached over loopback, with dice that a test can load."""

import json
import multiprocessing
import os
import runpy
import shutil
import signal
import sys
import time
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

import ifaddr

from tests.support.dice import DiceFromFile

COLD = multiprocessing.get_context("spawn")
WARM = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
WARM.set_forkserver_preload(["tests.support.preloaded"])


def shadowtable(*arguments, env=None, umask=0o022, timeout=120):
    """The command line, in a process that starts warm. `tests/test_cli.py` starts it cold."""
    arguments = list(map(str, arguments))
    with TemporaryDirectory() as folder:
        out, errors = Path(folder, "out"), Path(folder, "errors")
        given = (arguments, env or dict(os.environ), umask, out, errors)
        process = WARM.Process(target=_command, args=given)
        process.start()
        process.join(timeout)
        code = process.exitcode
        process.kill()
        assert code is not None, f"It never ended: {arguments}"
        return CompletedProcess(arguments, code, out.read_text("utf-8"), errors.read_text("utf-8"))


def eventually(look):
    """What `look` finds, once it finds anything."""
    deadline = time.monotonic() + 60
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found


class Server:
    """`options` are those of `serve`. What it writes to standard error is kept in `errors`.

    With `copying`, it starts from a copy of that database, which is quicker than a first start.
    A `cold` start is of a new interpreter. The others are forked from one that has done the importing.
    """

    def __init__(self, folder, database_url="", copying=None, cold=False, **options):
        self.folder, self.options, self.port = Path(folder), options, 0
        self.environment = os.environ | {"DATABASE_URL": database_url}
        self.data, self.dice, self.errors = (self.folder / name for name in ("data", "dice.txt", "errors.txt"))
        self.database = self.data / "shadowtable.sqlite3"
        self.dice.write_text("")
        if copying:
            self.data.mkdir()
            shutil.copy(copying, self.database)
        self.start(cold)

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()

    def start(self, cold=False, **options):
        starter = COLD if cold else WARM
        hearing, telling = starter.Pipe(duplex=False)
        given = (self.folder, self.port, self.options | options, self.environment, self.errors, telling)
        self.process = starter.Process(target=_live, args=given, daemon=True)
        with hearing:
            with telling:
                self.process.start()
            try:
                self.port, path = hearing.recv()
            except EOFError:
                self.process.join()
                raise AssertionError(self.errors.read_text()) from None
        self.url = f"http://127.0.0.1:{self.port}"
        self.gm_link = self.url + path

    def kill(self):
        self.process.kill()
        self.process.join()
        sys.stderr.write(self.errors.read_text())

    def stop(self, how=signal.SIGINT):
        """In order."""
        os.kill(self.process.pid, how)
        assert self.exit_code() == 0

    def exit_code(self):
        self.process.join(60)
        return self.process.exitcode

    def lose_database(self):
        """Start again without it."""
        self.kill()
        self.database.unlink()
        self.start()

    @property
    def backups(self):
        """The automatic ones, oldest first."""
        return sorted(self.data.glob("backups/*.shadowtable"), key=lambda path: path.name.rpartition("-")[2])

    @contextmanager
    def holding_the_dice(self, send):
        """Call `send`, and keep the command that it sends at its first die until the block ends."""
        self.dice.unlink()
        os.mkfifo(self.dice)
        sent = send()
        with self.dice.open("w"):
            self.dice.unlink()
            self.dice.write_text("")
            yield sent

    def load_dice(self, *rolls):
        self.dice.write_text(" ".join(map(str, chain.from_iterable(rolls))))

    def plug_in(self, **addresses):
        """From now on the machine has these network adapters, by name, instead of its own."""
        (self.folder / "adapters.json").write_text(json.dumps(addresses))


def adapter(name, address, prefix=24, connection=None):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, prefix, connection or name)])


def _adapters(folder):
    listed = folder / "adapters.json"
    if not listed.exists():
        return ifaddr.get_adapters()
    return [adapter(*each) for each in json.loads(listed.read_text()).items()]


def _redirect(stream, path):
    with path.open("a") as file:
        os.dup2(file.fileno(), stream.fileno())


def _command(arguments, environment, umask, out, errors):
    _redirect(sys.stdout, out)
    _redirect(sys.stderr, errors)
    os.environ.update(environment)
    os.umask(umask)
    sys.argv[1:] = arguments
    runpy.run_module("shadowtable", run_name="__main__")


def _live(folder, port, options, environment, errors, telling):
    """The server's process."""
    _redirect(sys.stderr, errors)
    os.environ.update(environment)
    os.chdir(Path(__file__).parents[2])
    multiprocessing.current_process().daemon = False  # It ends with the tests, yet may start a simulation.

    from shadowtable.web.server import serve

    stand_ins = {
        "cloudflared": [sys.executable, "-m", "tests.support.cloudflared", str(folder)],
        "discord": "http://127.0.0.1:0",  # Never the real one.
    }
    serve(
        folder / "data",
        port,
        dice=DiceFromFile(folder / "dice.txt"),
        adapters=lambda: _adapters(folder),
        ready=lambda *where: telling.send(where),
        **stand_ins | options,
    )
