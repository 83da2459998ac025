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

from shadowtable.campaign.envelope import MAX_BACKUP, MAX_BYTES, too_large
from shadowtable.errors import InputError
from shadowtable.store.database import migrate
from shadowtable.web.settings import MAX_REQUEST, configure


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
            if scope["type"] == "websocket":
                await live.socket(scope, receive, send)
            elif _exceeds(
                dict(scope["headers"]), most := MAX_BACKUP if scope["path"] == "/restore" else MAX_BYTES
            ):
                # Django would store the whole body before looking at it.
                await send(
                    {
                        "type": "http.response.start",
                        "status": 413,
                        "headers": [(b"content-type", b"text/plain")],
                    }
                )
                await send({"type": "http.response.body", "body": too_large(most).encode()})
            else:
                await pages(scope, receive, send)

        # WhiteNoise reads its few small files synchronously, which Django remarks on for each one.
        warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")
        # The access log is off because links are secrets.
        options = uvicorn.Config(
            application,
            lifespan="off",
            log_level="error",
            access_log=False,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=1,
        )
        ready(listener.getsockname()[1], f"/gm-link/{install().gm_token}")
        uvicorn.Server(options).run([listener])


def _exceeds(headers: dict[bytes, bytes], most: int) -> bool:
    """A body of no stated length counts as too large: browsers never send one."""
    return b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > most + MAX_REQUEST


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
