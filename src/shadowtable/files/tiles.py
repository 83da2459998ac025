"""A map's picture, cut into tiles at several sizes, and a tile as a player may see it.

Tiles are kept without loss, and each smaller size averages whole blocks of pixels. So a pixel owes nothing to
any ground but its own, and masking it hides all of it.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import ceil, log2
from typing import NamedTuple
from zlib import Z_RLE

from PIL import Image, ImageDraw

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.files.pictures import opening, upright

MAX_MAP = 100 * MEGABYTE
MAX_MEGAPIXELS = 100
HALVED_ABOVE = 50  # Megapixels.
LONGEST = 32_768
SIDE = 512
LEVELS = 5  # However large the picture is, as their number would tell.
MARGIN = 2.5  # Pixels by which drawing a polygon can overshoot it.

Pixels = tuple[int, int]
Outline = tuple[bool, Sequence[tuple[float, float]]]
"""Whether it is open ground or a hole in some, and its corners in a tile's pixels."""


class Tile(NamedTuple):
    level: int  # How often the picture has been halved.
    column: int
    row: int


def check_size(name: str, size: int) -> None:
    if size > MAX_MAP:
        raise InputError(f"{name} is larger than {MAX_MAP // MEGABYTE} MB, the most that a map may be.")


def read_backdrop(name: str, content: bytes) -> Image.Image:
    with opening(name, content, MAX_MEGAPIXELS) as opened:
        if max(opened.size) > LONGEST:
            raise InputError(f"{name} is more than {LONGEST:,} pixels a side. Scale it down first.")
        image = upright(opened)
        if image.width * image.height > HALVED_ABOVE * 10**6:
            image = image.reduce(2)
    if image.mode == "RGBA":
        image, clear = Image.new("RGB", image.size), image
        image.paste(clear, mask=clear)
    image.info = {}
    return image


def cut(image: Image.Image) -> Iterator[tuple[Tile, bytes]]:
    """All are of one size. Past the picture's edge they are black, as fog is."""
    for level in range(LEVELS):
        for tile in covering(image.size, level):
            left, top = tile.column * SIDE, tile.row * SIDE
            yield tile, _saved(image.crop((left, top, left + SIDE, top + SIDE)), "png")
        image = image.reduce(2)


def overview(size: Pixels) -> list[tuple[Tile, int]]:
    """A few tiles that show all of the picture, each with the number of its pixels that a side spans."""
    level = min(LEVELS - 1, max(0, ceil(log2(max(size) / (2 * SIDE)))))
    shrunk = ceil(size[0] / 2**level), ceil(size[1] / 2**level)
    return [(tile, SIDE * 2**level) for tile in covering(shrunk, level)]


def covering(size: Pixels, level: int) -> list[Tile]:
    """`size` is the picture's at that level."""
    return [Tile(level, *each) for each in product(*(range(ceil(side / SIDE)) for side in size))]


def joined(size: Pixels, fetch: Callable[[Tile], bytes | None]) -> bytes:
    """The whole picture again, as a file that can be imported."""
    image = Image.new("RGB", size)
    for tile in covering(size, 0):
        if content := fetch(tile):
            image.paste(_loaded(content), (tile.column * SIDE, tile.row * SIDE))
    return lossless if len(lossless := _saved(image, "png")) <= MAX_MAP else _saved(image, "jpeg")


def served(content: bytes, outlines: Sequence[Outline] | None = None) -> bytes:
    """As a JPEG. With outlines, which come outermost first, all that they leave out is black."""
    image = _loaded(content)
    if outlines is not None:
        mask = Image.new("1", image.size)
        for is_open, corners in outlines:
            ImageDraw.Draw(mask).polygon(corners, fill=is_open)
        image = Image.composite(image, Image.new("RGB", image.size), mask)
    return _saved(image, "jpeg")


def _loaded(content: bytes) -> Image.Image:
    with opening("A tile of the map", content, 1) as opened:
        return opened.convert("RGB")


def _saved(image: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=85, compress_level=1, compress_type=Z_RLE)
    return file.getvalue()
