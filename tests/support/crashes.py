"""Killing a server under load, and checking what it kept."""

import re
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import count
from queue import Empty, SimpleQueue
from threading import Event

import httpx

from tests.support.client import Client
from tests.support.map_files import uvtt
from tests.support.pictures import drawn, opened
from tests.support.prep import Prep, leads_to

MARK = re.compile(r"mark-[a-z]+-\w+-\d+")
LONGEST_LIFE = 30  # In confirmations, so that a slow machine gets as far as a fast one.
MAP, TILES = uvtt(), 6


class Night:
    """Seats that send without a pause. Each thing sent has a mark, by which it is found afterwards."""

    def __init__(self, server):
        self.server, self.gm = server, Client.gm(server.gm_link)
        self.prep = Prep(self.gm)
        self.note = self.prep.write("Written in two tabs", "The first line")
        self.confirmed, self.abandoned, self.cut_off = [], [], Counter()
        self._answers, self._over = SimpleQueue(), Event()

    def crash(self, kills, rng):
        sue, skye, rae = map(self.gm.seat, ("sue", "skye", "rae"))
        senders = {
            "roll-sue": partial(self._roll, sue),
            "roll-skye": partial(self._roll, skye),
            "chat-rae": partial(self._chat, rae),
            "edit-one": self._tab(),
            "edit-other": self._tab(),
            "picture-gm": self._picture,
            "map-gm": self._map,
        }
        with ThreadPoolExecutor(len(senders)) as threads:
            sending = [threads.submit(self._keep_sending, *each) for each in senders.items()]
            try:
                for _ in range(kills):
                    self._await(rng.randint(1, LONGEST_LIFE))
                    time.sleep(rng.uniform(0, 0.02))
                    self.server.kill()
                    self._answers = SimpleQueue()
                    self.server.start()
            finally:
                self._over.set()
            for each in sending:
                each.result()
        self._map("mark-map-last-0")  # What was left of an abandoned map goes when the next one comes.

    def faults(self):
        """The marks that were lost or doubled, and the keys of what is only half there."""
        with closing(sqlite3.connect(self.server.database)) as database:
            pictures = database.execute("SELECT key, name, size, content FROM store_picture").fetchall()
            scenes = [title for (title,) in database.execute("SELECT title FROM store_note")]
        log = self.gm.get("log.md").text.replace("\\", "")
        kept = Counter(MARK.findall(" ".join([log, self.prep.text(self.note), *(x[1] for x in pictures)])))
        made = Counter(MARK.findall(" ".join(scenes)))
        maps = {mark: self._map_of(mark) for mark in kept if mark.startswith("mark-map")}
        tiles = Counter(key.partition("-")[0] for key, name, *_ in pictures if not name)
        return {
            "lost": [mark for mark in self.confirmed if not kept[mark]],
            "doubled": [mark for mark, times in (kept | made).items() if times > 1],
            "half stored": [
                *(key for key in {*tiles, *maps.values()} if tiles[key] != TILES or key not in maps.values()),
                *(
                    key
                    for key, _, size, content in pictures
                    if len(content) != size or not opened(content).load()
                ),
            ],
        }

    def _await(self, confirmations):
        try:
            for _ in range(confirmations):
                self._answers.get(timeout=300)
        except Empty:
            raise AssertionError("Nothing is being confirmed.") from None

    def _keep_sending(self, name, send):
        for number in count():
            if self._over.is_set():
                return
            send(f"mark-{name}-{number}")

    def _deliver(self, mark, request, patient=True, confirms=True):
        """As a page does, it sends the very same again until it is answered."""
        while True:
            try:
                if (answer := request()).status_code != httpx.codes.TOO_MANY_REQUESTS:
                    break
            except httpx.ConnectError:
                pass
            except httpx.TransportError:
                self.cut_off[kind_of(mark)] += 1
                if not patient:
                    return self.abandoned.append(mark)
            time.sleep(0.1)
        assert answer.is_success, f"{mark}: {answer.status_code} {answer.text}"
        if confirms:
            self.confirmed.append(mark)
            self._answers.put(mark)
        return answer

    def _roll(self, phone, mark):
        self._deliver(mark, partial(phone.act, "roll", key=mark, text=f"sr6 # {mark}"))

    def _chat(self, phone, mark):
        self._deliver(mark, partial(phone.send, {"do": "say", "text": f"Hoi, {mark}"}, mark))

    def _tab(self):
        """It adds a line to the note as it last saw it."""
        base = self.prep.text(self.note)

        def edit(mark):
            nonlocal base
            save = partial(
                self.prep.post, "prep/save", {"note": self.note, "base": base, "text": f"{base}\n{mark}"}
            )
            base = self._deliver(mark, save).json()["text"]

        return edit

    def _picture(self, mark):
        self._deliver(mark, partial(self.gm.upload, "add-picture", f"{mark}.png", drawn(), note=self.note))

    def _map(self, mark):
        """For a new scene. Every other one is not sent again, as when the GM gives up."""
        making = partial(self.prep.attempt, "new_note", "", "scene", f"scene-{mark}", title=mark)
        scene = leads_to(self._deliver(mark, making, confirms=False))
        upload = partial(self.gm.upload, "add-map", "hall.dd2vtt", MAP, key=mark, note=scene)
        self._deliver(mark, upload, patient=int(mark[-1]) % 2 == 0)

    def _map_of(self, title):
        """The key of the map that the scene's editor is given."""
        with closing(sqlite3.connect(self.server.database)) as database:
            (scene,) = database.execute("SELECT key FROM store_note WHERE title = ?", [title]).fetchone()
        return re.search(r'"key":"(\w+)"', self.gm.get("map/parts", note=scene).raise_for_status().text)[1]


def kind_of(mark):
    return mark.split("-")[1]
