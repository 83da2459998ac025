"""When the machine lets the table down, it says why and loses nothing."""

import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from tests.support.client import Client, next_push
from tests.support.crashes import Night, kind_of
from tests.support.map_files import uvtt

SERVE = [sys.executable, "-m", "shadowtable", "serve", "--port", "0", "--no-browser", "--data"]


def serve(folder):
    run = subprocess.run([*SERVE, folder], capture_output=True, text=True, timeout=120)
    assert (run.returncode, "Traceback" in run.stderr) == (2, False)
    return run.stderr


def rolls(gm):
    return gm.get("log").text.count("The GM rolls")


def test_killed_under_load_it_keeps_each_confirmed_command_once(server):
    night = Night(server)
    night.crash(3, Random(1))
    assert {kind_of(mark) for mark in night.confirmed} == {"roll", "chat", "edit", "picture", "map"}
    assert night.faults() == {"lost": [], "doubled": [], "half stored": []}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process's files.")
def test_a_full_disk_refuses_the_command_and_takes_it_once_there_is_room(server):
    gm, limit = Client.gm(server.gm_link), resource.RLIMIT_FSIZE
    gm.act("roll", text="6")
    room = resource.prlimit(server.process.pid, limit, (4096, resource.getrlimit(limit)[1]))
    refused = gm.act("roll", key="again", text="6")
    assert (refused.status_code, "the disk is full" in refused.text, rolls(gm)) == (503, True, 1)
    resource.prlimit(server.process.pid, limit, room)
    assert (gm.act("roll", key="again", text="6").status_code, rolls(gm)) == (204, 2)


def test_a_locked_database_refuses_commands_and_still_shows_pages(server):
    gm = Client.gm(server.gm_link)
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = gm.act("roll", text="6")
        assert (refused.status_code, "has locked the database" in refused.text, rolls(gm)) == (503, True, 0)
    assert (gm.act("roll", text="6").status_code, rolls(gm)) == (204, 1)


@pytest.mark.parametrize("where", [0, 0.5])
def test_a_damaged_database_is_named_and_never_written_to(server, where):
    server.kill()
    with closing(sqlite3.connect(server.database)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    content = bytearray(server.database.read_bytes())
    start = int(len(content) * where)
    content[start : start + 20_000] = b"x" * 20_000
    server.database.write_bytes(content)
    assert f"Cannot open {server.database}: the database is damaged" in serve(server.data)
    assert server.database.read_bytes() == content


def test_a_second_server_on_the_folder_is_refused_and_the_first_goes_on(server):
    assert f"Another Shadowtable is serving {server.data}" in serve(server.data)
    assert Client.gm(server.gm_link).act("roll", text="6").status_code == 204


def test_ctrl_c_stops_it_quietly_with_phones_connected_and_a_simulation_running(server):
    server.kill()  # The program itself takes its place, with an exit and a standard error of its own.
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*SERVE, server.data], env=server.environment, **pipes) as program:
        try:
            gm = Client.gm(next(line for line in program.stdout if line.startswith("GM link: ")).split()[-1])
            gm.post(gm.base + "simulation", fights="1000000").raise_for_status()
            with gm.socket() as laptop, gm.seat("sue").socket() as phone:
                assert next_push(laptop) != next_push(phone)
                program.send_signal(signal.SIGINT)
                _, errors = program.communicate(timeout=60)
        finally:
            program.kill()
    assert (program.returncode, errors) == (0, "")


def test_what_a_crash_left_of_a_map_goes_with_the_next_one(server):
    gm = Client.gm(server.gm_link)
    gm.upload("add-map", "hall.dd2vtt", uvtt(), key="first").raise_for_status()
    with closing(sqlite3.connect(server.database)) as database:
        with database:
            database.execute(
                "UPDATE store_picture SET key = 'c0ffee' || substr(key, 13) WHERE key LIKE '%-0-_-_'"
            )
        gm.upload("add-map", "hall.dd2vtt", uvtt(), key="second").raise_for_status()
        assert not database.execute("SELECT key FROM store_picture WHERE key LIKE 'c0ffee-%'").fetchall()
