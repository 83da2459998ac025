"""Pictures as they are kept: upright, no larger than needed, and without what the camera noted."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from PIL import Image, ImageOps, UnidentifiedImageError

from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.errors import InputError
from shadowtable.runs.names import Names, name_for_a_file

MAX_PICTURE = 20 * MEGABYTE
MAX_MEGAPIXELS = 50
# The longest side, in pixels.
LARGE, PORTRAIT, FACE = 4096, 768, 128
LOSSLESS_UP_TO = 8 * MEGABYTE
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "AVIF")
ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".avif")

Image.MAX_IMAGE_PIXELS = 10**9  # Pillow would warn of a map that is within our own limits.

Format = Literal["jpeg", "png", "webp"]


@dataclass(frozen=True)
class Picture:
    name: str
    format: Format
    width: int
    height: int
    content: bytes
    face: bytes  # A small square of it, as WebP.


def read_picture(name: str, content: bytes, longest: int = LARGE) -> Picture:
    check_size(name, len(content))
    with opening(name, content, MAX_MEGAPIXELS) as opened:
        source, image = opened.format, _plain(opened, longest)
    kind: Format = "jpeg" if source in ("JPEG", "MPO") else "webp" if source in ("WEBP", "AVIF") else "png"
    if len(written := _written(image, kind)) > LOSSLESS_UP_TO and kind == "png":
        kind, written = "webp", _written(image, "webp")
    face = ImageOps.fit(image, (FACE, FACE), centering=(0.5, 0.25))  # A head is above the middle.
    return Picture(name, kind, image.width, image.height, written, _written(face, "webp"))


@contextmanager
def opening(name: str, content: bytes, megapixels: int) -> Iterator[Image.Image]:
    """Whatever is wrong with the picture, also once the block decodes it, is refused with its cause."""
    too_many = InputError(f"{name} has more than {megapixels} megapixels. Scale it down first.")
    try:
        opened = Image.open(io.BytesIO(content), formats=FORMATS)
        if opened.width * opened.height > megapixels * 10**6:
            raise too_many
        yield opened
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_many from None
    except UnidentifiedImageError:
        raise InputError(f"{name} is not a picture. Use a JPEG, PNG, WebP, GIF, BMP or AVIF file.") from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise InputError(f"{name} is damaged or cut short.") from None


def key_of(picture: Picture, run: str | None) -> str:
    return sha256(repr(None if run is None else (run, picture.name)).encode() + picture.content).hexdigest()[
        :20
    ]


def check_size(name: str, size: int) -> None:
    if size > MAX_PICTURE:
        raise InputError(f"{name} is larger than {MAX_PICTURE // MEGABYTE} MB, the most that a picture may be.")


def claim_name(wanted: str, names: Names) -> str:
    ending = next((wanted[-len(each) :] for each in ENDINGS if wanted.lower().endswith(each)), ".png")
    return names.claim(name_for_a_file(wanted.removesuffix(ending)[:100]), ending)


def upright(image: Image.Image) -> Image.Image:
    """Decoded, in RGB or RGBA."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "I;16":  # Converted as it is, all but its darkest greys would be white.
        image = image.point(lambda grey: grey / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _plain(image: Image.Image, longest: int) -> Image.Image:
    image.draft(None, (longest, longest))
    image = upright(image)
    image.thumbnail((longest, longest))
    image.info = {}
    return image


def _written(image: Image.Image, kind: Format) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, quality=88, method=2, compress_level=3)
    return file.getvalue()
