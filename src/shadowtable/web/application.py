"""The ASGI application: Django for pages and the API, and the live socket beside it."""

from tempfile import SpooledTemporaryFile
from typing import IO, Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from shadowtable.campaign.envelope import MAX_BACKUP, MAX_BYTES, too_large
from shadowtable.web import lanes, live
from shadowtable.web.settings import MAX_REQUEST

# Django's own ASGI handler starts a thread and a database connection for each request. These are kept.
_django: Any = WSGIHandler()
_pages = WSGIMiddleware(_django, workers=lanes.THREADS)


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


async def _hand_over(scope: Any, body: IO[bytes], send: Any) -> None:
    length = body.tell()
    body.seek(0)

    async def receive() -> Any:
        return {"type": "http.request", "body": body.read(MAX_REQUEST), "more_body": body.tell() < length}

    headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    await _pages(scope | {"headers": [*headers, (b"content-length", b"%d" % length)]}, receive, send)
