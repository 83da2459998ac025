"""Remote players, through a stand-in for cloudflared."""

import os
import re
import shutil
import signal
import sys
from contextlib import suppress
from socket import create_server
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import Client, next_push
from tests.support.remote import Visitor, press, shared_link, tunnel_of
from tests.support.server import Server, eventually, shadowtable


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed):
    folder = tmp_path_factory.mktemp("shared")
    (folder / "data").mkdir()
    shutil.copy(installed, folder / "data")
    program = folder / "cloudflared"
    program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m tests.support.cloudflared "{folder}" "$@"\n')
    program.chmod(0o755)
    with Server(folder, lan=True, share=True, cloudflared=[str(program)]) as running:
        shared_link(Client.gm(running.gm_link))
        running.plug_in(wlan0="192.168.1.20")
        yield running


@pytest.fixture
def gm(server, request):
    gm = Client.gm(server.gm_link)
    return gm.at(gm.post("/new/x07", name=f"Zebracorn {request.node.name}"[:80], demo="on"))


@pytest.fixture
def link(gm):
    press(gm, "share?do=open").raise_for_status()
    return shared_link(gm)


def test_it_is_marked_while_on_and_answers_nothing_while_off(server, gm):
    press(gm, "share?do=close")
    pages = (gm.base, gm.base + "odds", "/")
    assert not any("n the internet" in gm.http.get(each).text for each in pages)
    press(gm, "share?do=open")
    assert re.fullmatch(r"https://[\w-]+\.trycloudflare\.com" + gm.join_path(), shared_link(gm))
    assert all("n the internet" in gm.http.get(each).text for each in pages)
    press(gm, "share?do=close")
    with pytest.raises(ProcessLookupError):
        os.kill(tunnel_of(server)["pid"], 0)
    assert Client(tunnel_of(server)["origin"]).http.get(gm.join_path()).status_code == 403


def test_a_stranger_learns_nothing_until_let_in_and_then_takes_one_seat(server, gm, link):
    alex, in_the_room = Visitor(server, link), gm.seat("skye")
    outside = [
        alex.look(),
        alex.post(link, character="sue"),
        alex.knock("Alex"),
        alex.post(link, character="sue"),
    ]
    assert not any(secret in each.text for each in outside for secret in ("Zebracorn", "Samurai"))
    assert "<strong>Alex</strong> asks to join" in gm.get().text
    assert "Alex" not in in_the_room.get().text
    assert in_the_room.post(f"{gm.base}door?in={alex.key}").status_code == 403

    press(gm, f"door?in={alex.key}").raise_for_status()
    assert "Samurai Sue" in alex.look().text
    alex.base = alex.post(link, character="sue").url.path
    assert all(cookie.secure for cookie in alex.http.cookies.jar)
    with alex.socket() as phone:
        next_push(phone)
        in_the_room.act("roll", "skye", text="6 # here").raise_for_status()
        assert "here" in next_push(phone)["regions"]["log"]
    alex.act("roll", "sue", text="6 # afar").raise_for_status()
    assert "afar" in in_the_room.get().text
    assert (link.partition("/join")[0] in (menu := alex.get("menu").text), "192.168" in menu) == (True, False)

    alex.http.cookies.delete(f"seat-{gm.base.split('/')[2]}")
    assert "<title>Samurai Sue" in alex.post(link, character="rae").text
    press(gm, "free/sue")
    assert "Ask to join" in alex.look().text


def test_someone_turned_away_stays_out_and_one_address_cannot_fill_the_door(server, gm, link):
    pest = Visitor(server, link)
    refused = pest.knock("x" * 41, "Kept")
    assert (refused.status_code, 'value="Kept"' in refused.text) == (400, True)
    pest.knock("<b>Pest</b>")
    assert "&lt;b&gt;Pest" in gm.get().text
    press(gm, f"door?away={pest.key}")
    assert "has not let you in" in pest.post(link, character="sue").text
    statuses = []
    for number in range(10):
        pest.http.cookies.delete("knock")
        pest.http.headers["X-Forwarded-For"] = f"198.51.100.{number}"
        statuses.append(pest.knock("Pest").status_code)
    assert statuses == [403] * 9 + [429]
    press(gm, "revoke-join-link")
    assert "asks to join" not in gm.get().text


