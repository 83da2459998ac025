import gzip
import json
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from shadowtable.campaign.records import read_record, write_record
from tests.support.client import Client
from tests.support.server import Server, shadowtable

SAVED = Path(__file__).with_name("saved") / "campaign.shadowtable"


@pytest.fixture(scope="module")
def gm(tmp_path_factory, installed):
    server = Server(tmp_path_factory.mktemp("backups"), copying=installed)
    yield Client.gm(server.gm_link)
    server.kill()


def test_a_saved_backup_still_opens_and_its_waiting_attack_can_be_finished(gm):
    restored = gm.at(gm.restore(SAVED.read_bytes()))
    assert "Silver Skye takes 2 stun" in restored.get("log").text
    waiting, prompt = re.search(r'id="prompt-(\w+)-(\w+)"', restored.get().text).groups()
    restored.send({"do": "reply", "waiting": waiting, "prompt": prompt, "how": "hand", "count": "5"})
    assert "Ganger misses" in restored.get("log").text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda packed: packed[:-30], "not a whole Shadowtable backup"),
        (lambda packed: b"name,price", "not a whole Shadowtable backup"),
        (
            lambda packed: gzip.compress(gzip.decompress(packed).replace(b'"format": 1', b'"format": 99')),
            "newer",
        ),
        (lambda packed: gzip.compress(gzip.decompress(packed).rpartition(b"\n")[0]), "of its"),
        (
            lambda packed: gzip.compress(gzip.decompress(packed).replace(b'"smg"', b'"railgun"')),
            "needs 'railgun'",
        ),
    ],
)
def test_a_bad_backup_changes_nothing(gm, spoil, cause):
    before = re.findall("/gm/\\w+/", gm.http.get("/").text)
    answer = gm.restore(spoil(SAVED.read_bytes()))
    assert (answer.status_code, cause in answer.text) == (400, True)
    assert re.findall("/gm/\\w+/", gm.http.get("/").text) == before


def unpacked(backup):
    return gzip.decompress(backup.read_bytes())


def apart_from_the_format(backup):
    """The saved backup is upgraded when it is restored, which rewrites its patches."""
    header, *records = unpacked(backup).splitlines()
    told = [write_record(replace(read_record(each), patches=())) for each in records]
    return json.loads(header) | {"format": None}, told


def test_the_command_line_restores_and_backs_up_the_same_commands(tmp_path):
    assert shadowtable("restore", SAVED, "--data", tmp_path).stdout == "Restored X.07 demo.\n"
    assert (
        "Did you mean 'X.07 demo'"
        in shadowtable("backup", "X07 demo", tmp_path / "again", "--data", tmp_path).stderr
    )
    shadowtable("backup", "x.07 demo", tmp_path / "again", "--data", tmp_path)
    assert apart_from_the_format(tmp_path / "again") == apart_from_the_format(SAVED)
    shadowtable("restore", tmp_path / "again", "--data", tmp_path / "other")
    shadowtable("backup", "x.07 demo", tmp_path / "third", "--data", tmp_path / "other")
    assert unpacked(tmp_path / "third") == unpacked(tmp_path / "again")


def test_the_database_is_copied_before_a_migration_and_only_then(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shadowtable.sqlite3")) as database:
        database.executescript("CREATE TABLE older (name); INSERT INTO older VALUES ('kept');")
    for _ in range(2):
        shadowtable("restore", SAVED, "--data", tmp_path)
    (copy,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM sqlite_master").fetchall() == [("older",)]
