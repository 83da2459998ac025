import json
import os
import socket
import subprocess
import sys

import httpx
import pytest


def shadowtable(*arguments, python=()):
    command = [sys.executable, *python, "-m", "shadowtable", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)


def as_json(*arguments):
    return json.loads(shadowtable(*arguments, "--json").stdout)


def test_roll_says_how_it_read_the_text():
    rolled = as_json("roll", "/r 12d6 t5 # sneak", "--seed", 3)
    assert (rolled["reading"], len(rolled["faces"])) == ("12 dice, counting 5s and 6s", 12)
    assert rolled["successes"] == sum(face >= 5 for face in rolled["faces"])
    assert " ".join(map(str, rolled["faces"])) in shadowtable("roll", "sr12", "--seed", 3).stdout


def test_output_that_is_redirected_on_windows_is_utf8():
    command = [sys.executable, "-m", "shadowtable", "sheet", "--demo", "Rikki"]
    plain, windows = (
        subprocess.run(
            command, capture_output=True, check=True, env=os.environ | {"PYTHONIOENCODING": each}
        ).stdout
        for each in ("utf-8", "cp1252")
    )
    assert windows == plain
    with pytest.raises(UnicodeEncodeError):
        windows.decode().encode("cp1252")


def test_roll_adds_up_a_sum():
    rolled = as_json("roll", "4+2d6")
    assert rolled["total"] == 4 + sum(rolled["faces"])


def test_rule_lists_and_plays():
    assert "x07.attack dice=... damage=... [limit=0]" in shadowtable("rule").stdout
    played = as_json(
        "rule", "x07.attack", "dice=3", "damage=7", "dodge=2", "fixed=yes", "--dice", "5 6 1 / 2 2"
    )
    assert (played["outcome"], played["boxes"]) == ("hit", 7)


def test_odds_draws_a_chart():
    chart = shadowtable("odds", "x07.test", "dice=10", "limit=2", "--of", "hits").stdout
    assert "70.09%" in chart
    assert "█" in chart
    assert as_json("odds", "x07.test", "dice=1", "--of", "hits")["odds"][1]["exact"] == "1/3"


def test_sheet_gives_natural_ratings():
    sue = as_json("sheet", "--demo", "Samurai Sue")
    assert (sue["metatype"], sue["attributes"]["strength"], sue["skills"]["close_combat"]) == ("ork", 6, 4)


@pytest.mark.parametrize(
    "arguments", [("roll", "8"), ("rule", "x07.henchman"), ("odds", "x07.henchman", "--of", "successes")]
)
def test_the_quick_commands_do_not_import_django(arguments):
    run = shadowtable(*arguments, python=("-X", "importtime"))
    assert run.returncode == 0
    assert "shadowtable.dice" in run.stderr
    assert "django" not in run.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("roll", "201"), "at most 200 dice"),
        (("roll", "12d6!>5"), "Type 12d6>=5"),
        (("rule", "x07.test", "dice"), "KEY=VALUE"),
        (("rule", "x07.test", "dice=1", "--dice", "7"), "cannot show 7"),
        (("odds", "x07.test", "dice=x", "--of", "hits"), "whole number"),
        (("sheet", "no-such-file.xml"), "No such file"),
    ],
)
def test_bad_input_gives_one_message_and_status_2(arguments, cause):
    run = shadowtable(*arguments)
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr


def test_a_port_in_use_changes_nothing(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        run = shadowtable("serve", "--port", port, "--data", tmp_path / "data", "--no-browser")
    assert run.returncode == 2
    assert f"Port {port} is in use" in run.stderr
    assert not (tmp_path / "data").exists()


def test_an_unreadable_database_is_never_overwritten(tmp_path):
    database = tmp_path / "shadowtable.sqlite3"
    database.write_text("Not a database. " * 100)
    run = shadowtable("serve", "--port", 0, "--data", tmp_path, "--no-browser")
    assert (run.returncode, database.read_text()) == (2, "Not a database. " * 100)
    assert "Cannot open" in run.stderr


def test_serve_prints_a_link_that_opens_the_campaigns(tmp_path):
    command = [sys.executable, "-m", "shadowtable", "serve", "--port", "0", "--data", tmp_path, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if line.startswith("GM link: ")).split()[-1]
            page = httpx.get(link, follow_redirects=True, trust_env=False, timeout=60)
        finally:
            server.terminate()
    assert (page.url.path, "X.07 demo" in page.text) == ("/", True)
    assert link.rpartition("/")[2] not in page.text


def test_pack_check_matches_columns_and_succeeds_while_any_row_is_usable(tmp_path):
    file = tmp_path / "guns.csv"
    file.write_text("Name,Damage,Preis\nZip,6P,40\nRefund,6P,-50\n")
    asked = ("pack", "check", file, "--system", "x07", "--table", "weapons", "--column")
    read = as_json(*asked, "Preis=price")
    assert [(row["name"], row["price"]) for row in read["rows"]] == [("Zip", 40)]
    assert read["warnings"][0].startswith("Row 3 (Refund), column C (Preis): ")
    assert shadowtable(*asked, "Preis=price").returncode == 0
    refused = shadowtable(*asked, "Damage=")
    assert (refused.returncode, refused.stderr.count("No column holds its damage")) == (2, 2)
