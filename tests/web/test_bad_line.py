"""A player whose line is slow, and breaks."""

import httpx
import pytest

from tests.support.client import Client, next_push
from tests.support.proxy import Proxy


def shown(socket, region, words):
    while words not in (drawn := next_push(socket)["regions"].get(region, "")):
        pass
    return drawn


def test_a_command_counts_once_and_only_the_gm_sees_who_is_connected(server):
    gm = Client.gm(server.gm_link)
    seated, skye = gm.seat("sue"), gm.seat("skye")
    with Proxy(server.port) as line, gm.socket() as laptop, skye.socket() as other:
        sue, line.delay = Client(f"http://127.0.0.1:{line.port}"), 0.3
        sue.base, sue.http.cookies = seated.base, seated.http.cookies
        assert "Connected" not in str(next_push(other))
        with sue.socket() as phone:
            next_push(phone)
            shown(laptop, "present", "2 connected")
            assert gm.get("players").text.count("is connected") == 2
            line.drop()
            shown(laptop, "present", "Samurai Sue offline")
        assert (gm.get("players").text.count("is offline"), gm.get().text.count('aria-label="Offline"')) == (
            1,
            1,
        )

        for arrives in (False, True):
            line.break_at(b'"roll"', arrives=arrives)
            assert not seated.get("arrived", key="one-tap").json()["done"]
            with pytest.raises(httpx.TransportError):
                sue.act("roll", "sue", key="one-tap", text="6 # once")
        sue.act("roll", "sue", key="one-tap", text="6 # once").raise_for_status()
        assert [each.get("arrived", key="one-tap").json()["done"] for each in (seated, skye)] == [True, False]
        assert gm.get("log.md").text.count("rolls: once") == 1
        assert "rolls: once" in next_push(other)["regions"]["log"]  # It is the first that Skye has heard since.
        gm.post(gm.base + "free/sue")
        assert "offline" not in shown(laptop, "present", "1 connected")
