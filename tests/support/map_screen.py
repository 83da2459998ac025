"""Fingers and a mouse on the map of a page, and what that page has been sent of it. Points are in metres."""

import json
import re

ON_THE_SCREEN = """async (points) => {
  const { camera, surface } = await import("/static/map/camera.js");
  const { left, top } = surface.getBoundingClientRect();
  return points.map(camera.toScreen).map(([x, y]) => ({ x: left + x, y: top + y }));
}"""


def parts_in(page, kind):
    found = map(json.loads, re.findall(r"<data value='(.*?)'>", page))
    return [each for each in found if each["kind"] == kind]


class MapScreen:
    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self._fingers = self.page.context.new_cdp_session(self.page)

    def pixels(self, *points):
        return self.page.evaluate(ON_THE_SCREEN, points)

    def shows(self, point):
        """Well clear of the edges, where the tools are."""
        (at,), box = self.pixels(point), self.screen["#map-surface"].bounding_box()
        return 20 < at["x"] - box["x"] < box["width"] - 20 and 80 < at["y"] - box["y"] < box["height"] - 80

    def touch(self, kind, *points):
        self.touch_pixels(kind, *self.pixels(*points))

    def touch_pixels(self, kind, *pixels):
        fingers = [{**each, "id": number} for number, each in enumerate(pixels)]
        self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    def drag(self, start, end):
        """With the mouse."""
        mouse, (start, end) = self.page.mouse, self.pixels(start, end)
        mouse.move(**start)
        mouse.down()
        mouse.move(**end, steps=3)
        mouse.up()

    def click(self, point):
        self.page.mouse.click(**self.pixels(point)[0])

    def has(self, text):
        """The parts that hold this text."""
        return self.screen[f".parts-of-map data[value*='{text}']"]
