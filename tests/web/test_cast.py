"""The cast, over HTTP."""

import re
from secrets import token_hex

import pytest

from tests.support.client import Client
from tests.support.pictures import drawn
from tests.support.prep import Prep, leads_to
from tests.support.server import Server


@pytest.fixture(scope="module")
def lobby(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("cast"), copying=installed) as server:
        yield Client.gm(server.gm_link)


def campaign(lobby, **options):
    return Prep(lobby.at(lobby.post("/new/x07", name=token_hex(4), **options)))


def portrait(prep, key):
    return re.search(r'src="(picture/\w+)"', prep.part(key))[1]


def test_two_games_that_differ_only_in_their_cast_look_the_same_to_a_player(lobby):
    def received(secret, side, more):
        prep = campaign(lobby, demo="on")
        sue = prep.gm.seat("sue")
        fixer = prep.change("new_member", title="Fixer", line="Owes you one.", side=side)
        prep.save(fixer, f"{secret} pays her.")
        prep.gm.upload("cast-portrait", "her.png", drawn("red"), note=fixer)
        for _ in range(more):
            prep.change("give_sheet", fixer)
            prep.gm.act("bring-on", member=fixer, hidden="on").raise_for_status()
            prep.change("play", "the-cold-store")
            prep.gm.act("take-map-off").raise_for_status()  # Its map is no secret.
        stranger = prep.change("new_member", title=secret, line=secret)
        prep.gm.upload("cast-portrait", "him.png", drawn("blue"), note=stranger)
        contact = re.findall(
            r"note=(\w{12})", prep.part(fixer, "outline").split("contacts")[1].split("</details>")[0]
        )[-1]
        prep.change("describe", contact, line=secret)
        prep.change("introduce", fixer)
        pages = [sue.get(), sue.get("find", **{"v.search": "zebra"}), sue.get("ledger")]
        assert "Owes you one." in pages[0].text
        assert [sue.get(portrait(prep, each)).status_code for each in (fixer, stranger)] == [200, 404]
        assert sue.get("member", note=fixer).is_client_error
        return [re.sub(r'data-csrf="\w+"|\b[0-9a-f]{8,}\b', "", each.text) for each in pages]

    assert received("Zebra", "foe", 1) == received("Okapi", "ally", 0)


def test_a_sheet_keeps_its_changes_between_scenes_and_travels_with_the_run(lobby):
    prep = campaign(lobby, demo="on")
    sue = prep.gm.seat("sue")
    prep.change("play", "lot-114")
    assert "night patrol" not in sue.get().text
    for action, values in (
        ("reveal", {}),
        ("set-side", {"side": "ally"}),
        ("mark", {"marked": "3"}),
        ("remove", {}),
    ):
        prep.gm.act(action, "captain-hask", **values).raise_for_status()
    assert "night patrol" in sue.get().text
    prep.gm.upload("cast-portrait", "him.png", drawn("blue"), note="captain-hask")

    other = campaign(lobby)
    exported = prep.gm.get("export-run", run="best-before").content
    run = leads_to(other.gm.upload("import-run", "run.zip", exported, key=token_hex(8)).raise_for_status())
    keys = other.outline(run)
    assert "except for this" not in other.part(run)
    for game, hask, scene in (
        (prep, "captain-hask", "lot-114"),
        (other, keys["Captain Hask"], keys["Lot 114"]),
    ):
        game.change("play", scene)
        page = game.part(hask)
        assert all(each in page for each in ("night patrol", "side ally", "Wren", "Open the sheet"))
        assert game.gm.get(portrait(game, hask)).is_success
        assert "<b>3/" in game.gm.get("sheet", character=hask).text


def test_one_who_is_deleted_is_gone_from_phones_until_brought_back(lobby):
    prep = campaign(lobby, demo="on")
    sue = prep.gm.seat("sue")
    prep.change("introduce", "odile-marsh")
    listed = [sue.get().text.count("Grey raincoat")]
    for change in ("delete", "bring_back", "unmeet"):
        prep.change(change, "odile-marsh")
        listed.append(sue.get().text.count("Grey raincoat"))
    assert [each - listed[0] for each in listed] == [0, -1, 0, -1]
    card = prep.gm.http.get(prep.gm.base + "chip?text=npc:odile marsh", follow_redirects=True)
    assert "claims adjuster" in card.text


def test_one_who_was_seen_at_the_table_can_be_a_stranger_again(lobby):
    prep = campaign(lobby, demo="on")
    sue = prep.gm.seat("sue")
    prep.gm.act("bring-on", member="captain-hask").raise_for_status()
    prep.gm.act("remove", "captain-hask").raise_for_status()
    assert "night patrol" in sue.get().text
    prep.change("unmeet", "captain-hask")
    assert "night patrol" not in sue.get().text


def test_a_comment_in_a_title_a_line_or_loot_reaches_no_player(lobby):
    prep = campaign(lobby, demo="on")
    sue, secret = prep.gm.seat("sue"), "%%zebra%%"
    note = f"---\nkind: cast\nknown_as: Fixer {secret}\nline: Kind. {secret}\n---\n".encode()
    run = leads_to(prep.gm.upload("import-run", "Mole.md", note, key=token_hex(8)))
    assert "without comments or secrets" in prep.part(run)
    mole = prep.outline(run)["Mole"]
    for field in ("name", "line"):
        assert "Players read all of this" in prep.attempt("describe", mole, **{field: f"Kind {secret}"}).text
    prep.change("introduce", mole)
    scene = prep.write(f"The drop {secret}", "Rain.", "scene", run)
    prep.change("add_loot", scene, name=f"Datachip {secret}")
    prep.change("play", scene)
    prep.gm.act("find-loot", loot="0").raise_for_status()
    prep.change("show", scene, title=f"Outside {secret}")
    for do in ("name", "show"):
        prep.gm.post(prep.gm.base + "journal/change", do=do).raise_for_status()
    page = sue.get().text
    assert all(each in page for each in ("Mole", "Datachip", "Outside", "The drop"))
    assert "zebra" not in page


def test_a_portrait_outlives_the_run_that_it_came_with(lobby):
    prep, other = campaign(lobby, demo="on"), campaign(lobby)
    prep.gm.upload("cast-portrait", "him.png", drawn("blue"), note="captain-hask")
    exported = prep.gm.get("export-run", run="best-before").content
    run = leads_to(other.gm.upload("import-run", "run.zip", exported, key=token_hex(8)))
    hask = other.outline(run)["Captain Hask"]
    other.change("refile", hask, run="")
    other.change("delete", run)
    other.change("empty_bin")
    assert other.gm.get(portrait(other, hask)).is_success


def test_a_portrait_may_be_as_large_as_a_phones_photo(lobby):
    prep = campaign(lobby, demo="on")
    photo = drawn("blue", "JPEG") + bytes(8_000_000)
    assert prep.gm.upload("cast-portrait", "him.jpg", photo, note="captain-hask").status_code == 204


def test_the_search_box_leads_the_gm_alone_to_a_new_map(lobby):
    gm = campaign(lobby, demo="on").gm
    for words in ("blank", "draw", "new map", "map", "import map"):
        assert "Lay out a new map" in gm.get("find", **{"v.search": words}).text
    assert "new-map" not in gm.seat("sue").get("find", **{"v.search": "map"}).text
