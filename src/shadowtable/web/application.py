"""The ASGI application: Django for pages and the API, and the live socket beside it."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIHandler

from shadowtable.campaign.envelope import MAX_BACKUP, MAX_BYTES, too_large
from shadowtable.web import live
from shadowtable.web.settings import MAX_REQUEST

THREADS = 8

# Django's own ASGI handler starts a thread and a database connection for each request. These are kept.
_django: Any = WSGIHandler()
_pages = WSGIMiddleware(_django, workers=THREADS)


async def application(scope: Any, receive: Any, send: Any) -> None:
    most = MAX_BACKUP if scope["path"] == "/restore" else MAX_BYTES
    if scope["type"] == "websocket":
        await live.socket(scope, receive, send)
    elif _exceeds(dict(scope["headers"]), most):
        # Django would store a whole upload before looking at it.
        headers = [(b"content-type", b"text/plain")]
        await send({"type": "http.response.start", "status": 413, "headers": headers})
        await send({"type": "http.response.body", "body": too_large(most).encode()})
    else:
        await _pages(scope, receive, send)


def _exceeds(headers: dict[bytes, bytes], most: int) -> bool:
    """A body of no stated length counts as too large: browsers never send one."""
    return b"transfer-encoding" in headers or int(headers.get(b"content-length", 0)) > most + MAX_REQUEST
