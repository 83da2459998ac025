"""Writing, showing and moving a run, over HTTP."""

import io
import json
import re
from html import unescape
from pathlib import Path
from secrets import token_hex
from zipfile import ZipFile

import pytest

from shadowtable.rulesets import SYSTEMS
from tests.support.client import Client, next_push
from tests.support.pictures import drawn, opened
from tests.support.prep import Prep, leads_to
from tests.support.server import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("notes"), copying=installed) as running:
        yield running


@pytest.fixture(scope="module")
def lobby(server):
    return Client.gm(server.gm_link)


def campaign(lobby, system="x07"):
    return Prep(lobby.at(lobby.post(f"/new/{system}", name=token_hex(4), demo="on")))


@pytest.fixture
def prep(lobby):
    return campaign(lobby)


def undo(gm):
    gm.send({"do": "undo", "deed": gm.bot().get("view").json()["undoable"]["deed"]}).raise_for_status()


def test_two_tabs_lose_no_text_an_undo_takes_none_and_what_was_deleted_is_kept(prep):
    prep.gm.act("roll", text="6")
    first = "The plan is to go in by the roof and out by the drains.\nSecond."
    note = prep.write("Plan", first)
    prep.save(note, first + "\nFrom one tab.", first)
    merge = prep.save(note, "From the other.\n" + first, first)
    undo(prep.gm)
    assert merge["text"] == prep.text(note) == f"From the other.\n{first}\nFrom one tab."
    prep.save(note, "", merge["text"])
    latest = re.search(r"version=(\d+)", prep.gm.get("note-menu", note=note).text)[1]
    prep.change("restore_version", note, latest)
    assert prep.text(note) == merge["text"]


def test_search_completion_and_backlinks_follow_a_new_title(prep):
    doctor = prep.write("Tanaka", "Lives on the Straße, 100% sure.")
    meet = prep.write("Meet", "| a |\n|-|\n| [[tanaka\\|her]] |\n\n`[[Tanaka]]`")
    assert [doctor in prep.gm.get("prep/search", words=x).text for x in ("STRASSE tanaka", "100%", "1%e")] == [
        1,
        1,
        0,
    ]
    prep.change("rename", doctor, title="Dr: Who?")
    assert prep.text(meet) == "| a |\n|-|\n| [[Dr Who\\|her]] |\n\n`[[Tanaka]]`"
    assert (f"note={meet}" in prep.part(doctor), f"note={doctor}" in prep.part(meet)) == (True, True)
    assert prep.gm.get("prep/names", typed="wh").json() == {"names": [["Dr Who", "note"]]}
    assert "Another note here" in prep.attempt("rename", meet, title="dr who").text


def test_a_showing_is_a_copy_for_its_audience_until_it_is_taken_back(prep):
    sue, rae = prep.gm.seat("sue"), prep.gm.seat("rae")
    note = prep.write("Manifest", text := "Twelve crates ![[Crate.PNG]]", "handout")
    prep.gm.upload("add-picture", "crate.png", drawn(), note=note).raise_for_status()
    (picture,) = prep.pictures(note)
    with sue.socket() as phone:
        next_push(phone)
        assert sue.get(picture).status_code == 404
        prep.change("show", note, to="some", who="sue")
        assert "Twelve crates" in next_push(phone)["regions"]["story"]
        prep.save(note, "Eleven crates", text)
        assert ["Twelve crates" in each.get().text for each in (sue, rae)] == [True, False]
        assert [each.get(picture).status_code for each in (sue, rae)] == [200, 404]
        restored = prep.gm.at(prep.gm.restore(prep.gm.get("backup").content))
        prep.change("take_back", "", *prep.showings())
        assert next_push(phone)["regions"] == {"shown": "", "story": ""}
    assert sue.get(picture).status_code == 404
    again = restored.seat("sue")
    assert ("Twelve crates" in again.get().text, again.get(picture).is_success) == (True, True)
    assert (Prep(restored).text(note), "version=" in restored.get("note-menu", note=note).text) == (
        "Eleven crates",
        True,
    )


def test_a_story_follows_each_showing_whichever_is_taken_back(prep):
    sue, words = prep.gm.seat("sue"), ("Aardvark", "Buffalo", "Caribou")
    first, second, third = (prep.write(each, each) for each in words)

    def story():
        page = sue.get("story").text
        return [each for each in words if each in page]

    for note, title in ((first, words[0]), (second, words[1])):
        prep.change("show", note, title=title)
    assert story() == ["Aardvark", "Buffalo"]
    prep.change("take_back", "", prep.showings()[-1])
    prep.change("show", third, title=words[2])
    assert story() == ["Buffalo", "Caribou"]
    prep.change("take_back", "", prep.showings()[-1])
    assert story() == ["Caribou"]


