"""With no setting, the database is whole, there are backups, and a deleted campaign can be brought back."""

import gzip
import json
import re
import shutil
import signal
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import pytest

from shadowtable.store.database import database_settings
from tests.support.client import Client, next_push
from tests.support.server import Server, eventually, shadowtable


def in_a_copy(database, text):
    """Whether a copy of the database's one file holds a command with this text."""
    copy = shutil.copyfile(database, database.parents[1] / "copy.sqlite3")
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(copy)) as opened:
        return any(text in record for (record,) in opened.execute("SELECT record FROM store_command"))
    return False


def holds(backup, text):
    return text.encode() in gzip.decompress(backup.read_bytes())


def offered(gm):
    return re.findall(r'name="backup" value="([^"]+)"', gm.http.get("/").text)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=lambda each: each.name)
def test_an_orderly_stop_leaves_a_whole_file_and_a_backup(server, how):
    gm = Client.gm(server.gm_link)
    with gm.socket() as laptop:
        next_push(laptop)
        gm.act("roll", text="6 # last thing")
        server.stop(how)
    (backup,) = server.backups
    assert (in_a_copy(server.database, "last thing"), holds(backup, "last thing")) == (True, True)
    assert server.errors.read_text() == ""


def test_a_crash_is_made_good_by_the_next_command_line_and_the_next_start(server):
    Client.gm(server.gm_link).act("roll", text="6 # last thing")
    server.kill()
    shadowtable("links", "--data", server.data)
    assert in_a_copy(server.database, "last thing")
    server.start()
    (backup,) = eventually(lambda: server.backups)
    server.stop()
    assert (server.backups, holds(backup, "last thing")) == ([backup], True)


def test_when_play_pauses_the_file_is_whole_and_a_backup_is_made(tmp_path):
    with Server(tmp_path, pause=0.1) as server:
        gm = Client.gm(server.gm_link)
        for mark in ("first thing", "second thing"):
            gm.act("roll", text=f"6 # {mark}")
            assert eventually(lambda mark=mark: server.backups and holds(server.backups[-1], mark))
        assert eventually(lambda: in_a_copy(server.database, "second thing"))


def test_a_commit_waits_for_the_disk_on_macos_too(tmp_path):
    with closing(sqlite3.connect(tmp_path / "database")) as database:
        database.executescript(database_settings(tmp_path)["OPTIONS"]["init_command"])
        assert [database.execute(f"PRAGMA {each}").fetchone()[0] for each in ("synchronous", "fullfsync")] == [
            2,
            1,
        ]


def test_backups_are_few_and_a_long_evening_pushes_out_no_earlier_week(server):
    gm = Client.gm(server.gm_link)
    backup, folder = gm.get("backup").content, server.data / "backups"
    tonight = datetime.now(UTC) - timedelta(minutes=1)
    earlier = [tonight - timedelta(weeks=weeks) for weeks in range(1, 30)]
    folder.mkdir()
    for moment in earlier + [tonight - timedelta(minutes=minutes) for minutes in range(0, 360, 3)]:
        (folder / f"x07-demo-{gm.base.split('/')[2]}-{moment:%Y%m%dT%H%M%SZ}.shadowtable").write_bytes(backup)
    (folder / "mine.shadowtable").write_bytes(backup)
    gm.act("roll", text="6 # last thing")
    server.stop()
    *kept, latest, mine = server.backups
    assert (len(kept) < 9, holds(latest, "last thing"), mine.name) == (True, True, "mine.shadowtable")
    assert all(any(f"{moment:%Y%m%d}" in each.name for each in kept) for moment in earlier[:2])
    assert kept[0].name.rpartition("-")[2] < f"{tonight - timedelta(28):%Y%m%d}"


def test_without_the_database_a_backup_is_listed_and_restored_and_revoked_links_stay_dead(server):
    gm = Client.gm(server.gm_link)
    sue, rae, join = gm.seat("sue"), gm.seat("rae"), gm.join_path()
    gm.act("damage", "sue", boxes="3")
    server.stop()
    name = server.backups[-1].name  # Each start also makes one of whatever has changed by then.
    server.start()
    gm.post(gm.base + "free/rae")
    gm.post(gm.base + "revoke-join-link")
    server.backups[0].with_name("cut-0123456789-20260101T000000Z.shadowtable").write_bytes(b"\x1f\x8b")
    server.lose_database()
    assert "If the GM is restoring a backup, wait" in sue.get().text

    gm = Client.gm(server.gm_link)
    assert name in offered(gm) and all(each.startswith("x07-demo") for each in offered(gm))
    restored = gm.at(gm.post("/restore", backup=name))
    assert "Samurai Sue takes 3 physical" in restored.get().text
    assert sue.get().url.path == restored.base.replace("gm", "play")
    assert (rae.get().status_code, Client(gm.url).http.get(join).status_code) == (403, 403)
    assert gm.post("/restore", backup="../shadowtable.sqlite3").status_code == 409


def test_a_backup_that_cannot_be_written_is_reported_and_made_once_it_can_be(tmp_path):
    with Server(tmp_path, pause=0.1) as server:
        gm = Client.gm(server.gm_link)
        (server.data / "backups").write_text("in the way")
        gm.act("roll", text="6")
        assert eventually(lambda: "X.07 demo could not be backed up" in gm.http.get("/").text)
        (server.data / "backups").unlink()
        assert eventually(lambda: offered(gm) and "could not be backed up" not in gm.http.get("/").text)


