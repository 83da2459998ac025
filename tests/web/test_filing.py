"""Changes that touch both notes and the game are made whole or not at all, and so are their undos."""

import gzip
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from secrets import token_hex

import pytest

from shadowtable.campaign.state import HISTORY
from tests.support.client import Client
from tests.support.pictures import drawn
from tests.support.prep import Prep, leads_to
from tests.support.server import Server

RUN, SCENE, HASK = "best-before", "lot-114", "captain-hask"


@pytest.fixture(scope="module")
def server(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("filing"), copying=installed) as running:
        yield running


@pytest.fixture(scope="module")
def lobby(server):
    return Client.gm(server.gm_link)


@pytest.fixture(scope="module")
def packed(lobby):
    """A run with a scene, its opposition, and one of the cast who has a sheet and a portrait."""
    prep = campaign(lobby)
    run = prep.change("new_run", title="Job", outline="")
    scene = prep.write("Docks", "Rain. ![[pier.png]]", "scene", run)
    prep.gm.upload("add-picture", "pier.png", drawn("lime"), note=scene).raise_for_status()
    prep.gm.act("add-opposition", scene=scene, title="Docks", name="Thug", count="2").raise_for_status()
    prep.change("new_member", scene, title="Boss")
    prep.change("give_sheet", boss := prep.outline(run)["Boss"])
    prep.gm.upload("cast-portrait", "boss.png", drawn("blue"), note=boss).raise_for_status()
    return prep.gm.get("export-run", run=run).content


def campaign(lobby, **options):
    return Prep(lobby.at(lobby.post("/new/x07", name=token_hex(4), **options)))


def imported(prep, packed):
    run = leads_to(prep.gm.upload("import-run", "job.zip", packed, key=token_hex(8)).raise_for_status())
    return run, prep.outline(run)


def undo(prep):
    prep.gm.send(
        {"do": "undo", "deed": prep.gm.bot().get("view").json()["undoable"]["deed"]}
    ).raise_for_status()


def in_the_bin(prep):
    return re.findall(r"<span>([^<]+)</span></a>", prep.gm.get("bin").text)


def played(prep, scene):
    prep.change("play", scene)
    return sorted(each["name"] for each in prep.gm.bot().get("view").json()["characters"])


def stored(prep):
    """All but the header, which counts editions."""
    return gzip.decompress(prep.gm.get("backup").content).partition(b"\n")[2]


def later(prep, commands):
    """A copy of the campaign, after that many commands that changed nothing."""
    header, _, rest = gzip.decompress(prep.gm.get("backup").content).partition(b"\n")
    header = json.loads(header)
    lines = rest.split(b"\n", header["commands"])
    lines[header["commands"] : header["commands"]] = [b'{"deed":"idle","title":""}'] * commands
    header["commands"] += commands
    return Prep(prep.gm.at(prep.gm.restore(gzip.compress(b"\n".join([json.dumps(header).encode(), *lines])))))


@contextmanager
def failing(server, *writes):
    """As if the machine went down at the first of these."""
    with closing(sqlite3.connect(server.database, isolation_level=None, timeout=60)) as database:
        for at, each in enumerate(writes):
            database.execute(f"CREATE TRIGGER fault{at} BEFORE {each} BEGIN SELECT down(); END")
        try:
            yield
        finally:
            for at in range(len(writes)):
                database.execute(f"DROP TRIGGER fault{at}")


@pytest.mark.parametrize(
    "writes",
    [["INSERT ON store_command"], [f"{each} ON store_note" for each in ("INSERT", "UPDATE", "DELETE")]],
    ids=["the game", "the notes"],
)
def test_a_change_that_cannot_be_written_whole_is_not_written_at_all(server, lobby, packed, writes):
    prep = campaign(lobby, demo="on")
    prep.change("play", SCENE)
    prep.change("delete", "odile-marsh")
    last = prep.gm.bot().get("view").json()["undoable"]["deed"]
    before = stored(prep)
    with failing(server, *writes):
        answers = [
            prep.attempt("delete", RUN),
            prep.attempt("bring_back", "odile-marsh"),
            prep.attempt("empty_bin"),
            prep.attempt("rename", SCENE, title="Lot 115"),
            prep.attempt("rename", HASK, title="Major Hask"),
            prep.attempt("new_member", RUN, title="Fixer"),
            prep.gm.upload("import-run", "job.zip", packed, key=token_hex(8)),
            prep.gm.send({"do": "undo", "deed": last}),
        ]
    assert [each.status_code for each in answers] == [503] * len(answers)
    assert stored(prep) == before


