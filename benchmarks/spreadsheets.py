"""A list of 5,000 weapons: reading it, which aims at 3 s and 200 MB, and then playing with it."""

import csv
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from openpyxl import Workbook

from benchmarks.serving import Table, served
from shadowtable.files.spreadsheets import MAX_ROWS
from tests.support.client import Client

RUNS = 9
LISTS = {
    "x07": ("Name|Skill|Damage|Range|Avail|Cost", "Gun {0}|Firearms|{1}P|{2}|2|{3:,}¥"),
    "sr2": ("Name|Type|Ammo|Mode|Damage|Cost", "Gun {0}|SMG|{2} (c)|SA/BF|{1}M|{3:,}¥"),
    "sr6": (
        "Weapon|Type|DV|Modes|Attack Ratings|Ammo|Avail|Cost",
        "Gun {0}|Heavy pistol|{1}P|SA/BF|10/{1}/8/-/-|{2}(c)|2(L)|{3:,}¥",
    ),
    "d20": (
        "Weapon|Cost|Damage|Properties",
        "Gun {0}|{3}|{1}d4 piercing|Ammunition (range {2}/90), two-handed",
    ),
}


def saved(system: str, file: Path) -> Path:
    header, row = LISTS[system]
    rows = (row.format(number, 2 + number % 9, 5 + number % 40, 100 + number) for number in range(MAX_ROWS))
    lines = [line.split("|") for line in (header, *rows)]
    if file.suffix == ".csv":
        with file.open("w", encoding="utf-8", newline="") as text:
            csv.writer(text).writerows(lines)
    else:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        for line in lines:
            sheet.append(line)
        workbook.save(file)
    return file


def check(system: str, file: Path) -> None:
    command = [sys.executable, "-m", "shadowtable", "pack", "check", str(file), "--json"]
    start = time.perf_counter()
    process = subprocess.Popen([*command, "--system", system, "--table", "weapons"], stdout=subprocess.PIPE)
    assert process.stdout
    assert process.stdout.read().count(b'"name": "Gun ') == MAX_ROWS
    used = os.wait4(process.pid, 0)[2]
    print(
        f"pack check, {system}, {file.suffix[1:]}: {time.perf_counter() - start:.1f} s, "
        f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {used.ru_maxrss / 1024:.0f} MB"
    )


def timed(ask: Callable[[], httpx.Response], runs: int = RUNS) -> str:
    times = [ask().raise_for_status().elapsed.total_seconds() for _ in range(runs)]
    return f"{1000 * statistics.median(times):,.0f} ms"


def import_weapons(gm: Client, content: bytes) -> tuple[httpx.Response, httpx.Response]:
    """Previewed, and applied."""
    shown = gm.upload("import-rules?table=weapons", "weapons", content).raise_for_status()
    fields = dict(re.findall(r'name="(key|apply)" value="([^"]*)"', shown.text))
    return shown, gm.upload("import-rules?table=weapons", "weapons", content, **fields).raise_for_status()


def play(file: Path) -> None:
    with served() as server:
        plain, stocked = Table(server.gm_link), Table(server.gm_link)
        shown, applied = import_weapons(stocked.gm, file.read_bytes())
        print(f"Preview: {timed(lambda: shown, 1)}. Import: {timed(lambda: applied, 1)}.")
        for table in (plain, stocked):
            table.gm.act("new-character", name="Newcomer").raise_for_status()
        boxes = cycle(range(7))
        asks: dict[str, Callable[[Client], Callable[[], httpx.Response]]] = {
            "A wound": lambda gm: lambda: gm.act("mark", "sue", track="stun", marked=str(next(boxes))),
            "A roll": lambda gm: lambda: gm.act("roll", text="sr12"),
            "The shop": lambda gm: lambda: gm.get("shop", actor="sue"),
            "The builder's weapons": lambda gm: lambda: gm.get("builder", **{"v.step": "gear"}),
            "The form for NPCs": lambda gm: lambda: gm.get("form", action="add-npcs"),
        }
        for name, ask in asks.items():
            print(f"{name}: {timed(ask(stocked.gm))} with them, {timed(ask(plain.gm))} without")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for system in sys.argv[1:] or LISTS:
            for kind in ("csv", "xlsx"):
                check(system, saved(system, Path(folder, f"{system}.{kind}")))
        play(saved("x07", Path(folder, "x07.csv")))
