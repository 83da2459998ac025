"""Pointing at the map. A ping is gone in a moment, so it is kept only in each process's memory."""

from secrets import token_hex

from shadowtable.geometry.shapes import Point
from shadowtable.store import changes
from shadowtable.web.maps.parts import part

_latest: dict[str, str] = {}


def ping(campaign_id: str, at: Point, look: str) -> None:
    changes.call_out(campaign_id, part("ping", id=token_hex(4), at=at, look=look))


def heard(campaign_id: str, drawn: str) -> None:
    _latest[campaign_id] = drawn


def latest(campaign_id: str) -> list[str]:
    return [_latest[campaign_id]] if campaign_id in _latest else []
