"""The socket that keeps each seat's page current. It only sends; commands come over HTTP."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock, Timer
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from django.db import Error, close_old_connections
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port

from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.store import campaigns, seats
from shadowtable.web import access, presence, tv
from shadowtable.web.access import Visit
from shadowtable.web.addresses import is_own_host
from shadowtable.web.limits import MAX_PAGES_OPEN
from shadowtable.web.queueing import in_turn
from shadowtable.web.rendering import Drawing, changes, digest
from shadowtable.web.story import drawing
from shadowtable.web.tunnel import tunnel

HEARTBEAT = 5
PAINTERS = 4
RETRY = 1
FORMAT = b"format=3"  # Of a push. A page that was left open through an update asks for another.
RELOAD = {"gone": True}
ADDRESS = re.compile(r"/(?:(gm|play)/([0-9a-f]{10})|tv/([\w-]+))/live")

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class _Watcher:
    """One open page. It is sent only the newest drawing, so a slow phone never builds up a backlog."""

    def __init__(self, visit: Visit, send: Send) -> None:
        self.visit, self.loop = visit, asyncio.get_running_loop()
        self._drawn: Drawing | None = {}  # None once the seat is gone.
        self._fresh = asyncio.Event()
        self._send = send

    def show(self, drawn: Drawing | None) -> None:
        self._drawn = drawn
        self._fresh.set()

    async def push(self, came_with: str) -> None:
        sent: Drawing = {}
        while (drawn := self._drawn) is not None:
            if drawn and not sent and came_with and came_with == digest(drawn):
                sent = drawn
                await self._say({"regions": {}})
            # A player whose page is unchanged hears nothing, so a secret action makes no sound.
            elif (news := changes(sent, drawn)) or (sent and self.visit.seat.gm):
                sent = drawn
                await self._say({"regions": news})
            await self._fresh.wait()
            self._fresh.clear()
        await self._say(RELOAD)

    async def beat(self) -> None:
        """A sleeping phone loses its socket without a word. Its page notices when nothing comes."""
        while True:
            # Every page's comes at the same moment, which wakes the server once.
            await asyncio.sleep(HEARTBEAT * (round(monotonic() / HEARTBEAT) + 1) - monotonic())
            await self._say({})

    async def _say(self, message: Message) -> None:
        await self._send({"type": "websocket.send", "text": json.dumps(message, separators=(",", ":"))})


_watchers: defaultdict[str, set[_Watcher]] = defaultdict(set)
# They keep the database out of the event loop. A campaign has one at a time, so its drawings come in order,
# and a slow one leaves the others to the other tables.
_painters = ThreadPoolExecutor(PAINTERS, "painter")
_stale: set[str] = set()
_being_painted: set[str] = set()
_assigning = Lock()


def changed(campaign_id: str | None) -> None:
    """Redraw the open pages of a campaign, or of all. A burst of changes is drawn once."""
    with _assigning:
        _stale.update([campaign_id] if campaign_id else list(_watchers))
        _assign()


def has_players(campaign_id: str) -> bool:
    return any(each.visit.seat not in (GM, ONLOOKER) for each in list(_watchers[campaign_id]))


async def socket(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    try:
        visit = await asyncio.wrap_future(_painters.submit(_admit, scope))
    except (InputError, Error):
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    wanted, _, came_with = scope["query_string"].partition(b"&digest=")
    if wanted != FORMAT:
        await send({"type": "websocket.send", "text": json.dumps(RELOAD)})
        return
    watcher, watchers = _Watcher(visit, send), _watchers[visit.campaign.id]
    if sum(each.visit.seat == visit.seat for each in watchers) >= MAX_PAGES_OPEN:
        await send({"type": "websocket.close", "code": 1013, "reason": "This seat has too many pages open."})
        return
    watchers.add(watcher)
    jobs = (watcher.push(came_with.decode("latin-1")), watcher.beat(), _listen(receive))
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        with presence.page_open(visit.campaign.id, visit.token):
            changed(visit.campaign.id)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        watchers.discard(watcher)
        if not visit.seat.gm:
            changed(visit.campaign.id)  # The GM sees who has dropped out.
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _admit(scope: Message) -> Visit:
    close_old_connections()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    address, host = ADDRESS.fullmatch(scope["path"]), headers.get("host", "")
    # A browser lets any site open a socket with our cookies, so the page must be one of ours.
    own_host = scope["server"][1] == tunnel().port or is_own_host(split_domain_port(host)[0])
    own_page = own_host and urlsplit(headers.get("origin", "")).netloc == host
    if not (address and own_page):
        raise InputError("Not a page of this table.")
    if address[3]:
        return access.onlooking(address[3])
    return access.visit(parse_cookie(headers.get("cookie", "")), address[1], address[2])


def _assign() -> None:
    for campaign_id in _stale - _being_painted:
        _stale.remove(campaign_id)
        if _watchers[campaign_id]:
            _being_painted.add(campaign_id)
            _painters.submit(_paint, campaign_id).add_done_callback(lambda drawing: drawing.result())


def _paint(campaign_id: str) -> None:
    try:
        with in_turn():
            _redraw(campaign_id)
    except Error:  # No later change may come to bring these pages up to date.
        again = Timer(RETRY, changed, [campaign_id])
        again.daemon = True
        again.start()
    finally:
        with _assigning:
            _being_painted.remove(campaign_id)
            _assign()


def _redraw(campaign_id: str) -> None:
    close_old_connections()
    drawings: dict[_Watcher, Drawing | None] = dict.fromkeys(list(_watchers[campaign_id]))
    if campaign := campaigns.in_play(campaign_id):
        state, tokens = campaigns.load(campaign), seats.tokens(campaign_id)
        for watcher in drawings:
            seat = watcher.visit.seat
            if seat is ONLOOKER:
                drawings[watcher] = tv.drawing(campaign, state, watcher.visit.token)
            elif seat.gm or (watcher.visit.token in tokens and seat.character in state.world.characters):
                drawings[watcher] = drawing(campaign, View(state, seat))
    if anyone := next(iter(drawings), None):
        with suppress(RuntimeError):  # The server has stopped meanwhile.
            anyone.loop.call_soon_threadsafe(_show, drawings)


def _show(drawings: Mapping[_Watcher, Drawing | None]) -> None:
    for watcher, drawn in drawings.items():
        watcher.show(drawn)


async def _listen(receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass
