"""A large map through the server and the browser: importing it, a move to six seats, and dragging."""

import io
import json
import re
import shutil
import time
from base64 import b64encode
from contextlib import ExitStack, suppress
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.serving import PLAYERS, served, spread
from shadowtable.geometry.layout import Layout
from tests.browser.conftest import QUIET
from tests.support.client import Client
from tests.support.prep import Prep
from tests.support.screen import LAPTOP, PHONE

PIXELS, TOKENS, MOVES = (6000, 4000), 30, 200

# Moves the pointer once a frame for three seconds, and counts the frames.
DRAG = """async (selector) => {
  const target = document.querySelector(selector), { x, y, width, height } = target.getBoundingClientRect();
  const fire = (type, angle, radius) => target.dispatchEvent(new PointerEvent(type, {
    bubbles: true, isPrimary: true,
    clientX: x + width / 2 + radius * Math.cos(angle), clientY: y + height / 2 + radius * Math.sin(angle) }));
  fire("pointerdown", 0, 0);
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < 3000; frames++) {
    fire("pointermove", frames / 20, 70);
    await new Promise(requestAnimationFrame);
  }
  const held = document.querySelectorAll(".piece.held").length;
  fire("pointercancel", 0, 0);
  return [(1000 * frames) / (performance.now() - began), held];
}"""


def universal_vtt(layout: Layout) -> bytes:
    """Its picture is noise, of just the strength that makes the file some 60 MB."""

    def line(ends: tuple[float, ...]) -> list[dict[str, float]]:
        return [{"x": x / layout.square, "y": y / layout.square} for x, y in (ends[:2], ends[2:])]

    Image.merge("RGB", [Image.effect_noise(PIXELS, 4.5) for _ in "RGB"]).save(
        png := io.BytesIO(), "png", compress_level=1
    )
    document = {
        "resolution": {"map_size": line((layout.width, layout.height, 0, 0))[0]},
        "line_of_sight": [line(each) for each in layout.walls],
        "portals": [{"bounds": line(each), "closed": True} for each in layout.doors],
        "image": b64encode(png.getvalue()).decode(),
    }
    return json.dumps(document).encode()


def importing(gm: Client, process: int, layout: Layout) -> str:
    content, began = universal_vtt(layout), time.perf_counter()
    Prep(gm).show_map(gm.upload("add-map", "rooms.dd2vtt", content, key="rooms", square=str(layout.square)))
    seconds = time.perf_counter() - began
    status, stat = (Path(f"/proc/{process}/{each}").read_text() for each in ("status", "stat"))
    peak, cpu = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024, sum(map(int, stat.split()[13:15])) / 100
    server = f"Since its start the server has taken {peak:.0f} MB at most, and {cpu:.1f} s of CPU"
    return f"{len(content) / 2**20:.0f} MB in {seconds:.1f} s. {server}"


def put(gm: Client, who: str, x: float, y: float) -> None:
    gm.act("move-token", who, x=f"{x:.2f}", y=f"{y:.2f}", free="on").raise_for_status()


def crowd(gm: Client, layout: Layout) -> None:
    """A fight round one room, with every door open."""
    rng = Random(0)
    for door in layout.doors:
        gm.act("door", x=str(door.middle.x), y=str(door.middle.y)).raise_for_status()
    present = gm.bot().get("view").json()["characters"]
    gm.act("add-npcs", count=str(TOKENS - len(present))).raise_for_status()
    added = (each["id"] for each in gm.bot().get("view").json()["characters"][len(present) :])
    gm.act("show-npcs", seen=",".join(added)).raise_for_status()
    for each in gm.bot().get("view").json()["characters"]:
        put(gm, each["id"], rng.uniform(31, 44), rng.uniform(16, 29))
    gm.act("start-fight").raise_for_status()


def moving(gm: Client, players: list[Client], layout: Layout) -> str:
    """Each move is to anywhere on the map, so most of them explore."""
    rng, times, tiles = Random(1), list[float](), list[float]()
    key = re.search(r'"key":"(\w+)"', gm.get().text)[1]
    with ExitStack() as stack:
        sockets = [stack.enter_context(each.socket()) for each in (gm, *players)]
        for _ in range(MOVES):
            time.sleep(0.15)
            for socket in sockets:
                with suppress(TimeoutError):
                    while socket.recv(0):
                        pass
            x, y, began = (
                rng.uniform(1, layout.width - 1),
                rng.uniform(1, layout.height - 1),
                time.perf_counter(),
            )
            put(gm, rng.choice(PLAYERS), x, y)
            for socket in sockets:
                while "map-parts" not in json.loads(socket.recv(60)).get("regions", ()):
                    pass
            times.append(time.perf_counter() - began)
            metres = 1024 * layout.width / PIXELS[0]
            players[0].get(f"tile/{key}/1/{int(x / metres)}/{int(y / metres)}").raise_for_status()
            tiles.append(time.perf_counter() - began - times[-1])
    return f"{spread(times)}. Then the masked tile under it: {spread(tiles)}"


def dragging(gm: Client, sue: Client) -> list[str]:
    found = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for (seat, device), what in product(((sue, PHONE), (gm, LAPTOP)), ("a token", "the map")):
            page = browser.new_page(**device)
            page.context.add_cookies(
                [{"name": n, "value": v, "url": seat.url} for n, v in seat.http.cookies.items()]
            )
            page.goto(seat.url + seat.base)
            page.locator("#tab-map, [name=stage][value=map]").check()
            page.wait_for_load_state("networkidle")
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            token = ".piece.current button" if seat is gm else ".piece.mine button"
            rate, held = page.evaluate(DRAG, token if what == "a token" else "canvas")
            assert held == (what == "a token")
            found.append(
                f"Dragging {what} on {'a laptop' if seat is gm else 'a phone'}: {rate:.0f} frames a second"
            )
            page.close()
    return found


def measure(layout: Layout) -> None:
    with served() as server:
        gm = Client.gm(server.gm_link)
        print(f"Importing: {importing(gm, server.process.pid, layout)}")
        players = list(map(gm.seat, PLAYERS))
        crowd(gm, layout)
        print(*dragging(gm, players[0]), sep="\n")
        print(f"A move to six seats: {moving(gm, players, layout)}")
