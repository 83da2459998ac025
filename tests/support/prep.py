"""The GM's Prep page, as its scripts use it."""

import json
import re
from html import unescape
from secrets import token_hex
from urllib.parse import parse_qs, urlsplit


class Prep:
    def __init__(self, gm):
        self.gm = gm

    def post(self, path, body, key=None):
        headers = {"X-CSRFToken": self.gm.http.cookies["csrftoken"], "Idempotency-Key": key or token_hex(8)}
        return self.gm.http.post(self.gm.base + path, content=json.dumps(body), headers=headers)

    def attempt(self, do, note="", about="", key=None, /, **values):
        values = {name: str(value) for name, value in values.items()}
        return self.post("prep/change", {"do": do, "note": note, "about": about, "values": values}, key)

    def change(self, *arguments, **values):
        """Returns the key of the note that it leads to, if any."""
        answer = self.attempt(*arguments, **values)
        assert answer.is_success, answer.text
        return leads_to(answer)

    def show_map(self, added):
        """The one that `add-map` has answered for."""
        self.gm.act("use-map", encounter=leads_to(added.raise_for_status())).raise_for_status()

    def save(self, note, text, base=""):
        return self.post("prep/save", {"note": note, "base": base, "text": text}).raise_for_status().json()

    def write(self, title, text, kind="note", run=""):
        key = self.change("new_note", run, kind, title=title)
        self.save(key, text)
        return key

    def part(self, note, part="note"):
        return self.gm.get("prep/parts", note=note, part=part).raise_for_status().json()[part]

    def text(self, note):
        page = self.gm.get("prep", note=note, edit="1").text
        return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", page, re.DOTALL)[1])

    def outline(self, note):
        """The keys of what it lists, by title."""
        entries = re.findall(r'note=([\w-]+)".*?class="name">(?:\d+\. )?([^<]+)', self.part(note, "outline"))
        return {unescape(title): key for key, title in entries}

    def passages(self, note):
        return re.findall(rf"do=show&amp;note={note}&amp;about=(\w+)", self.part(note))

    def showings(self):
        return re.findall(r'id="showing-(\d+)"', self.gm.get("shown").text)

    def pictures(self, note):
        return re.findall(r'src="(picture/\w+)"', self.part(note))


def leads_to(answer):
    return parse_qs(urlsplit(answer.text).query).get("note", [""])[0]