def test_one_undo_takes_back_the_deletion_of_a_run_that_was_being_played(lobby):
    prep = campaign(lobby, demo="on")
    prep.change("play", SCENE)
    before = prep.gm.get("export-run", run=RUN).content, prep.part(SCENE, "outline")
    prep.change("delete", RUN)
    assert (in_the_bin(prep), "Lot 114" in prep.gm.get("prep/search", words="lot").text) == (["Best Before"], 0)
    undo(prep)
    assert (in_the_bin(prep), prep.part(SCENE, "outline")) == ([], before[1])
    assert len(prep.gm.get("export-run", run=RUN).content) == len(before[0])


@pytest.mark.parametrize("way_back", ["redo", "the bin"])
def test_an_undone_import_waits_whole_in_the_bin_with_what_was_written_since(lobby, packed, way_back):
    prep = campaign(lobby)
    run, keys = imported(prep, packed)
    prep.save(keys["Docks"], "Snow. ![[pier.png]]", prep.text(keys["Docks"]))
    since = prep.write("Idea", "A second boat.", run=run)
    undo(prep)
    assert (in_the_bin(prep), prep.outline("")) == (["Job"], {})
    prep.gm.upload("add-picture", "other.png", drawn(), note=run).raise_for_status()  # Strays go.
    if way_back == "redo":
        prep.gm.send({"do": "redo"}).raise_for_status()
    else:
        prep.change("bring_back", run)
    assert (prep.outline(run), in_the_bin(prep)) == (keys | {"Idea": since}, [])
    assert (prep.text(keys["Docks"]), prep.text(since)) == ("Snow. ![[pier.png]]", "A second boat.")
    assert played(prep, keys["Docks"]) == ["Boss", "Thug 1", "Thug 2"]
    pictures = prep.pictures(keys["Docks"]) + prep.pictures(keys["Boss"])
    assert [prep.gm.get(each).status_code for each in pictures] == [200, 200]


def test_an_undone_import_takes_its_scenes_from_anywhere_and_leaves_older_ones(lobby, packed):
    prep = campaign(lobby)
    older = prep.write("Alley", "Dark.", "scene")
    prep.gm.act("add-opposition", scene=older, title="Alley", name="Rat").raise_for_status()
    run, keys = imported(prep, packed)
    prep.change("refile", older, run=run)
    prep.change("refile", keys["Docks"], run="")
    undo(prep)
    assert (sorted(in_the_bin(prep)), prep.outline(older)) == (["Docks", "Job"], {"Alley": older})
    prep.change("bring_back", keys["Docks"])
    assert played(prep, keys["Docks"]) == ["Thug 1", "Thug 2"]


def test_undoing_a_return_from_the_bin_loses_no_opposition(lobby, packed):
    prep = campaign(lobby)
    run, keys = imported(prep, packed)
    prep.change("delete", run)
    assert "is in the bin" in prep.attempt("refile", keys["Docks"], run="").text
    assert "is in the bin" in prep.attempt("new_note", run, "note", title="Lost").text
    prep.change("bring_back", run)
    undo(prep)
    assert in_the_bin(prep) == ["Job"]
    prep.change("bring_back", run)
    assert played(prep, keys["Docks"]) == ["Boss", "Thug 1", "Thug 2"]


