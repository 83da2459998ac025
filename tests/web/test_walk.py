"""Every route and the socket, as a stranger, a player, a player of another campaign and the GM."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Client, next_push
from tests.support.server import Server

LIST_ROUTES = """
from pathlib import Path
from shadowtable.web.settings import configure
configure(Path(), dice=None)
from shadowtable.web.urls import urlpatterns

def walk(patterns, prefix=""):
    for each in patterns:
        route = prefix + ("<seat>/" if "role" in str(each.pattern) else str(each.pattern))
        walk(each.url_patterns, route) if hasattr(each, "url_patterns") else print("/" + route)

walk(urlpatterns)
"""
ROUTES = subprocess.check_output([sys.executable, "-c", LIST_ROUTES], text=True).split()
API = [route for route in ROUTES if re.fullmatch(r"/api/v1/\w+", route)]
SEATED = [route.removeprefix("/<seat>/").replace("<int:number>", "1") for route in ROUTES if "<seat>" in route]
SEATED = [route for route in SEATED if not route.startswith(("picture/", "portrait"))]  # See test_pictures.
SEATED = [route for route in SEATED if not route.startswith(("tile/", "ping", "point"))]  # See test_maps.
PAGES = [
    route for route in ROUTES if "<seat>" not in route and not route.startswith(("/api/", "/icons/", "/fonts/"))
]

SECRET = "Zebracorn"
MARKUP = "<img src=x onerror=alert(1)>"
OWN = {"character": "sue", "actor": "sue", "action": "attack"}


@pytest.fixture(scope="module")
def table(tmp_path_factory, installed):
    """A fight, with the marker planted in each kind of secret. `pushed` is all that Sue's socket was sent."""
    with Server(tmp_path_factory.mktemp("walk"), copying=installed) as server:
        gm, other_gm = Client.gm(server.gm_link), Client.gm(server.gm_link)
        other_gm.base = other_gm.post("/new/x07", name=MARKUP, demo="on").url.path
        sue = gm.seat("sue")
        with sue.socket() as phone:
            pushed = [next_push(phone)]
            plant(gm)
            while "the end" not in json.dumps(pushed[-1]):
                pushed.append(next_push(phone))
        stranger = Client(server.url)
        stranger.http.cookies["csrftoken"] = "a" * 32
        outsider = other_gm.seat("sue")
        yield SimpleNamespace(gm=gm, sue=sue, outsider=outsider, stranger=stranger, pushed=pushed)


def plant(gm):
    def act(action, actor="", **values):
        answer = gm.act(action, actor, **values)
        assert answer.is_success, answer.text

    act("reopen-build", "sue")
    act("add-npcs", name=f"{SECRET} saved", where="new", encounter=f"{SECRET} plan")
    act("add-npcs", name=f"{SECRET} lurker", where="hidden")
    act("add-npcs", name=MARKUP)
    everyone = [each["id"] for each in gm.bot().get("view").json()["characters"]]
    act("start-fight", who=",".join(everyone), reveal="")
    act("add-effect", "sue", name=f"{SECRET} curse", secret="on")
    act("roll", text=f"6 # {SECRET} undone", secret="on")
    gm.send({"do": "undo", "deed": gm.bot().get("view").json()["undoable"]["deed"]}).raise_for_status()
    act("roll", text=f"6 # {SECRET} roll", secret="on")
    act("roll", text=f"6 # {MARKUP} the end")


def both_ways(client, path, query=None, **options):
    headers = {"X-CSRFToken": client.http.cookies["csrftoken"], **options.pop("headers", {})}
    return [client.http.request(method, path, params=query, headers=headers) for method in ("GET", "POST")]


def shut_out(answers):
    return {each.status_code for each in answers} in ({401}, {403}, {401, 405}, {403, 405})


@pytest.mark.parametrize("route", PAGES)
def test_only_the_gm_gets_into_the_gms_pages(table, route):
    known = {"campaign_id": table.gm.base.split("/")[2], "system": "x07", "character": "sue", "token": "guess"}
    known["key"] = "guess"
    path = re.sub(r"<(?:slug:)?(\w+)>", lambda found: known[found[1]], re.sub(r"<int:\w+>", "0", route))
    for client in (table.stranger, table.sue, table.outsider):
        if route == "/" and client.base:
            assert client.http.get(path).url.path == client.base
        else:
            assert shut_out(both_ways(client, path))
    answer = table.gm.http.get(path)
    assert answer.status_code in ({403} if "token>" in route else {200, 405, 409})
    assert MARKUP not in answer.text
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize("route", SEATED)
def test_a_seats_pages_are_for_that_seat_and_hold_no_secret_and_no_markup(table, route):
    gm, sue = table.gm, table.sue
    for client in (table.stranger, table.outsider):
        assert shut_out(both_ways(client, sue.base + route, OWN) + both_ways(client, gm.base + route, OWN))
    assert shut_out(both_ways(sue, gm.base + route, OWN))
    query = OWN | {"entry": gm.bot().get("view").json()["log"][0]["id"], "key": "guess"}
    for client in (gm, sue):
        read, written = both_ways(client, client.base + route, query)
        shown = 403 if (route, client) == ("correct", sue) else 200
        assert (read.status_code, written.status_code) == (
            (405, 400) if route in ("command", "write") else (shown, 405)
        )
        assert MARKUP not in read.text or "html" not in read.headers["Content-Type"]
    assert SECRET not in read.text


@pytest.mark.parametrize("route", API)
def test_the_api_takes_no_cookie_and_gives_a_player_no_secret(table, route):
    for client in (table.stranger, table.sue, table.gm):
        assert shut_out(both_ways(client, route, OWN))
    bot, name = table.sue.bot(), route.rpartition("/")[2]
    bodies = {
        "form": {"action": "attack", "actor": "sue"},
        "commands": {"do": "act", "action": "roll", "values": {"text": "1d6"}},
        "rolls": {"text": "6"},
        "odds": {"rule": "x07.test", "inputs": {"dice": 3}, "of": "hits"},
    }
    answer = bot.post(name, json=bodies[name]) if name in bodies else bot.get(name, params=OWN)
    assert (answer.status_code, SECRET in answer.text) == (200, False)


def test_the_gm_sees_every_marker_that_the_player_does_not(table):
    seen = table.gm.get().text
    assert all(f"{SECRET} {kind}" in seen for kind in ("saved", "plan", "lurker", "curse", "undone", "roll"))
    assert SECRET not in json.dumps(table.outsider.bot().get("view").json())


def test_a_players_socket_holds_no_secret_live_or_on_reconnecting(table):
    with table.sue.socket() as phone:
        everything = json.dumps([*table.pushed, next_push(phone)])
    assert (SECRET in everything, MARKUP in everything, "&lt;img" in everything) == (False, False, True)


def test_a_socket_is_for_its_seat_and_carries_nothing_in(table):
    for client, base in [
        (table.sue, table.gm.base),
        (table.outsider, table.sue.base),
        (table.stranger, table.sue.base),
    ]:
        borrowed = Client(client.url)
        borrowed.http.cookies, borrowed.base = client.http.cookies, base
        with pytest.raises(InvalidStatus):
            borrowed.socket()
    for client in (table.sue, table.gm):
        with client.socket() as socket, pytest.raises(ConnectionClosed, match="too big"):
            socket.send(json.dumps({"do": "act", "action": "roll", "values": {"text": "6 # by socket"}}))
            socket.send("x" * 2000)
            while next_push(socket):
                pass
    assert "by socket" not in table.gm.get("log").text