def test_legwork_goes_by_what_each_rolled_and_a_stale_page_shows_nothing(server, prep):
    sue, rae = prep.gm.seat("sue"), prep.gm.seat("rae")
    note = prep.write("Asking", text := "| Hits | News |\n|-|-|\n| 1 | A rumour |\n| 3 | The truth |")
    (table,) = prep.passages(note)
    server.load_dice([5, 6, 5, 2])
    sue.act("roll", text="4d6>=5").raise_for_status()
    form = prep.gm.get("change", do="show", note=note, about=table).text
    assert re.findall(r'name="(hits_\w+)" value="(\d+)"', form) == [("hits_sue", "3")]
    prep.change("show", note, table, who="sue,rae", hits_rae=2)
    assert [[row in each.get().text for row in ("A rumour", "The truth")] for each in (sue, rae)] == [
        [1, 1],
        [1, 0],
    ]
    prep.save(note, text + "\n| 1 | Not read yet |", text)
    assert prep.attempt("show", note, table, who="sue").status_code == 409


@pytest.mark.parametrize("system", SYSTEMS)
def test_chips_open_their_forms_and_a_scene_is_stocked(lobby, system):
    prep = campaign(lobby, system)
    gm, scene = prep.gm, prep.change("new_run", title="Job")

    def form(text):
        answer = gm.get("chip", note=scene, text=text).raise_for_status()
        if who := "Who tries?" in answer.text and re.search(r'data-open="(form[^"]+)', answer.text):
            answer = gm.http.get(gm.base + unescape(who[1])).raise_for_status()
        assert 'class="callout"' not in answer.text
        return {name: value for name, value in answer.url.params.items() if name.startswith("v.")}

    name = "Intelligence" if system == "sr2" else "perception"
    asked = form(f"test: {name}, 3 hits, secret")
    assert (asked.pop("v.test"), asked.pop("v.secret")) == (name.lower(), "on")
    assert "3" in asked.values() or asked == {"v.harder": "2"}
    assert {"4", "3"} & set(form("lock: Maglock 4").values())
    assert (form("npc: ganger")["v.stock"], form("clock: Alarm, 5 min")["v.unit"]) == ("ganger", "minutes")
    assert "no test called “Juggling”" in gm.get("chip", text="test: Juggling").text
    shop = re.findall(
        r'(?:name="table"|option) value="(\w+)"', gm.get("change", do="add_loot", note=scene).text
    )
    prep.change("add_loot", scene, table=shop[0], count=2)
    assert "2 × " in prep.part(scene)


def test_the_first_releases_saved_encounter_is_a_scene_that_can_be_written_in_and_played(lobby):
    saved = Path(__file__).parents[1] / "files/saved/format-1/x07.shadowtable"
    prep = Prep(lobby.at(lobby.restore(saved.read_bytes())))
    title, scene = next(iter(prep.outline("").items()))
    prep.save(scene, "They wait in the dark.")
    prep.change("play", scene)
    assert (f"Scene: {title}" in prep.gm.get("log.md").text, "Waiting unseen" in prep.gm.get().text) == (
        True,
        True,
    )
    assert "They wait in the dark." in prep.part(scene, "scene-notes")


def stocked(prep):
    scene = prep.change("new_run", title="The job: part 1")
    run = prep.outline(scene)["The job: part 1"]
    prep.write("Who? Me", "A note", "handout", run)
    prep.save(scene, "![[map.png]] [[Who? Me]] %%why%%", prep.text(scene))
    prep.gm.upload("add-picture", "map.png", drawn("lime"), note=scene)
    prep.gm.act("add-opposition", scene=scene, title="The meet", name="Thug", count="2").raise_for_status()
    prep.change("count", scene, "Thug", count=3)
    prep.change("nuyen", scene, nuyen="2,400")
    prep.change("add_loot", scene, name="No", price=150)
    prep.change("prepare", scene, **{"what": "add-node", "add-node.name": "Warehouse"})
    prep.change("move", scene, "down")
    return run, scene


def played(prep, scene):
    prep.change("play", scene)
    return [each["name"] for each in prep.gm.bot().get("view").json()["characters"] if "Thug" in each["name"]]


