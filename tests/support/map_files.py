"""Universal VTT files: a hall of 10 by 6 squares, with a vault behind a door at its right."""

import io
import json
from base64 import b64encode

from PIL import Image, ImageDraw

PER_SQUARE = 80


def picture(vault="navy", kind="png", squares=(10, 6)):
    image = Image.new("RGB", [each * PER_SQUARE for each in squares], "olive")
    ImageDraw.Draw(image).rectangle((7 * PER_SQUARE, 0, *image.size), fill=vault)
    image.save(file := io.BytesIO(), kind)
    return file.getvalue()


def uvtt(origin=(0, 0), walls=(), portals=(), squares=(10, 6), **fields):
    """Walls and portals are given from the picture's corner, and join those that it always has."""

    def line(*ends):
        return [{"x": x + origin[0], "y": y + origin[1]} for x, y in zip(ends[::2], ends[1::2], strict=True)]

    size = {"map_origin": line(0, 0)[0], "map_size": dict(zip("xy", squares, strict=True))}
    document = {
        "format": 0.3,
        "resolution": size | {"pixels_per_grid": PER_SQUARE},
        "line_of_sight": [line(*each) for each in ((7, 0, 7, 2), (7, 3, 7, 6), *walls)],
        "objects_line_of_sight": [],
        "portals": [
            {"bounds": line(*ends), "closed": closed} for *ends, closed in ((7, 2, 7, 3, True), *portals)
        ],
        "image": b64encode(picture()).decode(),
    }
    return json.dumps(
        {name: value for name, value in (document | fields).items() if value is not None}
    ).encode()
