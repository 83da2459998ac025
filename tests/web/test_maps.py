"""Maps over HTTP: what reaches a player of one, and how it travels."""

import io
import json
import re
from base64 import b64encode
from itertools import product

import pytest
from PIL import Image

from tests.support.client import Client, next_push
from tests.support.map_files import picture, uvtt
from tests.support.prep import Prep, leads_to
from tests.support.server import Server


@pytest.fixture(scope="module")
def lobby(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("maps"), copying=installed) as server:
        yield Client.gm(server.gm_link)


def table_with(lobby, content, name="hall.dd2vtt"):
    gm = lobby.at(lobby.post("/new/x07", name="Mapped", demo="on"))
    gm.upload("add-map", name, content, key="same", note="ambush", square="2").raise_for_status()
    gm.act("use-map").raise_for_status()
    return gm


def tv_at(gm):
    tv = Client(gm.url)
    tv.base = re.search(r"/tv/[\w-]+/", gm.get("tv").text)[0]
    return tv


def parts(seat, path="", **query):
    return [json.loads(each) for each in re.findall(r"<data value='(.*?)'>", seat.get(path, **query).text)]


def token_of(gm, name):
    return next(each["id"] for each in parts(gm) if f'title="{name}' in each.get("html", ""))


def tile(seat, *address):
    return seat.get("/".join(map(str, ("tile", parts(seat)[0]["key"], *address))))


def colour(answer, x, y):
    return Image.open(io.BytesIO(answer.content)).getpixel((x, y))


def received(seat):
    """All of the map that a page has or could ask for."""
    drawn = parts(seat)
    tiles = (
        seat.get(f"tile/{drawn[0]['key']}/{a}/{b}/{c}") for a, b, c in product((0, 1, 4, 5), range(3), range(2))
    )
    return drawn, [(x.status_code, x.content, {**x.headers, "date": ""}) for x in tiles]


def test_two_maps_that_differ_only_in_what_is_unseen_send_a_player_the_same(lobby):
    """Behind the door, one has another picture, more walls, two doors, 5 more squares, and a lurker.

    A guard whom the party has met stands elsewhere in it, and someone sneaks about in front of it.
    """
    wider = b64encode(picture("red", squares=(15, 6))).decode()
    behind = {
        "walls": [(7, 4, 9, 4), (9, 0, 9, 4), (7, 1, 8, 2)],
        "portals": [(9, 4, 9, 5, True), (11, 1, 11, 2, True)],
    }
    plain, secretive = (
        table_with(lobby, uvtt()),
        table_with(lobby, uvtt(squares=(15, 6), image=wider, **behind)),
    )
    secretive.act("add-npcs", name="Lurker", where="hidden").raise_for_status()
    secretive.act("door", x="18", y="9").raise_for_status()
    secretive.act("add-npcs", name="Sneak", where="hidden").raise_for_status()
    secretive.act("sneak-on-map", token_of(secretive, "Sneak"), sneaking="on").raise_for_status()
    secretive.act("move-token", token_of(secretive, "Sneak"), x="8", y="8").raise_for_status()
    for gm, y in ((plain, "1"), (secretive, "11")):
        gm.act("add-npcs", name="Guard", where="table").raise_for_status()
        gm.act("show-npcs", seen=token_of(gm, "Guard")).raise_for_status()
        gm.act("move-token", token_of(gm, "Guard"), x="15", y=y).raise_for_status()
    assert token_of(secretive, "Lurker") and "Guard" in plain.seat("rae").get().text
    one, other = plain.seat("sue"), secretive.seat("sue")
    for x, y in (("3", "3"), ("13", "5")):
        for seat in (one, other):
            seat.act("move-token", "sue", x=x, y=y).raise_for_status()
        assert received(one) == received(other)
    assert received(tv_at(plain)) == received(tv_at(secretive))
    assert tile(tv_at(plain), 0, 1, 0).content == tile(one, 0, 1, 0).content
    assert colour(tile(one, 0, 1, 0), 20, 200) == pytest.approx((128, 128, 0), abs=3)
    assert colour(tile(one, 0, 1, 0), 100, 200) == (0, 0, 0)
    assert colour(tile(plain, 0, 1, 0), 100, 200) == pytest.approx((0, 0, 128), abs=3)
    for seat in (one, other):
        seat.act("door", x="14", y="5").raise_for_status()
    assert colour(tile(other, 0, 1, 0), 100, 200) == pytest.approx((255, 0, 0), abs=3)
    assert parts(one) != parts(other)


