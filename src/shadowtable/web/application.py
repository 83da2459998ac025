"""The ASGI application: Django for pages and the API, and the live socket beside it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import SpooledTemporaryFile
from typing import Any

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler

from shadowtable.campaign.envelope import MAX_BACKUP, MAX_BYTES, too_large
from shadowtable.web import lanes, live
from shadowtable.web.settings import MAX_REQUEST

# Django's own ASGI handler starts a thread and a database connection for each request. These are kept.
_django: Any = WSGIHandler()
_threads = ThreadPoolExecutor(lanes.THREADS, "request")


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        return await live.socket(scope, receive, send)
    # The body is taken here: Django reads none of no stated length, and a slow upload would hold a thread.
    headers, most = dict(scope["headers"]), MAX_BACKUP if scope["path"] == "/restore" else MAX_BYTES
    with SpooledTemporaryFile(MAX_REQUEST) as body:
        stated, more = int(headers.get(b"content-length", 0)), True
        while max(stated, body.tell()) <= most + MAX_REQUEST:
            if not more:
                async with lanes.lane(scope["method"], scope["path"], headers):
                    return await _hand_over(scope, body, send)
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": too_large(most).encode()})
    return None


async def _hand_over(scope: Any, body: Any, send: Any) -> None:
    """In one trip to a thread and back. a2wsgi's own middleware makes a further one for each message."""
    headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    request = build_environ(scope | {"headers": [*headers, (b"content-length", b"%d" % body.tell())]}, body)
    body.seek(0)
    start, content = await asyncio.wrap_future(_threads.submit(_respond, request))
    await send({"type": "http.response.start", **start})
    await send({"type": "http.response.body", "body": content})


def _respond(request: Any) -> tuple[dict[str, Any], bytes]:
    start: dict[str, Any] = {}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status.split()[0])
        start["headers"] = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]

    with closing(_django(request, start_response)) as response:
        return start, b"".join(response)
