"""Links, cookies and limits."""

import re
import sqlite3
from contextlib import ExitStack, closing
from socket import create_connection
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.client import Client, next_push
from tests.support.server import Server


@pytest.fixture(scope="module")
def gm(tmp_path_factory, installed):
    """Its server runs without --lan. Each test takes seats that no other does."""
    with Server(tmp_path_factory.mktemp("access"), copying=installed) as server:
        yield Client.gm(server.gm_link)


@pytest.fixture(scope="module")
def sue(gm):
    return gm.seat("sue")


def test_a_player_reads_and_acts_only_for_their_own_character(sue):
    assert sue.get("sheet", character="skye").status_code == 403
    assert sue.act("mark", "skye", track="stun", marked="1").text == "You cannot act for Silver Skye."


def test_the_join_link_gives_the_same_seat_again_and_a_taken_one_to_nobody(gm, sue):
    assert sue.http.get(gm.join_path()).url.path == sue.base
    rival = Client(gm.url)
    rival.http.get(gm.join_path())
    assert "Someone is playing Samurai Sue already" in rival.post(gm.join_path(), character="sue").text


def test_a_page_from_before_an_update_is_told_to_reload(sue):
    address, options = sue.socket_request()
    with connect(address.partition("?")[0], **options) as socket:
        assert next_push(socket) == {"gone": True}


def test_a_personal_link_works_at_another_address_until_the_seat_is_freed(gm):
    rae = gm.seat("rae")
    link = re.search(r'href="(/seat/[^"]+)"', rae.get("menu").text)[1]
    elsewhere = Client(gm.url.replace("127.0.0.1", "localhost"))
    assert "<h1>Rigger Rae</h1>" in elsewhere.http.get(link).text
    with rae.socket() as socket:
        assert "Rigger Rae" in next_push(socket)["regions"]["me"]
        gm.post(gm.base + "free/rae")
        assert next_push(socket) == {"gone": True}
    assert (rae.get().status_code, elsewhere.http.get(link).status_code) == (403, 403)


def test_without_lan_the_pages_say_why_phones_cannot_connect(gm):
    for text in (gm.get("players").text, Client(gm.url).http.get(gm.join_path()).text):
        assert "Phones cannot connect" in text
        assert "--lan" in text


def test_another_site_cannot_use_the_cookies(gm):
    assert gm.http.get("/", headers={"Host": f"rebound.test:{urlsplit(gm.url).port}"}).status_code == 400
    assert gm.http.post(gm.base + "rename", data={"name": "Forged"}).status_code == 403
    with pytest.raises(InvalidStatus):
        gm.socket(origin="http://elsewhere.test")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ({"do": "dance"}, 400, "Cannot read the command"),
        ({"do": "act", "action": "roll", "values": {"text": 5}}, 400, "Cannot read act.values.text"),
        ({"do": "act", "action": "roll", "values": {"text": "201"}}, 400, "at most 200 dice"),
        ({"do": "reply", "waiting": "x", "prompt": "y", "how": "roll"}, 409, "no longer waiting"),
        ({"do": "act", "action": "roll", "values": {"text": "8" * 1_100_000}}, 413, "at most 1024 KB"),
    ],
)
def test_a_bad_command_names_its_cause_and_changes_nothing(gm, command, status, cause):
    before = gm.get("log").text
    answer = gm.send(command)
    assert (answer.status_code, cause in answer.text, gm.get("log").text) == (status, True, before)


def test_a_body_of_no_stated_length_is_read(gm):
    pieces = iter([b'{"text": "6 # in ', b'pieces"}'])
    answer = gm.bot().post("rolls", content=pieces, headers={"Content-Type": "application/json"})
    assert (answer.request.headers["Transfer-Encoding"], answer.status_code) == ("chunked", 200)
    assert "in pieces" in gm.get("log").text


@pytest.mark.parametrize(
    "unfinished",
    [
        b"Content-Length: 7000000\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n700000\r\n" + b"x" * (6 * 2**20 + 1),
    ],
    ids=["stated", "chunked"],
)
def test_a_body_past_the_limit_is_refused_before_it_ends(gm, unfinished):
    with create_connection(("127.0.0.1", urlsplit(gm.url).port), 60) as line:
        line.sendall(b"POST /api/v1/rolls HTTP/1.1\r\nHost: localhost\r\n" + unfinished)
        assert line.recv(12) == b"HTTP/1.1 413"


def test_a_revoked_join_link_lets_nobody_in_and_unseats_nobody(gm, sue):
    old = gm.join_path()
    gm.post(gm.base + "revoke-join-link")
    assert [Client(gm.url).http.get(path).status_code for path in (old, gm.join_path())] == [403, 200]
    assert sue.get().status_code == 200


def test_a_new_gm_link_revokes_the_old_one_and_its_cookie_and_the_api_tokens(server):
    old_link, old = server.gm_link, Client.gm(server.gm_link)
    trashed = Client.gm(server.gm_link, "SR6 demo")
    bots = [old.bot(), trashed.bot(), old.seat("sue").bot()]
    trashed.post(trashed.base + "delete")
    server.kill()
    server.start(new_gm_link=True)
    assert (old.get().status_code, old.http.get(old_link).status_code) == (403, 403)
    new = Client.gm(server.gm_link)
    new.post(trashed.base + "undelete").raise_for_status()
    assert [bot.get("view").status_code for bot in [*bots, new.bot()]] == [401, 401, 200, 200]


def test_a_failure_is_logged_without_the_link(server):
    gm = Client.gm(server.gm_link)
    path = gm.join_path()
    with closing(sqlite3.connect(server.database)) as database:
        database.execute("DROP TABLE store_claim")
    assert gm.http.get(path).status_code == 503
    assert server.errors.read_text() == "Service Unavailable: /join/...\n"


def test_a_seat_that_floods_is_slowed_and_no_other_is(gm, sue):
    flood = gm.seat("skye").bot()
    refused = next(
        each
        for each in (flood.post("odds", json={"rule": "", "of": ""}) for _ in range(5000))
        if each.status_code != 400
    )
    assert (refused.status_code, "20 a second" in refused.text, sue.get().status_code) == (429, True, 200)


def test_a_seat_has_at_most_twelve_pages_open(gm):
    henry = gm.seat("henry")
    with ExitStack() as stack:
        for _ in range(12):
            next_push(stack.enter_context(henry.socket()))
        with pytest.raises(ConnectionClosed, match="too many pages"):
            next_push(stack.enter_context(henry.socket()))
