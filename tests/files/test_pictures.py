import io

import pytest
from PIL import ExifTags, Image

from shadowtable.errors import InputError
from shadowtable.files.pictures import read_picture
from tests.support.pictures import drawn, opened


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_made_smaller_and_loses_what_the_camera_noted(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Zebracorn"
    photo = drawn(kind=kind, size=(400, 200), exif=exif, comment="Zebracorn", xmp=b"Zebracorn")
    picture = read_picture("me", photo, 100)
    assert (opened(picture.content).size, opened(picture.face).size) == ((50, 100), (128, 128))
    assert (b"Zebracorn" in photo, b"Zebracorn" in picture.content + picture.face) == (True, False)


def test_what_is_clear_stays_clear():
    file = io.BytesIO()
    Image.new("P", (8, 8)).save(file, "GIF", transparency=0)
    assert opened(read_picture("token.gif", file.getvalue()).content).getpixel((0, 0))[3] == 0


def only_the_header_of(width, height):
    return (
        drawn(kind="BMP")[:18]
        + width.to_bytes(4, "little")
        + height.to_bytes(4, "little")
        + drawn(kind="BMP")[26:]
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<svg onload=alert(1)>", "is not a picture"),
        (drawn(kind="JPEG", size=(400, 400))[:900], "is damaged"),
        (bytes(20 * 2**20 + 1), "is larger than 20 MB"),
        (only_the_header_of(8000, 7000), "has more than 50 megapixels"),
        (only_the_header_of(80000, 70000), "has more than 50 megapixels"),
    ],
    ids=range(5),
)
def test_it_is_refused_by_its_name(content, cause):
    with pytest.raises(InputError, match=f"^me.png {cause}"):
        read_picture("me.png", content)
