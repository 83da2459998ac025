"""A real Shadowtable in a process of its own, reached over loopback, with dice that a test can load."""

import subprocess
import sys
from itertools import chain
from pathlib import Path


class Server:
    def __init__(self, folder, lan=False):
        self.folder, self.lan, self.port = Path(folder), lan, 0
        self.dice = self.folder / "dice.txt"
        self.dice.write_text("")
        self.start()

    def start(self):
        command = [sys.executable, "-m", __name__, self.folder, str(self.port), str(int(self.lan))]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2]
        )
        port, path = self.process.stdout.readline().split()
        self.port = int(port)
        self.url = f"http://127.0.0.1:{port}"
        self.gm_link = self.url + path

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def load_dice(self, *rolls):
        self.dice.write_text(" ".join(map(str, chain.from_iterable(rolls))))


if __name__ == "__main__":
    from shadowtable.web.server import serve
    from tests.support.dice import DiceFromFile

    folder, port, lan = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3] == "1"
    dice = DiceFromFile(folder / "dice.txt")
    serve(folder / "data", port, lan=lan, dice=dice, ready=lambda *where: print(*where, flush=True))
