"""Universal VTT, as Dungeondraft, DungeonFog and others write it. It measures in squares, and has no scale."""

import binascii
import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from PIL import Image
from pydantic import BaseModel, BeforeValidator, Field

from shadowtable.campaign import envelope
from shadowtable.errors import InputError
from shadowtable.files.tiles import check_size, read_backdrop
from shadowtable.geometry.drafting import clipped, scaled
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Point, Segment

KIND = "Universal VTT"
ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")

Figure = Annotated[float, Field(allow_inf_nan=False, gt=-1e6, lt=1e6)]
_or_none = BeforeValidator(lambda listed: [] if listed is None else listed)


class _Point(BaseModel):
    x: Figure
    y: Figure


class _Resolution(BaseModel):
    map_origin: _Point = _Point(x=0, y=0)
    map_size: _Point


class _Portal(BaseModel):
    bounds: Annotated[list[_Point], Field(min_length=2)]
    closed: bool = True


class _File(BaseModel):
    """Its `format` is not read: the versions differ only in what they leave out."""

    resolution: _Resolution
    line_of_sight: Annotated[list[list[_Point]], _or_none] = []
    objects_line_of_sight: Annotated[list[list[_Point]], _or_none] = []
    portals: Annotated[list[_Portal], _or_none] = []


@dataclass(frozen=True)
class Imported:
    layout: Layout  # In squares.
    portals: Sequence[tuple[Point, bool]]  # The middle of each, and whether it is closed.
    picture: Image.Image | None

    def in_metres(self, square: float) -> Layout:
        return scaled(self.layout, square)


def read_uvtt(name: str, content: bytes) -> Imported:
    """A portal that is not closed lets sight through. Most are windows, and so all are taken for one."""
    check_size(name, len(content))
    document = envelope.parsed(KIND, content)
    if not isinstance(document, dict) or "resolution" not in document:
        raise InputError(f"{name} is not a {KIND} file: it has no resolution.")
    with envelope.checking(f"{KIND} file"):
        file = _File.model_validate(document)
    origin, width, height = file.resolution.map_origin, file.resolution.map_size.x, file.resolution.map_size.y

    def segments(line: Sequence[_Point]) -> Iterator[Segment]:
        for one, other in pairwise(line):
            yield Segment(one.x - origin.x, one.y - origin.y, other.x - origin.x, other.y - origin.y)

    def on_the_picture(lines: Sequence[Segment]) -> tuple[Segment, ...]:
        return tuple(filter(None, (clipped(each, 0, 0, width, height) for each in lines)))

    walls = [each for line in (*file.line_of_sight, *file.objects_line_of_sight) for each in segments(line)]
    portals = [(next(segments([each.bounds[0], each.bounds[-1]])), each.closed) for each in file.portals]
    doors, windows = ([line for line, closed in portals if closed == wanted] for wanted in (True, False))
    layout = Layout(width, height, 1, on_the_picture(walls), on_the_picture(doors), on_the_picture(windows))
    middles = [(Point(round(line.middle.x, 4), round(line.middle.y, 4)), closed) for line, closed in portals]
    inside = [(at, closed) for at, closed in middles if 0 <= at.x <= width and 0 <= at.y <= height]
    return Imported(layout, inside, _picture(name, document.pop("image", None)))


def _picture(name: str, encoded: Any) -> Image.Image | None:
    if encoded in (None, ""):
        return None
    try:
        content = b64decode(re.sub(r"^data:[^,]*,", "", encoded))
    except (binascii.Error, TypeError, ValueError):
        raise InputError(f"The image in {name} is damaged: it is not whole base64.") from None
    return read_backdrop(f"The image in {name}", content)
