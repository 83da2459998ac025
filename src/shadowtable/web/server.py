"""Running the table."""

import errno
import gc
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

import ifaddr
import uvicorn

from shadowtable.errors import InputError
from shadowtable.store.database import opened, sole_server
from shadowtable.web import running
from shadowtable.web.discord.webhook import DISCORD
from shadowtable.web.settings import Adapters, configure
from shadowtable.web.tunnel import Tunnel

# Ctrl-C, `kill` or a shutdown, a closed terminal, and Ctrl-Break. No system has all four.
ORDERLY_STOPS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


def serve(
    folder: Path,
    port: int,
    *,
    dice: Random,
    ready: Callable[[int, str], None],
    lan: bool = False,
    public_url: str = "",
    new_gm_link: bool = False,
    share: bool = False,
    share_at: str = "",
    pause: float = 30,
    adapters: Adapters = ifaddr.get_adapters,
    cloudflared: Sequence[str] = ("cloudflared",),
    discord: str = DISCORD,
) -> None:
    """Run until stopped. `ready` is given the port and the path of the GM's link.

    A campaign is backed up when it has not changed for `pause` seconds.
    """
    tunnel = Tunnel(cloudflared, share_at)
    configure(folder, dice=dice, lan=lan, public_url=public_url, adapters=adapters, tunnel=tunnel)
    with (
        _listen(port, lan) as listener,
        _listen(port + 1 if port and share_at else 0, lan=False) as far_end,
        sole_server(folder),
        opened(folder),
    ):
        # These need Django's settings.
        from shadowtable.store import campaigns, changes, demos
        from shadowtable.store.keeper import Keeper
        from shadowtable.web import live, simulating
        from shadowtable.web.discord.herald import Herald
        from shadowtable.web.gateway import gateway
        from shadowtable.web.maps import pings

        port, keeper, herald = listener.getsockname()[1], Keeper(pause), Herald(discord)
        installation = campaigns.install(demos.found, port, lan, public_url, new_gm_link=new_gm_link)
        changes.hear(pings.heard)
        changes.listen(live.changed, keeper.changed, herald.changed)
        tunnel.port = far_end.getsockname()[1]
        _tune_python()
        options = uvicorn.Config(
            gateway,
            lifespan="off",
            log_level="error",
            access_log=False,  # Links are secrets.
            proxy_headers=bool(public_url),
            ws_max_size=1024,
            ws_ping_interval=10,  # With the wait for its answer, the GM soon sees a phone that has gone silent.
            ws_ping_timeout=15,
            ws_per_message_deflate=False,
            timeout_keep_alive=15,  # Clients such as httpx reuse a connection for 5 s, just as it would close.
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(options)
        _stop_in_order(server)
        gm_path = f"/gm-link/{installation.gm_token}"
        link = (public_url or f"http://127.0.0.1:{port}") + gm_path
        with keeper.at_work(), herald.at_work(), _followed(tunnel), running.findable(folder, link):
            ready(port, gm_path)
            if share or share_at:
                tunnel.open()
            server.run([listener, far_end])
            simulating.stop_all()


@contextmanager
def _followed(tunnel: Tunnel) -> Iterator[None]:
    """The GM's pages show what becomes of it, and it ends with the server."""
    from shadowtable.store import seats
    from shadowtable.web import door, live

    door.expected.update(seats.remote_players())
    tunnel.listeners += [door.clear, partial(live.changed, None)]
    try:
        yield
    finally:
        tunnel.listeners.clear()
        tunnel.close()


def _stop_in_order(server: uvicorn.Server) -> None:
    """Uvicorn raises its signal again when it stops, which would end the program before the last backup."""
    for stop in (each for each in signal.Signals if each.name in ORDERLY_STOPS):
        if signal.getsignal(stop) != signal.SIG_IGN:  # As `nohup` asks.
            signal.signal(stop, server.handle_exit)


def _tune_python() -> None:
    # A command lets go of the interpreter at every query, and would wait 5 ms each time beside a slow job.
    sys.setswitchinterval(0.0005)
    # A collection stops every table and finds little, so it is made rare, and skips what is loaded by now.
    gc.collect()
    gc.freeze()
    gc.set_threshold(50_000, 4, 10)


def _listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        reason = (
            "is in use, perhaps by another Shadowtable"
            if error.errno == errno.EADDRINUSE
            else f"cannot be used: {os.strerror(error.errno or 0)}"
        )
        raise InputError(f"Port {port} {reason}. Choose another with --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
