"""The shipped run's pictures."""

import io
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

NIGHT, WALL, INK, ICE, AMBER = "#10151e", "#8a9ab0", "#e6ecf5", "#6fb4ff", "#ffc14d"

Box = tuple[int, int, int, int]


class Sitter(NamedTuple):
    ground: str
    skin: str
    hair: str
    coat: str
    mane: Box  # The hair behind the head.
    jaw: int = 0  # How much wider than usual.
    wears: str = ""


SITTERS = {
    "Odile Marsh": Sitter("#39414f", "#e3bfa3", "#c9ccd4", "#7b8494", (136, 78, 376, 350), -6, "glasses"),
    "Doc Aldana": Sitter("#17544c", "#b57c52", "#3a302b", "#e08a2e", (156, 84, 356, 240), 0, "beard"),
    "Captain Hask": Sitter("#5c2630", "#8a5a3c", "#1b2333", "#232e45", (150, 110, 362, 220), 16, "cap"),
    "Benny": Sitter("#4a3b2a", "#d6a688", "#d8d8d2", "#5d6b3c", (160, 96, 352, 220), 6, "glasses"),
    "Noor Vance": Sitter("#2b5680", "#c9a58e", "#1d1a24", "#dfe8f2", (126, 80, 386, 470), -8),
}


@cache
def pictures() -> dict[str, bytes]:
    drawn = {name: _portrait(each) for name, each in SITTERS.items()} | {"Pier 9": _plan(), "The vial": _vial()}
    return {f"{name}.png": _png(image) for name, image in drawn.items()}


def _portrait(who: Sitter) -> Image.Image:
    image = Image.new("RGB", (512, 512), who.ground)
    pen, left, right = ImageDraw.Draw(image), 166 - who.jaw, 346 + who.jaw
    pen.rounded_rectangle(who.mane, 104, who.hair)
    pen.ellipse((60 - 2 * who.jaw, 384, 452 + 2 * who.jaw, 700), who.coat)
    pen.polygon([(214, 320), (298, 320), (298, 400), (256, 450), (214, 400)], who.skin)
    pen.rounded_rectangle((left, 116, right, 356), 86, who.skin)
    pen.chord((left - 6, 92, right + 6, 250), 170, 350, who.hair)
    if who.wears == "beard":
        pen.chord((left, 196, right, 376), 0, 180, who.hair)
    if who.wears == "cap":
        pen.rounded_rectangle((left - 22, 96, right + 22, 196), 30, who.hair)
        pen.regular_polygon((256, 142, 20), 5, fill=AMBER)
    for x in (216, 296):
        pen.ellipse((x - 8, 228, x + 8, 244), NIGHT)
        pen.line((x - 20, 210, x + 20, 210), who.hair, 7)
        if who.wears == "glasses":
            pen.rounded_rectangle((x - 36, 216, x + 40, 260), 10, outline=NIGHT, width=5)
    pen.line((258, 250, 248, 282, 262, 282), "#6b4630", 4)
    pen.line((232, 314, 280, 314), "#8c4a44", 7)
    return image.reduce(2)


def _plan() -> Image.Image:
    image = Image.new("RGB", (900, 500), NIGHT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 420, 900, 500), "#12283f")
    rooms: dict[str, Box] = {
        "Watchman": (190, 60, 350, 160),
        "Office": (350, 60, 560, 160),
        "Loading dock": (190, 160, 400, 390),
        "Hall": (400, 160, 560, 290),
        "Plant room": (400, 290, 560, 390),
        "Vault": (560, 60, 860, 390),
    }
    for name, box in rooms.items():
        pen.rectangle(box, "#1a2c42" if name == "Vault" else "#171e2a", WALL, 3)
        _write(pen, (box[0] + box[2]) // 2, (box[1] + box[3]) // 2, name, 22, INK)
    for y in (90, 130, 170, 270, 310, 350):
        pen.rectangle((610, y, 830, y + 12), "#34506f")
    doors = [(240, 60, 290, 60), (350, 90, 350, 130), (460, 160, 500, 160), (400, 200, 400, 260)]
    for door in (*doors, (460, 290, 500, 290), (560, 195, 560, 255), (190, 210, 190, 340)):
        pen.line(door, AMBER, 8)
    pen.line((480, 390, 480, 460), ICE, 14)
    pen.line((40, 20, 40, 420), WALL, 2)
    pen.line((40, 230, 40, 320), AMBER, 8)
    for x, y, name in (
        (265, 36, "Staff door"),
        (82, 275, "Gate"),
        (115, 120, "Yard"),
        (590, 452, "Seawater intake"),
    ):
        _write(pen, x, y, name, 20, WALL)
    _write(pen, 170, 460, "TIDEWATER, PIER 9", 24, ICE)
    return image


def _vial() -> Image.Image:
    image = Image.new("RGB", (640, 320), NIGHT)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((20, 20, 620, 300), 18, "#eef1f4")
    pen.rectangle((20, 50, 620, 120), "#1f5f9e")
    _write(pen, 320, 85, "INSULIN  100 units/ml", 40, "white")
    _write(pen, 170, 180, "MADE  YEAR 66", 28, NIGHT)
    pen.polygon([(330, 148), (590, 154), (589, 192), (566, 214), (328, 208)], AMBER)
    pen.polygon([(589, 192), (566, 214), (568, 194)], "#b98619")
    _write(pen, 452, 180, "USE BY  YEAR 71", 28, NIGHT)
    _write(pen, 320, 260, "Keeps for 24 months. Stored and shipped by Tidewater, Pier 9.", 18, "#4a5568")
    return image


def _write(pen: ImageDraw.ImageDraw, x: int, y: int, text: str, size: int, colour: str) -> None:
    pen.text((x, y), text, colour, ImageFont.load_default(size), anchor="mm")


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=1)
    return file.getvalue()
