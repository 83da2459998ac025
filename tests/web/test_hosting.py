"""A community's server: PostgreSQL, two processes, and a proxy in front."""

import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from secrets import token_hex
from socket import create_server
from tempfile import TemporaryDirectory

import psycopg
import pytest

from tests.support.client import Client, next_push
from tests.support.pictures import drawn
from tests.support.prep import Prep
from tests.support.proxy import Proxy
from tests.support.server import Server, shadowtable


@pytest.fixture(scope="module")
def postgresql():
    """The address of a server of the tests' own, on loopback."""
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    initdb = next(filter(None, found), None)
    if initdb is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("These tests need PostgreSQL's server.")
    with create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    owner = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
    with TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [Path(initdb).with_name(program), "-D", folder, *arguments]
            subprocess.run(command, user=owner, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        if owner:
            shutil.chown(folder, owner)
        run("initdb", "--auth=trust", "--username=table", "--encoding=UTF8", "--locale=C", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        yield f"postgresql://table@127.0.0.1:{port}"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture(scope="module")
def servers(postgresql, tmp_path_factory):
    """Two processes, started at the same moment on an empty database."""
    folders = [tmp_path_factory.mktemp("process") for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor(2) as starting:
        started = starting.map(lambda folder: Server(folder, f"{postgresql}/postgres"), folders)
        yield [stack.enter_context(each) for each in started]


@pytest.fixture
def gms(servers):
    """The GM of a new campaign, at each of the two."""
    name = token_hex(4)
    Client.gm(servers[0].gm_link).post("/new/x07", name=name, demo="on")
    return [Client.gm(each.gm_link, name) for each in servers]


def hears(socket, text):
    while text not in next_push(socket)["regions"].get("log", ""):
        pass
    return True


def test_the_processes_share_one_installation_and_keep_no_database_in_their_folders(servers, gms):
    assert gms[0].http.get("/").text.count("<strong>X.07 demo") == 1
    assert [each.database.exists() for each in servers] == [False, False]


def test_a_command_at_one_process_reaches_a_seat_at_the_other(gms):
    with gms[1].seat("sue").socket() as phone:
        next_push(phone)
        gms[0].act("damage", "skye", boxes="2")
        assert hears(phone, "Silver Skye takes 2 physical")
        gms[0].post(gms[0].base + "free/sue")
        assert next_push(phone) == {"gone": True}


def test_a_ping_at_one_process_reaches_a_seat_at_the_other(gms):
    with gms[1].seat("sue").socket() as phone:
        next_push(phone)
        gms[0].post(f"{gms[0].base}ping?x=3&y=4.5").raise_for_status()
        assert '"at":[3.0,4.5]' in next_push(phone)["regions"]["map-pings"]


def test_a_note_written_at_one_process_is_shown_found_and_restored_at_the_other(gms):
    prep, sue = Prep(gms[0]), gms[1].seat("sue")
    note = prep.write("Manifest", "Twelve crates\0 ![[crate.png]]", "handout")
    gms[0].upload("add-picture", "crate.png", drawn(), note=note)
    with sue.socket() as phone:
        next_push(phone)
        prep.change("show", note)
        assert "Twelve crates" in next_push(phone)["regions"]["story"]
    (picture,) = prep.pictures(note)
    restored = gms[1].at(gms[1].restore(gms[0].get("backup").content))
    assert restored.get(picture).content == sue.get(picture).raise_for_status().content
    assert note in restored.get("prep/search", words="CRATES").text


def test_commands_that_race_at_both_each_count_once(gms):
    def send(number):
        return gms[number % 2].act("roll", key=f"key{number // 2}", text=f"6 # n{number // 2}n").status_code

    with ThreadPoolExecutor(6) as phones:
        assert set(phones.map(send, range(60))) == {204}
    for gm in gms:
        assert sorted(map(int, re.findall(r"rolls: n(\d+)n", gm.get("log.md").text))) == list(range(30))


def test_live_updates_return_after_the_database_drops_every_connection(postgresql, gms):
    with gms[1].socket() as laptop:
        next_push(laptop)
        with psycopg.connect(f"{postgresql}/postgres") as admin:
            others = "FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND backend_type = 'client backend'"
            assert admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}").fetchall()
        assert gms[0].act("damage", "rae", boxes="1").status_code == 204
        assert hears(laptop, "Rigger Rae takes 1 physical")


def test_a_backup_restores_on_postgresql(gms):
    gms[0].act("damage", "sue", boxes="3")
    restored = gms[1].restore(gms[0].get("backup").content)
    assert (restored.url.path != gms[1].base, "Samurai Sue takes 3 physical" in restored.text) == (True, True)


@pytest.fixture(scope="module")
def afar(postgresql, servers, tmp_path_factory):
    """A third process, and the proxy through which it reaches the database."""
    with Proxy(int(postgresql.rpartition(":")[2])) as proxy:
        url = f"postgresql://table@127.0.0.1:{proxy.port}/postgres?sslmode=disable"
        with Server(tmp_path_factory.mktemp("afar"), url) as server:
            yield Client.gm(server.gm_link), proxy


@pytest.mark.parametrize("arrives", [True, False])
def test_a_line_that_breaks_at_commit_leaves_it_unknown_and_a_resend_counts_once(afar, arrives):
    (gm, proxy), mark = afar, token_hex(4)
    proxy.break_at(b"COMMIT", arrives=arrives)
    answer = gm.act("roll", key=mark, text=f"6 # {mark}")
    assert (answer.status_code, "unknown whether this was saved" in answer.text) == (503, True)
    assert gm.get("log.md").text.count(f"rolls: {mark}") == arrives
    assert gm.act("roll", key=mark, text=f"6 # {mark}").status_code == 204
    assert gm.get("log.md").text.count(f"rolls: {mark}") == 1


def test_live_updates_return_after_the_listening_line_dies_without_a_word(afar):
    gm, proxy = afar
    with gm.socket() as laptop:
        next_push(laptop)
        assert proxy.silence(b"LISTEN") == 1
        gm.act("damage", "rae", boxes="1").raise_for_status()
        assert hears(laptop, "Rigger Rae takes 1 physical")


def test_automatic_backups_and_links_work_on_postgresql(postgresql, servers, gms, tmp_path):
    with Server(tmp_path, f"{postgresql}/postgres") as server:
        gms[0].act("damage", "sue", boxes="3")
        server.stop()
    *_, backup = (each for each in server.backups if gms[0].base.split("/")[2] in each.name)
    assert "Samurai Sue takes 3 physical" in gms[1].restore(backup.read_bytes()).text
    listed = json.loads(shadowtable("links", "--json", "--data", tmp_path, env=server.environment).stdout)
    assert gms[0].token in [each["gm_token"] for each in listed["campaigns"]]


def test_a_double_tap_on_create_that_reaches_both_processes_makes_one_campaign(gms):
    with ThreadPoolExecutor(2) as taps:
        assert len(set(taps.map(lambda gm: gm.post("/new/x07", name="Once", key="k").url.path, gms))) == 1


def test_text_that_postgresql_cannot_hold_is_refused_or_kept(gms):
    assert gms[0].http.get("/seat/a%00b").status_code == 400
    assert gms[0].post(gms[0].base + "rename", name="a\0b").status_code == 400
    assert gms[0].act("roll", text="6 # a\0b").status_code == 204


def test_behind_a_tls_proxy_links_are_public_and_cookies_secure(tmp_path):
    with Server(tmp_path, public_url="https://table.example.org") as server:
        http = Client(server.url).http
        http.headers.update({"Host": "table.example.org", "X-Forwarded-Proto": "https"})
        cookie = http.get(server.gm_link, follow_redirects=False).headers["set-cookie"]
        assert "; Secure" in cookie
        http.headers["Cookie"] = f"{cookie.partition(';')[0]}; csrftoken={'a' * 32}"
        base = re.search(r'href="(/gm/\w+/)"', http.get("/").text)[1]
        assert 'href="https://table.example.org/join/' in http.get(base + "players").text
        for origin, status in (("https://table.example.org", 204), ("https://elsewhere.example.org", 403)):
            headers = {"Origin": origin, "X-CSRFToken": "a" * 32}
            assert http.post(base + "revoke-join-link", headers=headers).status_code == status
