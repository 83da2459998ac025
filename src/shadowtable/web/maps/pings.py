"""Pointing at the map. A ping is gone in a moment, so it is kept nowhere but here."""

from secrets import token_hex

from shadowtable.geometry.shapes import Point
from shadowtable.web.maps.parts import part

_latest: dict[str, str] = {}


def ping(campaign_id: str, at: Point, look: str) -> None:
    _latest[campaign_id] = part("ping", id=token_hex(4), at=at, look=look)


def latest(campaign_id: str) -> list[str]:
    return [_latest[campaign_id]] if campaign_id in _latest else []