def test_two_pictures_that_differ_only_where_nothing_is_revealed_send_a_player_the_same(lobby):
    plain, secretive = (table_with(lobby, picture(vault), "hall.png") for vault in ("navy", "red"))
    secretive.act("add-npcs", name="Lurker", where="hidden").raise_for_status()
    one, other, vault = (
        plain.seat("sue"),
        secretive.seat("sue"),
        {"x1": "33", "y1": "0", "x2": "48", "y2": "29"},
    )

    def after(action, **values):
        for gm in (plain, secretive):
            gm.act(action, **values).raise_for_status()
        return received(one) == received(other), received(tv_at(plain)) == received(tv_at(secretive))

    assert received(one) == received(other) and tile(one, 0, 0, 0).is_success
    assert after("draw-on-map", tool="wall", x1="20", y1="1", x2="20", y2="2") == (True, True)
    assert after("fog", tool="cover", **vault) == (True, True)
    assert after("open-ground", open="on") == (True, True)
    assert colour(tile(other, 0, 0, 0), 400, 200) == pytest.approx((128, 128, 0), abs=3)
    assert after("fog", tool="reveal", **vault) == (False, False)
    assert colour(tile(other, 0, 1, 0), 100, 200) == pytest.approx((255, 0, 0), abs=3)
    assert "What the party sees" in plain.get("map", note="ambush").text


def test_a_scene_that_is_being_written_offers_a_map_and_its_full_report_runs_at_once(lobby):
    gm = lobby.at(lobby.post("/new/x07", name="Pier", demo="on"))
    assert "new-map?note=ambush" in gm.get("prep", note="ambush", edit="1").text
    assert '<button name="encounter" value="ambush">Full report' in gm.get("prep", note="ambush").text
    redrawn = gm.get("prep/parts", note="ambush", part="opposition").json()["opposition"]
    assert re.search(r'name="csrfmiddlewaretoken" value="\w+"', redrawn)
    gm.post(f"{gm.base}simulation", encounter="ambush", fights="1")
    assert "Another fight, from 1 to 1</label>" in gm.get("simulation/fight").text
    refused = gm.get("simulation/fight", number="999").text
    assert all(each in refused for each in ("<h1>Fight 1:", 'value="999"', "a whole number from 1 to 1."))


def test_a_door_out_of_sight_is_remembered_shut(lobby):
    gm = table_with(lobby, uvtt(walls=[(5, 0, 5, 6)]))
    sue = gm.seat("sue")
    for x in ("12", "3"):
        gm.act("move-token", "sue", x=x, y="5", free="on").raise_for_status()
    before = parts(sue)
    gm.act("door", x="14", y="5").raise_for_status()
    assert {"kind": "doors", "shut": [[14, 4, 14, 6]]} in before
    assert parts(sue) == before


def test_a_ping_reaches_the_other_seats_and_only_the_gm_gets_odds_or_adds_maps(lobby):
    gm = table_with(lobby, picture(), "hall.png")
    sue = gm.seat("sue")
    with gm.socket() as socket:
        next_push(socket)
        sue.post(f"{sue.base}ping?x=3&y=4.5").raise_for_status()
        assert '"at":[3.0,4.5]' in next_push(socket)["regions"]["map-pings"]
    assert sue.post(f"{sue.base}ping?x=nan&y=1").text == "Pick a point on the map."
    for path in ("map/odds", "map/parts", "map", "new-map"):
        assert sue.http.get(gm.base + path).status_code == 403
    assert sue.post(f"{gm.base}add-map", key="mine").status_code == 403
    outsider, address = lobby.seat("sue"), f"tile/{parts(gm)[0]['key']}/0/0/0"
    assert sue.get(address).is_success
    for client, base in ((outsider, sue.base), (outsider, gm.base), (sue, gm.base)):
        assert client.http.get(base + address).status_code == 403
        assert client.http.get(f"{base}point?x=1&y=1").status_code == 403
        assert client.post(f"{base}ping?x=1&y=1").status_code == 403


def test_a_tapped_spot_offers_what_can_be_aimed_and_does_not_tell_where_the_map_ends(lobby):
    henry = table_with(lobby, uvtt()).seat("henry")
    offered = henry.get("point", x="9", y="9").text
    assert (re.findall(r">([\w ]+)</button>", offered), "v.x=9.0" in offered) == (
        ["Fireball", "Move there"],
        True,
    )
    on_it, off_it = (henry.act("move-token", "henry", x=x, y="1") for x in ("19", "21"))
    assert (on_it.status_code, on_it.text) == (400, off_it.text)


def test_a_blank_grid_has_the_party_in_its_middle(lobby):
    gm = table_with(lobby, uvtt())
    Prep(gm).show_map(gm.post(f"{gm.base}add-map", key="blank", square="2", across="24", down="18"))
    places = [each["at"] for each in parts(gm) if each["kind"] == "token"]
    assert places and all(abs(x - 24) <= 5 and abs(y - 18) <= 5 for x, y in places)
    assert "A map is laid out" in gm.get().text


