"""The ASGI application: Django for pages and the API, and the live socket beside it."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple, TypeVar

from a2wsgi.wsgi import build_environ
from django.core.handlers.wsgi import WSGIHandler
from django.http.cookie import parse_cookie

from shadowtable.campaign.envelope import MAX_BYTES, MEGABYTE
from shadowtable.web import access, lanes, limits, live
from shadowtable.web.queueing import in_turn
from shadowtable.web.settings import MAX_REQUEST

T = TypeVar("T")

# Django's own ASGI handler starts a thread and a database connection for each request. These are kept.
_django: Any = WSGIHandler()
_threads = ThreadPoolExecutor(lanes.THREADS, "request")


class _Answer(NamedTuple):
    start: dict[str, Any]
    content: bytes
    rest: Iterator[bytes] | None  # Of a long download.


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        return await live.socket(scope, receive, send)
    # The body is taken here: Django reads none of no stated length, and a slow upload would hold a thread.
    headers = dict(scope["headers"])
    most = await _most(scope["path"], headers.get(b"cookie", b""))
    with SpooledTemporaryFile(MAX_REQUEST) as body:
        stated, more = int(headers.get(b"content-length", 0)), True
        while max(stated, body.tell()) <= most + MAX_REQUEST:
            if not more:
                lane = lanes.lane(scope["method"], scope["path"], headers)
                async with lane:
                    answer = await _hand_over(scope, body)
                return await _pass_on(answer, lane, receive, send)
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body.write(message.get("body", b""))
            more = message.get("more_body", False)
    await send({"type": "http.response.start", "status": 413, "headers": [(b"content-type", b"text/plain")]})
    await send({"type": "http.response.body", "body": limits.refusal(scope["path"], most).encode()})
    return None


async def _most(path: str, cookies: bytes) -> int:
    """Only the GM may send what could fill the disk."""
    most = limits.largest(path)
    if most > limits.FROM_ANYONE and not await _on_a_thread(
        access.is_gm, parse_cookie(cookies.decode("latin-1"))
    ):
        return MAX_BYTES
    return most


async def _hand_over(scope: Any, body: Any) -> _Answer:
    """In one trip to a thread and back. a2wsgi's own middleware makes a further one for each message."""
    headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
    request = build_environ(scope | {"headers": [*headers, (b"content-length", b"%d" % body.tell())]}, body)
    body.seek(0)
    is_command = lanes.kind_of(scope["method"], scope["path"]) == "commands"
    return await _on_a_thread(in_turn()(_respond) if is_command else _respond, request)


async def _pass_on(answer: _Answer, lane: asyncio.Semaphore, receive: Any, send: Any) -> None:
    """A long download goes a piece at a time, and holds no thread while the line is busy."""
    start, content, rest = answer
    await send({"type": "http.response.start", **start})
    if rest:
        hung_up = asyncio.ensure_future(receive())
        while content and not hung_up.done():
            await send({"type": "http.response.body", "body": content, "more_body": True})
            async with lane:
                content = await _on_a_thread(_next_piece, rest)
        hung_up.cancel()
    await send({"type": "http.response.body", "body": content})


def _on_a_thread(work: Callable[[Any], T], given: object) -> asyncio.Future[T]:
    return asyncio.wrap_future(_threads.submit(work, given))


def _respond(request: Any) -> _Answer:
    start: dict[str, Any] = {}

    def start_response(status: str, headers: list[tuple[str, str]]) -> None:
        start["status"] = int(status.split()[0])
        start["headers"] = [(name.lower().encode(), value.strip().encode("latin-1")) for name, value in headers]

    pieces = _until_closed(_django(request, start_response))
    content = _next_piece(pieces)
    return _Answer(start, content, pieces if len(content) >= MEGABYTE else None)


def _until_closed(response: Any) -> Iterator[bytes]:
    """One that is left unread is not closed here: that would touch the database from the event loop."""
    yield from iter(response)
    response.close()


def _next_piece(pieces: Iterator[bytes]) -> bytes:
    piece = bytearray()
    for each in pieces:
        piece += each
        if len(piece) >= MEGABYTE:
            break
    return bytes(piece)
