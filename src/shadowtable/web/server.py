"""Running the table."""

import errno
import os
import socket
import warnings
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

import uvicorn

from shadowtable.errors import InputError
from shadowtable.store.database import migrate
from shadowtable.web.settings import configure


def serve(folder: Path, port: int, *, lan: bool, dice: Random, ready: Callable[[int, str], None]) -> None:
    """Run until interrupted. `ready` is given the port and the path of the GM's link."""
    with _listen(port, lan) as listener:
        configure(folder, lan=lan, dice=dice)
        migrate(folder)
        # These need Django's settings.
        from django.core.handlers.asgi import ASGIHandler

        from shadowtable.store.campaigns import install
        from shadowtable.web import live

        pages = ASGIHandler()

        async def application(scope: Any, receive: Any, send: Any) -> None:
            await (live.socket if scope["type"] == "websocket" else pages)(scope, receive, send)

        # WhiteNoise reads its few small files synchronously, which Django remarks on for each one.
        warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")
        # The access log is off because links are secrets.
        options = uvicorn.Config(
            application,
            lifespan="off",
            log_level="error",
            access_log=False,
            ws_max_size=1024,
            timeout_graceful_shutdown=1,
        )
        ready(listener.getsockname()[1], f"/gm-link/{install().gm_token}")
        uvicorn.Server(options).run([listener])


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
