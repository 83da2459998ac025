"""A real Shadowtable in a process of its own, reached over loopback, with dice that a test can load."""

import json
import os
import subprocess
import sys
from itertools import chain
from pathlib import Path


class Server:
    """`options` are those of `serve`. What it writes to standard error is kept in `errors`."""

    def __init__(self, folder, database_url="", **options):
        self.folder, self.options, self.port = Path(folder), options, 0
        self.environment = os.environ | {"DATABASE_URL": database_url}
        self.data, self.dice, self.errors = (self.folder / name for name in ("data", "dice.txt", "errors.txt"))
        self.database = self.data / "shadowtable.sqlite3"
        self.dice.write_text("")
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

    def load_dice(self, *rolls):
        self.dice.write_text(" ".join(map(str, chain.from_iterable(rolls))))


if __name__ == "__main__":
    from shadowtable.web.server import serve
    from tests.support.dice import DiceFromFile

    folder, port, options = Path(sys.argv[1]), int(sys.argv[2]), json.loads(sys.argv[3])
    dice = DiceFromFile(folder / "dice.txt")
    serve(folder / "data", port, dice=dice, ready=lambda *where: print(*where, flush=True), **options)
