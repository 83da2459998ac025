"""The table's address on the internet, and the `cloudflared` that provides it."""

import os
import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryDirectory
from threading import RLock, Thread

from django.conf import settings
from django.http import HttpRequest

# Only in the box: lines that tell of an error name api.trycloudflare.com.
BOXED = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
RELEASES = "https://github.com/cloudflare/cloudflared/releases"
MISSING = f"This needs Cloudflare's free program cloudflared. Install it from {RELEASES}, and start again."


class Tunnel:
    """It has a port of its own, because all that comes through it comes from this machine.

    With a `lasting` address, another program such as Tailscale keeps the tunnel, and this only answers it.
    """

    def __init__(self, cloudflared: Sequence[str] = ("cloudflared",), lasting: str = "") -> None:
        self.port, self.lasting = 0, lasting
        self.address = self.problem = ""
        self.admits_gm = False
        self.listeners: list[Callable[[], None]] = []
        self._cloudflared = cloudflared
        self._process: Popen[str] | None = None
        self._switching = RLock()

    @property
    def is_on(self) -> bool:
        """From the moment that it is asked for, even before it has an address."""
        return bool(self._process or self.address)

    @property
    def is_missing(self) -> bool:
        return not (self.lasting or shutil.which(self._cloudflared[0]))

    def open(self) -> None:
        with self._switching:
            if self.is_on:
                return
            if self.lasting:
                self._become(address=self.lasting)
            elif self.is_missing:
                self._become(problem=MISSING)
            else:
                self._start()

    def close(self, problem: str = "") -> None:
        with self._switching:
            process, self._process, self.admits_gm = self._process, None, False
            if process:
                process.kill()  # Asked nicely, it waits 30 s for the players' sockets.
                process.wait()
            self._become(problem=problem)

    def _start(self) -> None:
        # A config file or a variable that is meant for a named tunnel breaks a quick one.
        scratch = TemporaryDirectory(ignore_cleanup_errors=True)
        (config := Path(scratch.name, "empty.yml")).touch()
        environment = {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}
        options = ["--config", str(config), "--no-autoupdate", "--url", f"http://127.0.0.1:{self.port}"]
        command = [*self._cloudflared, "tunnel", *options]
        try:
            self._process = Popen(
                command, stdin=DEVNULL, stdout=DEVNULL, stderr=PIPE, env=environment, errors="replace"
            )
        except OSError as error:
            self._become(problem=f"cloudflared could not be started: {error.strerror}.")
        else:
            self._become()
            Thread(target=self._follow, args=[self._process, scratch], name="tunnel", daemon=True).start()

    def _follow(self, process: Popen[str], scratch: TemporaryDirectory[str]) -> None:
        """To its end, or it would block on a full pipe. Once it is open its lines can name players' links."""
        last_words = ""
        with scratch, process:
            for line in process.stderr or ():
                with self._switching:
                    if self._process is process and not self.address:
                        last_words = line.strip()[:300]
                        if found := BOXED.search(line):
                            self._become(address=found[1])
        with self._switching:
            if self._process is process:
                self.close(
                    "cloudflared has stopped, so remote players are cut off. Invite them again."
                    if self.address
                    else f"No address was given. Is this computer online? cloudflared said: {last_words}"
                )

    def _become(self, *, address: str = "", problem: str = "") -> None:
        self.address, self.problem = address, problem
        for listener in self.listeners:
            listener()


def tunnel() -> Tunnel:
    own: Tunnel = settings.TUNNEL
    return own


def is_remote(request: HttpRequest) -> bool:
    return int(request.get_port()) == tunnel().port


def is_fleeting(request: HttpRequest) -> bool:
    """Whether it came to an address that ends with this start."""
    return is_remote(request) and not tunnel().lasting