def test_at_a_new_address_one_press_seats_everyone_again(server, gm, link):
    tokens = [gm.seat(each).token for each in ("sue", "rae")]
    with gm.seat("skye").socket() as phone:
        next_push(phone)
        back = [Visitor(server, link) for _ in range(3)]
        for visitor, plays in zip(back, ("sue", "Rigger Rae", "Skye"), strict=True):
            visitor.knock("Someone", plays)
        page = gm.get().text
    assert "Seat as Silver Skye" not in page  # Her player is connected.
    press(gm, re.search(r'data-post="([^"]+)">Seat them all', page)[1]).raise_for_status()
    assert [each.look().status_code for each in back] == [200, 200, 403]
    assert [each.token for each in back[:2]] == tokens


def test_a_returning_player_is_known_by_name_and_a_stranger_is_not_taken_for_them(server, gm, link):
    priya = Visitor(server, link)
    priya.knock("Priya")
    press(gm, f"door?in={priya.key}")
    priya.post(link, character="rikki").raise_for_status()
    back, stranger = Visitor(server, link), Visitor(server, link)
    back.knock("priya")
    stranger.knock("Dave", "rikki")
    page = gm.get().text
    assert f'class="needed" data-post="door?in={back.key}.rikki">Seat as Rikki<' in page
    assert f'class="" data-post="door?in={stranger.key}.rikki">Seat as Rikki (it was Priya’s)' in page


def test_someone_turned_away_or_let_in_to_a_taken_seat_can_ask_again(server, gm, link):
    gm.seat("sue")
    alex = Visitor(server, link)
    alex.knock("Alex")
    for answer in ("away", "in"):
        press(gm, f"door?{answer}={alex.key}")
        assert 'href="?again"' in alex.http.get(link).text
        alex.link = f"{link}?again"
        assert "The GM has been told" in alex.knock("Alex", "Sue").text
    assert "Seat as Samurai Sue" in gm.get().text


def row_of(gm, visitor):
    return re.search(rf'(?s)-{visitor.key}" class="caller">(.*?)</div>', gm.get().text)[1]


def test_namesakes_differ_by_their_codes_and_only_one_gets_the_seat(server, gm, link):
    gm.seat("sue")
    maria, stranger = Visitor(server, link), Visitor(server, link)
    maria.knock("Maria", "Sue")
    assert "data-confirm" not in row_of(gm, maria)
    stranger.knock("Maria", "Samurai Sue")
    codes = [re.search(r'door-code">(\d{4})<', each.look().text)[1] for each in (maria, stranger)]
    assert codes[0] != codes[1]
    for visitor, code in zip((maria, stranger), codes, strict=True):
        asked = rf'data-confirm="Someone else asks for Samurai Sue too[^"]+{code}\?"[^>]+>Seat as'
        assert re.search(asked, row_of(gm, visitor))

    press(gm, f"door?in={maria.key}.sue").raise_for_status()
    row = row_of(gm, stranger)
    assert ("Seat as" in row, "You gave Samurai Sue to someone else" in row) == (False, True)
    assert press(gm, f"door?in={stranger.key}.sue").status_code == 409
    assert [each.look().status_code for each in (maria, stranger)] == [200, 403]
    assert "Maria, remote" in gm.get("players").text
    with maria.socket() as phone:
        next_push(phone)
        late = Visitor(server, link)
        late.knock("Lee", "Sue")
        assert 'data-confirm="Samurai Sue’s player is connected' in row_of(gm, late)
        assert press(gm, f"door?in={late.key}.sue").status_code == 409
    press(gm, "free/sue")
    assert "Samurai Sue is free" in row_of(gm, late)
    assert f'door?in={late.key}.sue">Seat as Samurai Sue<' in row_of(gm, late)
    assert press(gm, f"door?in={late.key}.sue&in={stranger.key}.sue").status_code == 400
    press(gm, f"door?in={late.key}.sue").raise_for_status()
    assert "<title>Samurai Sue" in late.look().text


