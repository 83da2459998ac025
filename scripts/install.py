"""Makes or repairs .venv, and installs Shadowtable into it with the extra that is named, if any.

Installing needs the internet and game night may not have it, so what works is never given up for what might.
"""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV, BROKEN = ROOT / ".venv", ROOT / ".venv.broken"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROJECT, CHECK = ROOT / "pyproject.toml", ROOT / "scripts" / "check_venv.py"
OFFLINE = "Shadowtable could not be installed. That needs the internet: connect, and start it again."


def main(extra: str = "") -> None:
    if BROKEN.is_dir():  # A repair was interrupted.
        if works():
            shutil.rmtree(BROKEN)
        else:
            put_back()
    if works():
        update(extra)
    # If its Python still runs, pip can add what is missing.
    elif not (runs(PYTHON, "-m", "pip", "--version", quietly=True) and install(extra)):
        make_anew(extra)


def update(extra: str) -> None:
    if (stamp(extra).exists() and stamp(extra).read_bytes() == PROJECT.read_bytes()) or install(extra):
        return
    if extra or not works():
        sys.exit(OFFLINE)
    print("The update could not be installed, so Shadowtable starts with what it has.", file=sys.stderr)


def make_anew(extra: str) -> None:
    had = ["postgres"] if any(VENV.glob("**/site-packages/psycopg")) else []
    if VENV.exists():
        print("The .venv here does not work, so it is made anew. Your games are not in it.", flush=True)
        VENV.rename(BROKEN)
    print("Preparing Python ...", flush=True)
    made = runs(sys.executable, "-m", "venv", VENV)
    if not (made and install(extra, *had)):
        put_back()
        sys.exit(OFFLINE if made else f"{sys.executable} could not make {VENV}.")
    shutil.rmtree(BROKEN, ignore_errors=True)


def install(extra: str, *others: str) -> bool:
    print("Installing Shadowtable into .venv. The first time, this takes a few minutes ...", flush=True)
    extras = ",".join(filter(None, (extra, *others)))
    pip = (PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--retries", "2")
    if not (runs(*pip, "--editable", f".[{extras}]" if extras else ".") and runs(PYTHON, CHECK)):
        return False
    for each in ("", extra):
        shutil.copyfile(PROJECT, stamp(each))
    return True


def stamp(extra: str) -> Path:
    """A copy of the project's file, as it was when this was installed."""
    return VENV / (f"installed-{extra}" if extra else "installed")


def works() -> bool:
    return runs(PYTHON, CHECK, quietly=True)


def put_back() -> None:
    if BROKEN.is_dir():
        shutil.rmtree(VENV, ignore_errors=True)
        BROKEN.rename(VENV)


def runs(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode == 0
    except OSError:
        return False


@contextmanager
def alone() -> Iterator[None]:
    """A second double click waits here. SQLite has the one lock that every system's Python brings along."""
    with closing(sqlite3.connect(ROOT / ".installing", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            print("Waiting for the other window, in which Shadowtable is starting ...", flush=True)
            lock.executescript("PRAGMA busy_timeout = 3600000; BEGIN EXCLUSIVE")
        yield


if __name__ == "__main__":
    if not os.access(ROOT, os.W_OK):
        sys.exit(f"Shadowtable cannot write to {ROOT}. Move it into a folder of your own.")
    with alone():
        main(*sys.argv[1:])
