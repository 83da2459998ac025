"""A real Shadowtable in a process of its own, reached over loopback, with dice that a test can load."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import ifaddr


def shadowtable(*arguments, **options):
    command = [sys.executable, "-m", "shadowtable", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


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
    """

    def __init__(self, folder, database_url="", copying=None, **options):
        self.folder, self.options, self.port = Path(folder), options, 0
        self.environment = os.environ | {"DATABASE_URL": database_url}
        self.data, self.dice, self.errors = (self.folder / name for name in ("data", "dice.txt", "errors.txt"))
        self.database = self.data / "shadowtable.sqlite3"
        self.dice.write_text("")
        if copying:
            self.data.mkdir()
            shutil.copy(copying, self.database)
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()

    def start(self, **options):
        command = [
            sys.executable,
            "-m",
            __name__,
            self.folder,
            str(self.port),
            json.dumps(self.options | options),
        ]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=Path(__file__).parents[2],
                env=self.environment,
            )
        ready = self.process.stdout.readline()
        assert ready, self.errors.read_text()
        port, path = ready.split()
        self.port = int(port)
        self.url = f"http://127.0.0.1:{port}"
        self.gm_link = self.url + path

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        sys.stderr.write(self.errors.read_text())

    def stop(self, how=signal.SIGINT):
        """In order."""
        self.process.send_signal(how)
        assert self.process.wait(60) == 0
        self.process.stdout.close()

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


if __name__ == "__main__":
    from shadowtable.web.server import serve
    from tests.support.dice import DiceFromFile

    folder, port, options = Path(sys.argv[1]), int(sys.argv[2]), json.loads(sys.argv[3])
    dice = DiceFromFile(folder / "dice.txt")
    serve(
        folder / "data",
        port,
        dice=dice,
        adapters=lambda: _adapters(folder),
        cloudflared=options.pop(
            "cloudflared", [sys.executable, "-m", "tests.support.cloudflared", str(folder)]
        ),
        discord=options.pop("discord", "http://127.0.0.1:0"),  # Never the real one.
        ready=lambda *where: print(*where, flush=True),
        **options,
    )