def test_one_of_the_cast_whom_an_undo_brings_back_from_an_emptied_bin_is_listed(lobby):
    prep = campaign(lobby)
    fixer = prep.change("new_member", title="Fixer")
    prep.change("delete", fixer)
    prep.change("empty_bin")
    undo(prep)
    undo(prep)
    assert prep.outline(fixer) == {"Fixer": fixer}


def test_a_replaced_portrait_is_deleted_once_no_undo_can_bring_it_back(lobby):
    prep = campaign(lobby)
    fixer, portraits = prep.change("new_member", title="Fixer"), []
    for colour in ("red", "blue"):
        prep.gm.upload("cast-portrait", "her.png", drawn(colour), note=fixer).raise_for_status()
        portraits += prep.pictures(fixer)
    for commands, kept in ((HISTORY - 1, [200, 200]), (HISTORY, [404, 200])):
        then = later(prep, commands)
        then.gm.upload("add-picture", "any.png", drawn("lime"), note=fixer).raise_for_status()
        assert [then.gm.get(each).status_code for each in portraits] == kept


def test_a_deleted_runs_picture_stays_just_while_a_showing_or_an_earlier_version_has_it(lobby):
    prep, names = campaign(lobby), ("shown", "earlier", "unused")
    run = prep.change("new_run", title="Old", outline="")
    for name, colour in zip(names, ("red", "blue", "lime"), strict=True):
        prep.gm.upload("add-picture", f"{name}.png", drawn(colour), note=run).raise_for_status()
    pictures = prep.pictures(prep.write("All", " ".join(f"![[{each}.png]]" for each in names), run=run))
    prep.change("show", prep.write("Shown", "![[shown.png]]", run=run))
    elsewhere = prep.write("Elsewhere", "![[earlier.png]]")
    prep.save(elsewhere, "Nothing.", "![[earlier.png]]")

    def kept(deleting):
        prep.change("delete", deleting)
        prep.change("empty_bin")
        return [name for name, each in zip(names, pictures, strict=True) if prep.gm.get(each).is_success]

    assert kept(run) == ["shown", "earlier"]
    prep.change("take_back", "", *prep.showings())
    assert kept(elsewhere) == []


def test_a_runs_picture_is_not_deleted_from_under_a_portrait(lobby, packed):
    prep = campaign(lobby)
    run, keys = imported(prep, packed)
    (address,) = prep.pictures(keys["Boss"])
    key = address.removeprefix("picture/")
    assert "portrait of Boss" in prep.attempt("delete_picture", run, key).text
    prep.gm.post(prep.gm.base + "cast-portrait", note=keys["Boss"], remove="on").raise_for_status()
    prep.change("delete_picture", run, key)
    assert prep.gm.get(address).status_code == 404


@contextmanager
def backing_up(server, prep):
    """A backup that is held up among the notes, by a pipe that is full. Gives a function that finishes it."""
    prep.write("Long", token_hex(200_000))
    campaign_id = prep.gm.base.split("/")[2]
    command = [sys.executable, "-m", "shadowtable", "backup", campaign_id, "/dev/stdout", "--data", server.data]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=server.environment) as process:
        begun = process.stdout.read(1)
        yield lambda: Prep(prep.gm.at(prep.gm.restore(begun + process.stdout.read())))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no /dev/stdout.")
def test_a_backup_holds_nothing_of_a_run_that_is_imported_meanwhile(server, lobby, packed):
    prep = campaign(lobby)
    with backing_up(server, prep) as restored:
        imported(prep, packed)
        held = stored(restored())
    assert b'"Long"' in held
    assert [each for each in (b"Docks", b"Thug", b"Boss", b"pier.png") if each in held] == []


def test_the_pictures_of_an_import_that_had_got_no_further_are_not_restored(lobby, packed):
    prep = campaign(lobby)
    before = gzip.decompress(prep.gm.get("backup").content)
    imported(prep, packed)
    after = stored(prep)
    begun = before + after[after.index(b'\n{"line":"picture"') :]
    assert b"pier.png" in begun
    assert b'"picture"' not in stored(Prep(prep.gm.at(prep.gm.restore(gzip.compress(begun)))))
