"""Portraits: who may set and see them, and where they are kept."""

import gzip
import json
import re

import pytest

from tests.support.client import Client
from tests.support.pictures import drawn, opened
from tests.support.prep import Prep
from tests.support.server import Server


@pytest.fixture(scope="module")
def table(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("pictures"), copying=installed) as server:
        gm = Client.gm(server.gm_link)
        yield gm, gm.seat("sue")


def characters(gm):
    return {each["name"]: each["id"] for each in gm.bot().get("view").json()["characters"]}


def portrait_of(gm, character):
    """The key is read from the log of patches, so that this does not rest on how pages draw faces."""
    log = gzip.decompress(gm.get("backup").content)
    return re.findall(rf'{character}.*?"portrait".*?"([0-9a-f]{{20}})"'.encode(), log)[-1].decode()


def test_a_player_sets_and_removes_their_own_portrait_only(table):
    gm, sue = table
    assert sue.upload("portrait", "me.png", drawn(), character="rae").status_code == 403
    assert "cv.pdf is not a picture" in sue.upload("portrait", "cv.pdf", b"%PDF", character="sue").text
    assert "big.png is larger" in sue.upload("portrait", "big.png", bytes(22 * 2**20), character="sue").text
    sue.upload("portrait", "me.png", drawn(size=(2000, 1000)), character="sue").raise_for_status()
    address = f"picture/{portrait_of(gm, 'sue')}"
    answer = sue.get(address)
    assert (opened(answer.content).size, answer.headers["Cache-Control"][:7]) == ((768, 384), "private")
    assert opened(sue.get(address, size="face").content).size == (128, 128)
    assert Client(gm.url).http.get(sue.base + address).status_code == 403
    sue.post(sue.base + "portrait", character="sue", remove="on").raise_for_status()
    assert sue.get(address).status_code == 404


def test_a_hidden_npcs_portrait_is_served_to_no_player_even_if_a_file_names_it(table):
    gm, sue = table
    gm.act("add-npcs", name="Lurker", where="hidden")
    lurker = characters(gm)["Lurker"]
    gm.upload("portrait", "lurker.png", drawn("blue"), character=lurker).raise_for_status()
    key, file = portrait_of(gm, lurker), sue.get("character", character="sue").json()
    file["character"]["portrait"] = key
    gm.upload("import", "sue.json", json.dumps(file), key="named").raise_for_status()
    closed, missing = sue.get(f"picture/{key}"), sue.get(f"picture/{'0' * 20}")
    assert (closed.status_code, closed.text) == (missing.status_code, missing.text)
    gm.act("reveal", lurker)
    assert sue.get(f"picture/{key}").is_success


def test_a_portrait_goes_along_in_a_backup_and_in_a_character_file(table):
    gm, sue = table
    sue.upload("portrait", "me.png", drawn("lime"), character="sue")
    restored = gm.at(gm.restore(gm.get("backup").content))
    assert opened(restored.get(f"picture/{portrait_of(gm, 'sue')}").content).getpixel((0, 0)) == (0, 255, 0)
    other = gm.at(gm.post("/new/x07", name="Elsewhere"))
    other.upload("import", "sue.json", sue.get("character", character="sue").content, key="moved")
    (arrival,) = characters(other).values()
    assert opened(other.get(f"picture/{portrait_of(other, arrival)}").content).getpixel((0, 0)) == (0, 255, 0)


def test_a_backup_that_ends_inside_a_picture_restores_nothing(table):
    gm, sue = table
    sue.upload("portrait", "me.png", drawn("navy"), character="sue")
    prep = Prep(gm)
    prep.save(note := prep.write("Note", "First"), "Second", "First")
    prep.change("show", note)
    before = re.findall(r"/gm/\w+/", gm.http.get("/").text)
    answer = gm.restore(gzip.compress(gzip.decompress(gm.get("backup").content)[:-10]))
    assert ("cut short" in answer.text, re.findall(r"/gm/\w+/", gm.http.get("/").text)) == (True, before)