def test_a_map_that_is_made_at_the_table_is_the_gms_alone_until_it_is_shown(lobby):
    gm = lobby.at(lobby.post("/new/x07", name="Improvised", demo="on"))
    sue, note = gm.seat("sue"), leads_to(added := gm.upload("add-map", "hall.png", picture(), key="new"))
    key = parts(gm, "map/parts", note=note)[0]["key"]
    gm.act("scale-map", map=key, x1="0", y1="0", x2="10", y2="0", metres="1").raise_for_status()
    assert parts(sue) == parts(tv_at(gm)) == [] and sue.get(f"tile/{key}/0/0/0").status_code == 404
    assert "Show players" in gm.get("map", note=note).text and f"map?note={note}" in gm.get("new-map").text
    Prep(gm).show_map(added)
    assert tile(sue, 0, 0, 0).is_success and "Show players" not in gm.get("map", note=note).text

    before = received(sue)
    gm.upload("add-map", "vault.png", picture("red"), key="another", note=note).raise_for_status()
    assert received(sue) == before and "Show players" in gm.get("map", note=note).text


def test_only_the_gm_is_sent_the_outline_of_what_is_covered(lobby):
    gm = table_with(lobby, uvtt())
    for tool, x1 in (("cover", "8"), ("reveal", "10")):
        gm.act("fog", tool=tool, x1=x1, y1="1", x2="12", y2="3").raise_for_status()
    ((ring,),) = (each["covered"] for each in parts(gm) if each["kind"] == "covered")
    assert (set(ring[::2]), set(ring[1::2])) == ({8, 10}, {1, 3})
    assert all(each["kind"] != "covered" for each in parts(gm.seat("sue")))


def test_a_refused_file_leaves_the_old_map(lobby):
    gm = table_with(lobby, uvtt())
    before = parts(gm)
    assert "not a picture" in gm.upload("add-map", "cv.pdf", b"%PDF", key="a", note="ambush").text
    assert "Give a length" in gm.upload("add-map", "b.uvtt", uvtt(), key="b", note="ambush", square="0").text
    assert parts(gm) == before


@pytest.mark.parametrize("system", ["x07", "sr6"])
def test_a_runs_zip_has_its_maps_and_in_its_own_system_who_stands_where(lobby, system):
    gm = table_with(lobby, uvtt())
    gm.act("place-on-map", map=parts(gm)[0]["key"], who="0", x="17", y="9").raise_for_status()
    other = lobby.at(lobby.post(f"/new/{system}", name="Elsewhere"))
    run = leads_to(other.upload("import-run", "run.zip", gm.get("export-run").content, key="run"))
    scene = Prep(other).outline(run)["Alley ambush"]
    (old, *before), (new, *after) = parts(gm, "map/parts", note="ambush"), parts(other, "map/parts", note=scene)
    assert after == (before if system == "x07" else before[:3])
    assert before[3]["at"] == [17, 9]
    theirs = other.get(f"tile/{new['key']}/0/1/0").raise_for_status()
    assert (new["picture"], theirs.content) == (old["picture"], tile(gm, 0, 1, 0).content)


def test_one_of_the_cast_stands_where_the_gm_put_him_also_after_an_export(lobby):
    def places(seat, *path, **query):
        tokens = (each for each in parts(seat, *path, **query) if each["kind"] == "token")
        return {re.search('title="([^",]+)', each["html"])[1]: each["at"] for each in tokens}

    gm = lobby.at(lobby.post("/new/x07", name="Pier", demo="on"))
    gm.act("place-on-map", map="loading-dock", who="captain-hask", x="33", y="7").raise_for_status()
    other = lobby.at(lobby.post("/new/x07", name="Elsewhere"))
    zipped = gm.get("export-run", run="best-before").content
    scene = Prep(other).outline(leads_to(other.upload("import-run", "run.zip", zipped, key="run")))["Lot 114"]
    prepared = places(other, "map/parts", note=scene)
    assert prepared == places(gm, "map/parts", note="lot-114")
    Prep(other).change("play", scene)
    assert places(other)["Captain Hask"] == prepared["Captain Hask"] == [33, 7]


def test_a_scene_keeps_its_map_through_a_new_title_and_the_bin(lobby):
    gm = table_with(lobby, uvtt())
    before = parts(gm, "map/parts", note="ambush")
    Prep(gm).change("rename", "ambush", title="The hall")
    Prep(gm).change("delete", "ambush")
    assert parts(gm, "map/parts", note="ambush") == []
    Prep(gm).change("bring_back", "ambush")
    assert parts(gm, "map/parts", note="ambush") == before


def test_a_backup_has_the_picture_and_what_was_explored(lobby):
    gm = table_with(lobby, uvtt())
    restored = gm.at(gm.restore(gm.get("backup").content))
    assert (parts(restored), tile(restored, 0, 1, 0).content) == (parts(gm), tile(gm, 0, 1, 0).content)
    assert tile(restored, 0, 1, 0).is_success