def test_a_deleted_campaign_waits_in_the_trash_with_its_links_dead(server):
    gm = Client.gm(server.gm_link)
    sue, join = gm.seat("sue"), gm.join_path()
    bots, stranger = [gm.bot(), sue.bot()], Client(gm.url).http

    def statuses():
        answers = [gm.get(), sue.get(), stranger.get(join), stranger.get(f"/seat/{sue.token}")]
        return [each.status_code for each in answers + [bot.get("view") for bot in bots]]

    with sue.socket() as phone:
        next_push(phone)
        lobbies = [gm.post(gm.base + "delete") for _tap in range(2)]
        assert next_push(phone) == {"gone": True}
    assert all("30 days left" in each.text for each in lobbies)
    assert (statuses(), sue.act("roll", text="6").status_code) == ([403] * 4 + [401] * 2, 403)
    gm.post(gm.base + "undelete")
    assert statuses() == [200] * 6


def test_after_30_days_it_is_erased_with_its_backups(server):
    old, recent = Client.gm(server.gm_link), Client.gm(server.gm_link, "SR6 demo")
    for gm in (old, recent):
        gm.act("roll", text="6")
        gm.post(gm.base + "delete")
    server.stop()
    with closing(sqlite3.connect(server.database)) as database:
        for name, age in (("X.07 demo", "-31 days"), ("SR6 demo", "-29 days")):
            database.execute(
                "UPDATE store_campaign SET deleted = datetime('now', ?) WHERE name = ?", [age, name]
            )
        database.commit()
        assert len(server.backups) == 2
        server.start()
        eventually(lambda: not database.execute("SELECT 1 FROM store_campaign WHERE system = 'x07'").fetchall())
    lobby = old.http.get("/").text
    assert (old.base in lobby, "1 day left" in lobby, len(server.backups)) == (False, True, 1)


def test_only_the_owner_can_read_the_files_even_those_that_were_there(server, tmp_path):
    gm = Client.gm(server.gm_link)
    gm.post(gm.base + "revoke-join-link")
    gm.act("roll", text="6")
    server.stop()
    server.start()
    server.kill()  # It leaves the write-ahead log.
    by_hand, other = server.data / "by-hand", server.data / "notes.txt"
    by_hand.touch()
    other.touch()
    for path in (server.data, *server.data.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    server.start()
    shadowtable("backup", "X.07 demo", by_hand, "--data", server.data, umask=0)
    files = list(server.data.rglob("*"))
    assert len(files) == 10
    assert [path for path in files if stat.S_IMODE(path.stat().st_mode) & 0o077] == [other]

    (tmp_path / "there").mkdir(0o755)
    shadowtable("restore", by_hand, "--data", tmp_path / "there", umask=0)
    assert [stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "there").iterdir()] == [0o600]


def test_a_double_tap_on_create_or_restore_makes_one_campaign(server):
    gm = Client.gm(server.gm_link)
    backup = gm.get("backup").content
    new, restore = (re.search(r'name="key" value="(.+?)"', gm.http.get(at).text)[1] for at in ("/new/x07", "/"))
    with ThreadPoolExecutor(2) as taps:
        for tap in (
            lambda _: gm.post("/new/x07", name="Ours", key=new),
            lambda _: gm.restore(backup, key=restore),
        ):
            assert len({each.raise_for_status().url for each in taps.map(tap, range(2))}) == 1
    gm.post("/new/x07", name="After the back button", key=new)
    names = re.findall(r"<strong>(.*?)</strong>", gm.http.get("/").text)
    assert names[:4] == ["After the back button", "X.07 demo (restored)", "Ours", "X.07 demo"]


def test_links_are_printed_with_or_without_a_running_server(server):
    gm = Client.gm(server.gm_link)
    gone = Client.gm(server.gm_link, "SR6 demo")
    gone.post(gone.base + "delete")
    join = re.search(r'id="join-link" href="([^"]+)"', gm.get("players").text)[1]
    own = {"id": gm.base.split("/")[2], "name": "X.07 demo", "system": "x07", "gm_token": gm.token}
    found = json.loads(shadowtable("links", "--json", "--data", server.data).stdout)
    assert (found["gm_link"], len(found["campaigns"])) == (server.gm_link, 4)
    assert found["campaigns"][0].items() >= (own | {"join_link": join}).items()

    running = shadowtable("links", "--data", server.data).stdout
    assert running.startswith(f"GM link: {server.gm_link}\n\nX.07 demo\n  Join link: {join}\n")
    server.stop()
    assert shadowtable("links", "--data", server.data).stdout.startswith(
        f"{running}\nShadowtable is not running"
    )


def test_links_follow_the_public_address_and_a_mistyped_folder_is_named(tmp_path):
    with Server(tmp_path, public_url="https://table.example.org") as server:
        printed = shadowtable("links", "--data", server.data).stdout
    assert set(re.findall(r"(\S+)/(?:join|gm-link)/", printed)) == {"https://table.example.org"}
    refused = shadowtable("links", "--data", tmp_path / "dta")
    assert (refused.returncode, "No games are kept in" in refused.stderr) == (2, True)
    assert not (tmp_path / "dta").exists()
