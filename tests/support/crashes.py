"""Killing a server under load, and counting what it kept."""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx

from tests.support.client import Client


def crash_under_load(server, kills, rng):
    """Returns the commands that were confirmed, and how often each is in the log.

    Like a page, a sender resends a command under the same key until it is confirmed.
    """
    gm, stop = Client.gm(server.gm_link), Event()
    phones = [gm.seat(name) for name in ("sue", "skye", "rae")]

    def keep_sending(phone):
        confirmed = []
        while not stop.is_set():
            mark = f"mark-{phones.index(phone)}-{len(confirmed)}"
            while not _delivered(phone, mark):
                time.sleep(0.02)
            confirmed.append(mark)
        return confirmed

    with ThreadPoolExecutor(len(phones)) as senders:
        sending = senders.map(keep_sending, phones)
        try:
            for _ in range(kills):
                time.sleep(rng.uniform(0.5, 1.5))
                server.kill()
                server.start()
        finally:
            stop.set()
        confirmed = [mark for marks in sending for mark in marks]
    return confirmed, Counter(re.findall(r"mark-\d+-\d+", gm.get("log.md").text.replace("\\", "")))


def _delivered(phone, mark):
    try:
        return phone.act("roll", key=mark, text=f"sr6 # {mark}").raise_for_status().is_success
    except httpx.TransportError:
        return False
