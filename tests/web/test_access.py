"""Links, cookies and what a stranger gets."""

import re
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.client import Client, next_push
from tests.support.server import Server

PANELS = [
    "",
    "form?action=roll",
    "sheet?character=sue",
    "menu",
    "log",
    "log/2",
    "ledger",
    "rules",
    "builder?actor=sue",
]


@pytest.fixture(scope="module")
def gm(tmp_path_factory):
    """Its server runs without --lan. Each test takes seats that no other does."""
    server = Server(tmp_path_factory.mktemp("access"))
    yield Client.gm(server.gm_link)
    server.kill()


@pytest.fixture(scope="module")
def sue(gm):
    return gm.seat("sue")


def test_someone_without_a_link_sees_nothing(gm, sue):
    stranger = Client(gm.url)
    paths = [
        "/",
        "/new/x07",
        "/gm-link/guess",
        "/join/guess",
        "/seat/guess",
        *(base + panel for base in (gm.base, sue.base) for panel in PANELS),
    ]
    for path in [*paths, *(gm.base + page for page in ("players", "delete", "import"))]:
        answer = stranger.http.get(path)
        assert (answer.status_code, "Sue" in answer.text, "demo" in answer.text) == (403, False, False), path
    for stranger.base in (gm.base, sue.base):
        assert stranger.act("roll", text="1").status_code == 403
        with pytest.raises(InvalidStatus):
            stranger.socket()


def test_a_player_cannot_use_the_gms_addresses(gm, sue):
    for path in ("/", *(gm.base + page for page in (*PANELS, "players", "delete"))):
        assert sue.http.get(path).status_code == 403
    for path in ("rename", "delete", "free/sue", "import"):
        assert sue.post(gm.base + path, name="Mine").status_code == 403
    assert sue.get("sheet", character="skye").status_code == 403
    assert sue.act("mark", "skye", track="stun", marked="1").text == "You cannot act for Silver Skye."


def test_a_seat_is_for_one_campaign(gm, sue):
    other = gm.post("/new/x07", name="Another", demo="on").url.path
    assert sue.http.get(other.replace("/gm/", "/play/")).status_code == 403


def test_the_join_link_gives_the_same_seat_again_and_a_taken_one_to_nobody(gm, sue):
    assert sue.http.get(gm.join_path()).url.path == sue.base
    rival = Client(gm.url)
    rival.http.get(gm.join_path())
    assert "Someone is playing Samurai Sue already" in rival.post(gm.join_path(), character="sue").text


def test_a_personal_link_works_at_another_address_until_the_seat_is_freed(gm):
    rae = gm.seat("rae")
    link = re.search(r'href="(/seat/[^"]+)"', rae.get("menu").text)[1]
    elsewhere = Client(gm.url.replace("127.0.0.1", "localhost"))
    assert "<h1>Rigger Rae</h1>" in elsewhere.http.get(link).text
    with rae.socket() as socket:
        assert "Rigger Rae" in next_push(socket)["regions"]["tools"]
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
