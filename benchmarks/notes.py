"""A campaign with 2,000 notes and 500 MB of pictures: a command, a search, and a backup with its restore.

It reads the server's CPU time and memory from /proc, so it needs Linux.
"""

import io
import os
import re
import sqlite3
import statistics
import time
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from zipfile import ZipFile

from PIL import Image
from websockets.sync.client import connect

from benchmarks.serving import Served, Table, served
from tests.support.prep import Prep, leads_to

NOTES, WORDS, SHOWN = 2_000, 500, 50
MEGABYTE = 2**20
PICTURES = 500 * MEGABYTE
ROUNDS, COMMANDS = 10, 20

# Copies of one picture of noise.
PAD = """
WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :copies)
INSERT INTO store_picture (campaign_id, key, run, name, name_key, format, width, height, size, face, content)
SELECT campaign_id, printf('%020x', n), run, n || name, n || name_key,
  format, width, height, size, face, content
FROM (SELECT * FROM store_picture WHERE name = 'noise.png'), copies
"""


def vault() -> bytes:
    rng, packed, picture = Random(1), io.BytesIO(), io.BytesIO()
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(3, 9))) for _ in range(5_000)]
    Image.frombytes("RGB", (1300, 1300), rng.randbytes(3 * 1300**2)).save(picture, "PNG")
    with ZipFile(packed, "w") as zipped:
        zipped.writestr("noise.png", picture.getvalue())
        for number in range(NOTES):
            text = " ".join(rng.choices(words, k=WORDS))
            zipped.writestr(f"Note {number}.md", f"{text} warehouse{number} [[Note {rng.randrange(NOTES)}]]")
    return packed.getvalue()


def fill(server: Served, table: Table) -> None:
    prep = Prep(table.gm)
    run = leads_to(table.gm.upload("import-run", "vault.zip", vault(), key="vault").raise_for_status())
    keys = prep.outline(run)
    for number in range(SHOWN):
        prep.change("show", keys[f"Note {number}"])
    with closing(sqlite3.connect(server.folder / "shadowtable.sqlite3")) as database, database:
        (size,) = database.execute("SELECT size FROM store_picture WHERE name = 'noise.png'").fetchone()
        database.execute(PAD, {"copies": PICTURES // size})


def cpu_time(server: Served) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def command_costs(server: Served, tables: list[Table]) -> list[float]:
    """With every seat's page open. The tables take turns, after a round that warms them up."""
    spent = [0.0 for _ in tables]
    with ExitStack() as pages:
        for address, options in (seat.socket_request() for table in tables for seat in table.seats):
            pages.enter_context(connect(address, max_queue=None, **options))
        for round_ in range(ROUNDS + 1):
            for at, table in enumerate(tables):
                start = cpu_time(server)
                for number in range(COMMANDS):
                    table.play(number)
                    time.sleep(0.05)
                spent[at] += cpu_time(server) - start if round_ else 0
    return [each / (ROUNDS * COMMANDS) for each in spent]


def search_times(table: Table) -> list[float]:
    times = []
    for words, expected in [
        ("e", "Note"),
        ("warehouse1999", "Note 1999"),
        ("ta in NOTE", "Note"),
        ("zz", "No note"),
    ] * 5:
        start = time.perf_counter()
        assert expected in table.gm.get("prep/search", words=words).text
        times.append(time.perf_counter() - start)
    return times


def back_up_and_restore(server: Served, table: Table) -> int:
    """Returns the size of the backup."""
    http, path = table.gm.http, server.folder / "saved"
    http.timeout = 600
    with http.stream("GET", table.gm.base + "backup") as answer, path.open("wb") as file:
        file.writelines(answer.raise_for_status().iter_bytes())
    with path.open("rb") as file:
        restored = table.gm.at(table.gm.restore(file))
    assert "Note 1999" in restored.get("prep/search", words="warehouse1999").text
    assert (
        restored.get(f"picture/{1:020x}").content
        == table.gm.get(f"picture/{1:020x}").raise_for_status().content
    )
    return path.stat().st_size


if __name__ == "__main__":
    with served() as server:
        empty, full = Table(server.gm_link), Table(server.gm_link)
        fill(server, full)
        without, with_notes = command_costs(server, [empty, full])
        print(f"A command: {1000 * with_notes:.1f} ms of CPU, {with_notes / without:.2f} times an empty one's")
        times = search_times(full)
        print(f"A search: median {1000 * statistics.median(times):.0f} ms, slowest {1000 * max(times):.0f} ms")
        size = back_up_and_restore(server, full)
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
        print(
            f"A backup of {size // MEGABYTE} MB and its restore: the server held {int(peak) // 1024} MB at most"
        )