def test_someone_let_in_by_mistake_is_still_a_rival_and_can_be_seated(server, gm, link):
    gm.seat("sue")
    bob, stranger = Visitor(server, link), Visitor(server, link)
    for each in (bob, stranger):
        each.knock("Bob", "Sue")
    press(gm, f"door?in={bob.key}")
    row = row_of(gm, stranger)
    assert ("Someone else asks for Samurai Sue" in row, "needed" in row) == (True, False)
    press(gm, f"door?away={stranger.key}")
    assert "Seat as Samurai Sue" in row_of(gm, bob)
    press(gm, f"door?in={bob.key}.sue").raise_for_status()
    assert "<title>Samurai Sue" in bob.look().text


def test_letting_in_can_be_taken_back_and_whoever_was_turned_away_is_marked(server, gm, link):
    for each in ("sue", "rae"):
        gm.seat(each)
    bob, private_window = Visitor(server, link), Visitor(server, link)
    assert "Give your name" in bob.knock("  ").text
    bob.knock("Bob")
    assert f'href="{gm.base}">Answer the door' in gm.http.get("/at-the-door").text
    press(gm, f"door?in={bob.key}")
    assert gm.base not in gm.http.get("/at-the-door").text
    assert "yet to pick a character" in row_of(gm, bob)
    press(gm, f"door?away={bob.key}").raise_for_status()
    assert "has not let you in" in bob.post(link, character="skye").text

    bob.link = f"{link}?again"
    assert 'value="Bob"' in bob.look().text
    bob.knock("Maria", "Sue")
    private_window.knock("Ray", "Rae")
    assert 'data-confirm="You turned them away before' in row_of(gm, bob)
    assert "same internet address" in row_of(gm, private_window)
    assert "Seat them all" not in gm.get().text

    press(gm, f"door?in={bob.key}.sue").raise_for_status()
    press(gm, "free/sue")
    bob.knock("Maria", "Sue")
    assert "You turned them away before" in row_of(gm, bob)


def test_a_refusal_marks_the_address_when_the_table_is_shared_anew_until_they_are_let_in(server, gm, link):
    def at_a_new_address():
        press(gm, "share?do=close")
        press(gm, "share?do=open")
        visitor = Visitor(server, shared_link(gm))
        visitor.knock("Maria", "Sue")
        return visitor

    gm.seat("sue")
    press(gm, f"door?away={at_a_new_address().key}").raise_for_status()
    maria = at_a_new_address()
    assert 'data-confirm="You turned someone away who had the same' in row_of(gm, maria)
    press(gm, f"door?in={maria.key}.sue").raise_for_status()
    assert "data-confirm" not in row_of(gm, at_a_new_address())


def test_the_gm_gets_through_only_by_choice(server, gm, link):
    away, gm_path = Visitor(server, link), urlsplit(server.gm_link).path
    away.base = gm.base
    away.http.cookies.update({name: value for name, value in gm.http.cookies.items() if name != "csrftoken"})

    def statuses():
        api = away.http.get("/api/v1/view", headers={"Authorization": f"Bearer {gm.token}"})
        return [each.status_code for each in (away.get(), away.http.get("/"), away.http.get("/new/x07"), api)]

    assert (statuses(), away.http.get(gm_path).status_code) == ([403, 403, 403, 401], 403)
    with pytest.raises(InvalidStatus):
        away.socket()
    press(gm, "share?do=admit-gm")
    assert statuses() == [200] * 4
    with away.socket() as laptop:
        next_push(laptop)
        press(gm, "share?do=bar-gm")
        with pytest.raises(ConnectionClosed):
            next_push(laptop)
    assert statuses() == [403, 403, 403, 401]


def test_only_its_own_host_and_origin_pass_and_only_on_its_own_port(server, gm, link):
    host, path = urlsplit(link).netloc, gm.join_path()
    far_end = Client(tunnel_of(server)["origin"]).http
    assert far_end.get(path, headers={"Host": host}).status_code == 200
    for headers in ({}, {"Host": f"x{host}"}, {"Host": host, "Origin": f"https://x{host}"}):
        assert far_end.get(path, headers=headers).status_code == 403
    assert gm.http.get(path, headers={"Host": host}).status_code == 400
    # Believed, this would make the page's own origin a foreign one.
    claims = {"X-Forwarded-Proto": "https", "Origin": server.url, "X-CSRFToken": gm.http.cookies["csrftoken"]}
    assert gm.http.post(gm.base + "revoke-api-token", headers=claims).status_code == 204


