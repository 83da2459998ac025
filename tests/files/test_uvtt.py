"""Universal VTT as it is really written, and `shadowtable map check`."""

import io
import json
from base64 import b64encode

import pytest
from PIL import Image

from shadowtable.errors import InputError
from shadowtable.files.tiles import MAX_MAP, Tile, cut, joined
from shadowtable.files.uvtt import read_uvtt
from tests.support.map_files import picture, uvtt
from tests.support.server import shadowtable


@pytest.mark.parametrize(
    "content",
    [
        uvtt(format=0.2, objects_line_of_sight=None),
        uvtt(format=1.0, image=b64encode(picture(kind="webp")).decode()),
        uvtt(format=None, origin=(12.5, -3)),
        uvtt(walls=[(-9, -9, -1, 40)], portals=[(14, 2, 14, 3, True)]),
        b"\xef\xbb\xbf" + json.dumps(json.loads(uvtt()), indent="\t").replace("\n", "\r\n").encode(),
    ],
    ids=["old", "webp", "moved origin", "cropped", "saved on Windows"],
)
def test_each_dialect_gives_the_same_map(content):
    found = read_uvtt("hall.dd2vtt", content)
    layout = found.in_metres(1.5)
    assert (layout.width, layout.height, layout.square, found.picture.size) == (15, 9, 1.5, (800, 480))
    assert (layout.walls, layout.doors) == (((10.5, 0, 10.5, 3), (10.5, 4.5, 10.5, 9)), ((10.5, 3, 10.5, 4.5),))


def test_the_check_lists_every_portal_on_the_picture_and_cuts_walls_at_its_edge(tmp_path):
    content = uvtt((4, 4), walls=[(-5, 1, 2, 1)], portals=[(1, 6, 2, 6, False), (-3, 0, -2, 0, True)])
    (file := tmp_path / "hall.uvtt").write_bytes(content)
    doors = [{"x": 7, "y": 2.5, "closed": True}, {"x": 1.5, "y": 6, "closed": False}]
    found = json.loads(shadowtable("map", "check", file, "--json").stdout)
    assert found == {"width": 10, "height": 6, "walls": 3, "doors": doors}
    layout = read_uvtt("hall.uvtt", content).layout
    assert (layout.walls[-1], layout.windows) == (pytest.approx((0, 1, 2, 1)), ((1, 6, 2, 6),))


def huge():
    Image.new("1", (10_001, 10_000)).save(file := io.BytesIO(), "png")
    return uvtt(image=b64encode(file.getvalue()).decode())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: uvtt()[:-40], r"damaged or cut short: it ends too soon, after [\d,]+ characters"),
        (
            lambda: uvtt().replace(b":", b";", 1),
            "damaged or cut short: it cannot be read from line 1, character 10",
        ),
        (lambda: b"[]", "no resolution"),
        (lambda: uvtt(squares=(0, 6)), "more than 0"),
        (lambda: uvtt(line_of_sight=[[{"x": float("nan"), "y": 0}]]), "line_of_sight.0.0.x"),
        (lambda: uvtt(image=b64encode(b"words").decode()), "not a picture"),
        (lambda: uvtt(image=b64encode(picture()[:-200]).decode()), "cut short"),
        (lambda: uvtt(image=7), "base64"),
        (huge, "100 megapixels"),
        (lambda: bytes(MAX_MAP + 1), "100 MB"),
    ],
)
def test_a_broken_or_oversized_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_uvtt("hall.dd2vtt", make())


def test_tiles_join_up_to_the_same_picture():
    image = Image.open(io.BytesIO(picture()))
    tiles = dict(cut(image))
    assert Tile(0, 1, 0) in tiles
    assert Image.open(io.BytesIO(joined(image.size, tiles.get))).tobytes() == image.tobytes()
