"""Nothing that was confirmed is lost, and nothing counts twice."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from tests.support.client import Client, next_push
from tests.support.dice import successes


def stun(client, character):
    return int(re.search(r"Stun <b>(\d+)/", client.get("sheet", character=character).text)[1])


def test_a_resent_command_counts_once_even_after_a_restart(server):
    sue = Client.gm(server.gm_link).seat("sue")

    def resend(_):
        return sue.act("damage", "sue", key="once", boxes="4", kind="stun").status_code

    with ThreadPoolExecutor(4) as phones:
        assert list(phones.map(resend, range(4))) == [204] * 4
    server.kill()
    server.start()
    assert (resend(0), stun(sue, "sue")) == (204, 4)


def test_a_change_reaches_every_seat(server):
    gm = Client.gm(server.gm_link)
    with gm.socket() as laptop, gm.seat("sue").socket() as phone:
        assert "sheet" in next_push(phone)["regions"]
        gm.act("damage", "skye", boxes="2")
        assert "Silver Skye takes 2 physical" in next_push(phone)["regions"]["log"]
        while "takes 2 physical" not in next_push(laptop)["regions"].get("log", ""):
            pass


def test_a_long_game_restarts_the_same_with_or_without_its_snapshot(server):
    gm, link = Client.gm(server.gm_link), server.gm_link
    for number in range(210):
        gm.act("mark", "rae", track="stun", marked=str(number % 7))
    gm.act("add-npcs")
    server.load_dice(successes(3, of=6))
    gm.act("attack", re.search(r'id="figure-(\w+)" class="figure npc', gm.get().text)[1], target="skye")
    with gm.socket() as socket:
        before = next_push(socket)
    assert "Dodge" in before["regions"]["pending"]

    for statement in ("SELECT * FROM store_snapshot", "DELETE FROM store_snapshot RETURNING number"):
        server.kill()
        with closing(sqlite3.connect(server.database)) as database, database:
            assert len(database.execute(statement).fetchall()) == 1
        server.start(cold=True)  # With a hash seed of its own.
        with gm.socket() as socket:
            assert (next_push(socket), server.gm_link) == (before, link)
    assert gm.get("log").text.count('class="entry ') + gm.get("log/2").text.count('class="entry ') == 211


def test_campaigns_are_created_renamed_and_deleted(server):
    gm = Client.gm(server.gm_link)
    assert "1 to 80 characters" in gm.post("/new/x07", name="  ").text
    for form in ("/new/x07", gm.base + "rename"):
        refused = gm.post(form, name="x" * 400)
        assert (refused.status_code, f'value="{"x" * 400}"' in refused.text) == (400, True)
    assert "Unknown campaign level" in gm.post("/new/x07", name="Ours", level="godlike").text
    ours = gm.post("/new/x07", name="Ours").url.path
    assert "Theirs" in gm.post(ours + "rename", name="Theirs").text
    gm.post(gm.base + "delete")
    server.kill()
    server.start()
    names = re.findall(r"<strong>(.*?)</strong>", gm.http.get("/").text)
    assert ("Theirs" in names, "X.07 demo" in names, gm.get().status_code) == (True, False, 403)


def test_the_simulation_page_stores_the_ground_with_its_encounter(server):
    gm = Client.gm(server.gm_link)
    gm.post(gm.base + "simulation", do="keep", range="long", fights="1").raise_for_status()
    assert 'name="range" value="long" checked' in gm.get("simulation", encounter="ambush").text