def test_the_gm_is_told_when_cloudflared_fails_or_dies(server, gm, link):
    os.kill(tunnel_of(server)["pid"], signal.SIGKILL)
    eventually(lambda: "cloudflared has stopped" in gm.get("players").text)
    assert "Sharing failed" in gm.get().text
    (server.folder / "offline").touch()
    press(gm, "share?do=open")
    eventually(lambda: "no such host" in gm.get("players").text)
    assert "remote-link" not in gm.get("players").text
    (server.folder / "offline").unlink()
    (server.folder / "cloudflared").chmod(0o644)
    assert "Install cloudflared first" in gm.get("players").text
    press(gm, "share?do=open")
    assert "cloudflare/cloudflared/releases/latest/download/cloudflared-" in gm.get("players").text
    press(gm, "share?do=close")
    assert "Sharing failed" not in gm.get().text
    (server.folder / "cloudflared").chmod(0o755)


def test_it_ends_with_the_server_and_the_gm_is_reminded_at_the_next_start(server, gm, link):
    maria = Visitor(server, link)
    maria.knock("Maria")
    press(gm, f"door?in={maria.key}")
    maria.base = maria.post(link, character="sue").raise_for_status().url.path
    assert "Remote players will need a new link" in gm.get("stop").text
    with maria.socket() as phone:
        server.stop()
        with pytest.raises(ConnectionClosed, match="received 1012"):  # By this her page knows of the stop.
            list(phone)
    with pytest.raises(ProcessLookupError):
        os.kill(tunnel_of(server)["pid"], 0)

    server.start(share=False)
    assert "<strong>Maria</strong> played remotely" in gm.get().text
    press(gm, "share?do=open")
    assert "played remotely" not in gm.get().text
    server.stop()


def two_free_ports():
    with suppress(OSError), create_server(("127.0.0.1", 0)) as first:
        port = first.getsockname()[1]
        with create_server(("127.0.0.1", port + 1)):
            return port


@pytest.fixture(scope="module")
def lasting(server):
    server.kill()
    server.port = eventually(two_free_ports)
    server.start(share_at=(address := "https://laptop.example.ts.net"))
    return address


def test_a_lasting_address_is_answered_on_the_next_port(server, lasting):
    gm = Client.gm(server.gm_link)
    assert shared_link(gm) == f"https://laptop.example.ts.net{gm.join_path()}"
    funnel = Client(f"http://127.0.0.1:{server.port + 1}").http
    assert "Ask to join" in funnel.get(gm.join_path(), headers={"Host": "laptop.example.ts.net"}).text
    refused = shadowtable("serve", "--share-at", "laptop.example.ts.net", "--data", server.data)
    assert (refused.returncode, "--share-at is https://" in refused.stderr) == (2, True)


def test_at_a_lasting_address_a_refused_browser_is_known_after_a_restart(server, lasting):
    def knock(key, address, cookie=""):
        """As the funnel passes it on. Gives what the GM is told of it."""
        token = "t" * 32
        headers = {"Host": "laptop.example.ts.net", "Origin": lasting}
        headers |= {"X-Forwarded-For": address, "Cookie": f"csrftoken={token}; knock={cookie}"}
        sent = {"knock": "", "key": key, "name": "Pest", "csrfmiddlewaretoken": token}
        funnel = Client(f"http://127.0.0.1:{server.port + 1}").http
        answer = funnel.post(gm.join_path() + "?again", data=sent, headers=headers, follow_redirects=False)
        assert answer.status_code == 302
        return row_of(gm, SimpleNamespace(key=key))

    gm = Client.gm(server.gm_link)
    knock("first-knock", "198.51.100.1")
    press(gm, "door?away=first-knock").raise_for_status()
    knock("second-knock", "198.51.100.1", cookie="first-knock")
    server.kill()
    server.start(share_at=lasting)
    assert "You turned them away before" in knock("third-knock", "198.51.100.2", cookie="second-knock")
    assert "same internet address" in knock("private-window", "198.51.100.1")
    assert "data-confirm" not in knock("someone-else", "198.51.100.3")
