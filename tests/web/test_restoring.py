"""A restored campaign keeps its players, and lets nobody back in who was shut out."""

import sqlite3
from contextlib import closing
from secrets import token_hex

import pytest

from tests.support.client import Client, next_push
from tests.support.server import Server


@pytest.fixture(scope="module")
def servers(tmp_path_factory, installed):
    with (
        Server(tmp_path_factory.mktemp("here"), copying=installed) as here,
        Server(tmp_path_factory.mktemp("there")) as there,
    ):
        yield here, there


@pytest.fixture
def gm(servers):
    gm = Client.gm(servers[0].gm_link)
    return gm.at(gm.post("/new/x07", name=token_hex(4), demo="on"))


def sits_with(player, gm):
    answer = player.get()
    return (answer.status_code, answer.url.path) == (200, gm.base.replace("gm", "play"))


def works(gm, link):
    return Client(gm.url).http.get(link).is_success


def erase(server, gm):
    with closing(sqlite3.connect(server.database)) as database, database:
        for table in ("claim", "command", "snapshot"):
            database.execute(f"DELETE FROM store_{table} WHERE campaign_id = ?", [gm.base.split("/")[2]])
        database.execute("DELETE FROM store_campaign WHERE id = ?", [gm.base.split("/")[2]])


@pytest.mark.parametrize("original", ["in play", "in the trash", "erased"])
def test_the_seated_keep_their_seats_and_what_was_revoked_stays_revoked(servers, gm, original):
    sue, rae, join = gm.seat("sue"), gm.seat("rae"), gm.join_path()
    bots, backup = [gm.bot(), rae.bot()], gm.get("backup").content
    for revoking in ("free/rae", "revoke-join-link", "revoke-api-token"):
        gm.post(gm.base + revoking)
    if original == "in the trash":
        gm.post(gm.base + "delete")
    elif original == "erased":
        erase(servers[0], gm)
    restored = gm.at(gm.restore(backup, **{"players": "on"} if original == "in play" else {}))
    assert sits_with(sue, restored)
    assert (works(gm, join), works(gm, f"/seat/{rae.token}")) == (False, False)
    assert [bot.get("view").status_code for bot in bots] == [401, 401]
    assert "freed this seat" in rae.get().text
    assert sits_with(restored.seat("rae"), restored)


def test_those_who_joined_after_the_backup_come_along_and_open_pages_follow(gm):
    backup = gm.get("backup").content
    gm.post(gm.base + "revoke-join-link")
    sue, join = gm.seat("sue"), gm.join_path()
    with sue.socket() as phone:
        next_push(phone)
        restored = gm.at(gm.restore(backup, players="on"))
        assert next_push(phone) == {"gone": True}
    assert "The table has moved" in sue.act("roll", text="6").text
    assert sue.http.get(join).url.path == restored.base.replace("gm", "play")
    assert (sits_with(sue, restored), restored.join_path()) == (True, join)


def test_a_copy_that_is_only_looked_at_disturbs_nobody_until_the_gm_says_so(gm):
    sue = gm.seat("sue")
    copy = gm.at(gm.restore(gm.get("backup").content))
    assert (sits_with(sue, gm), "has a player" in copy.get("players").text) == (True, False)
    assert f'action="{copy.base}bring-players"' in gm.http.get("/").text
    gm.post(copy.base + "bring-players", **{"from": gm.base.split("/")[2]})
    assert sits_with(sue, copy)
    assert "Its players move to" in copy.get("delete").text
    gm.post(copy.base + "delete")
    assert sits_with(sue, gm)


def test_players_are_never_moved_to_another_game(servers, gm):
    sue, other = gm.seat("sue"), Client.gm(servers[0].gm_link)
    assert gm.post(other.base + "bring-players", **{"from": gm.base.split("/")[2]}).status_code == 409
    assert sits_with(sue, gm)


def test_links_that_were_ended_before_revocations_were_noted_stay_ended(servers, gm):
    rae, join = gm.seat("rae"), gm.join_path()
    gm.act("roll", text="6")
    backup, campaign_id = gm.get("backup").content, gm.base.split("/")[2]
    with closing(sqlite3.connect(servers[0].database)) as database, database:
        database.execute("DELETE FROM store_claim WHERE campaign_id = ?", [campaign_id])
        database.execute("UPDATE store_campaign SET join_token = ? WHERE id = ?", [token_hex(10), campaign_id])
    gm.restore(backup, players="on").raise_for_status()
    assert (works(gm, join), works(gm, f"/seat/{rae.token}")) == (False, False)


def test_a_game_that_went_on_at_another_laptop_comes_back_with_that_laptops_links(servers, gm):
    rae, away = gm.seat("rae"), Client.gm(servers[1].gm_link)
    away = away.at(away.restore(gm.get("backup").content))
    assert works(away, f"/seat/{rae.token}")
    away.post(away.base + "free/rae")
    skye = away.seat("skye")
    away.act("roll", text="6")
    gm.restore(away.get("backup").content, players="on").raise_for_status()
    assert [works(gm, f"/seat/{each.token}") for each in (rae, skye)] == [False, True]


def test_the_bare_address_leads_a_player_to_their_seat_or_lists_their_seats(servers, gm):
    sue, other = gm.seat("sue"), Client.gm(servers[0].gm_link)
    assert sue.http.get("/").url.path == sue.base
    second = sue.post(other.join_path(), character="rae").url.path
    assert all(f'href="{each}"' in sue.http.get("/").text for each in (sue.base, second))
    gm.post(gm.base + "delete")
    assert sue.http.get("/").url.path == second


def test_a_player_whose_character_has_left_keeps_the_seat_until_it_is_back(gm):
    sue = gm.seat("sue")
    with sue.socket() as phone:
        next_push(phone)
        gm.act("remove", "sue").raise_for_status()
        assert next_push(phone) == {"gone": True}
    waiting = sue.http.get("/", headers={"Accept": "text/html"})
    assert (waiting.status_code, "Your seat is kept" in waiting.text) == (403, True)
    gm.send({"do": "undo", "deed": gm.bot().get("view").json()["undoable"]["deed"]}).raise_for_status()
    assert sits_with(sue, gm)