def test_a_run_goes_out_and_comes_into_another_campaign_whole(lobby, prep):
    run, _scene = stocked(prep)
    packed, other = prep.gm.get("export-run", run=run).content, campaign(lobby)
    files = ZipFile(io.BytesIO(packed))
    assert files.read("Scenes/The meet.md").decode().endswith("![[map.png]] [[Who Me|Who? Me]] %%why%%")
    assert {"Handouts/Who Me.md", "Pictures/map.png", "The job part 1.md"} < set(files.namelist())
    arrived, twice = (leads_to(other.gm.upload("import-run", "job.zip", packed, key="once")) for _ in range(2))
    assert (arrived, list(other.outline(arrived))) == (twice, list(prep.outline(run)))
    again = ZipFile(io.BytesIO(other.gm.get("export-run", run=arrived).content))
    assert {name: again.read(name) for name in again.namelist()} == {x: files.read(x) for x in files.namelist()}
    meet = other.outline(arrived)["The meet"]
    assert opened(other.gm.get(*other.pictures(meet)).content).getpixel((0, 0)) == (0, 255, 0)
    assert played(other, meet) == ["Thug 1", "Thug 2", "Thug 3"]
    assert ("Warehouse" in other.gm.get().text, "2,400" in other.part(meet, "scene-notes")) == (True, True)
    foreign = campaign(lobby, "d20")
    report = foreign.part(leads_to(foreign.gm.upload("import-run", "job.zip", packed, key="once")))
    assert "The opposition and devices of The meet are left out. They are for X.07" in report


def test_a_folder_comes_in_and_a_refused_one_leaves_nothing(lobby):
    prep = Prep(lobby.at(lobby.post("/new/x07", name="Empty")))

    def send(files):
        listing = json.dumps([[path, len(content)] for path, content in files.items()])
        parts = {"file": ("Vault", b"".join(files.values())), "listing": ("listing", listing)}
        fields = {"csrfmiddlewaretoken": prep.gm.http.cookies["csrftoken"], "key": token_hex(4)}
        return prep.gm.http.post(prep.gm.base + "import-run", data=fields, files=parts)

    assert send({"Vault/a.png": drawn(), "Vault/../../b.md": b"B"}).status_code == 400
    run = leads_to(send({"Vault/a.png": drawn(), "Vault/B.md": b"![[A.PNG]] [[C]]"}))
    outline = prep.outline(run)
    assert (list(outline), len(prep.pictures(outline["B"]))) == (["Vault", "B"], 1)
    assert "is called “C”" in prep.part(run)


def test_a_deleted_run_comes_back_from_the_bin_with_its_opposition(prep):
    run, scene = stocked(prep)
    before = prep.outline(run)
    prep.change("delete", run)
    assert (
        prep.gm.get("print", encounter=scene).is_success,
        scene in prep.gm.get("prep/search", words="meet").text,
    ) == (False, False)
    prep.change("bring_back", run)
    assert (prep.outline(run), len(played(prep, scene))) == (before, 3)
    picture = prep.pictures(scene)[0]
    prep.change("delete", run)
    prep.change("empty_bin")
    assert (prep.gm.get("prep", note=scene).status_code, prep.gm.get(picture).status_code) == (409, 404)


def test_two_games_that_differ_only_in_their_secrets_look_the_same_to_a_player(lobby):
    def received(secret, colour, more):
        prep = campaign(lobby)
        sue = prep.gm.seat("sue")
        with sue.socket() as phone:
            next_push(phone)
            text = f"> Rain %%{secret}%% ![[door.png]] [[{secret}|her]] `test: Perception {more}`"
            text += "\n>\n> > [!SECRET]\n"
            scene = prep.write(f"{secret} scene", text + f"> > {secret} ![[{secret}.png]]", "scene")
            for name, shade in (("door", "red"), (secret, colour)):
                prep.gm.upload("add-picture", f"{name}.png", drawn(shade), note=scene)
            for number in range(more):
                prep.change(
                    "show", prep.write(f"{secret} {number}", f"Rain {secret}", "handout"), to="some", who="rae"
                )
                prep.gm.act("start-countdown", name=secret)
                prep.gm.act("add-opposition", scene=scene, title=secret, name=secret)
            prep.change("play", scene)
            prep.change("show", scene, prep.passages(scene)[0])
            pushed = next_push(phone)
        pictures = [sue.get(each) for each in prep.pictures(scene)]
        pages = [
            sue.get(),
            sue.get("story"),
            *(sue.get("find", **{"v.search": x}) for x in ("rain", "zebra", "okapi")),
        ]
        pages = [re.sub(r'data-csrf="\w+"', "", each.text) for each in pages]
        assert ("Rain" in pushed["regions"]["shown"], "Rain" in pages[2]) == (True, True)
        return (
            pushed,
            pages,
            [(each.status_code, each.content) for each in pictures],
            sue.bot().get("view").json(),
        )

    assert received("Zebra", "blue", 1) == received("Okapi", "lime", 3)
