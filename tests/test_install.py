"""What someone gets who installs Shadowtable instead of cloning it."""

import os
import re
import shutil
import signal
import subprocess
import sys
import tomllib
import zipfile
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from urllib.parse import urljoin

import pytest
from packaging.requirements import Requirement

from tests.support.client import Client
from tests.support.prep import Prep
from tests.support.server import eventually

ROOT = Path(__file__).parents[1]
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONPATH", "DATABASE_URL") and "DISPLAY" not in name
}
NAMED_FILES = re.compile(r"""["'](/(?:static|icons|fonts)/[\w./-]+\.\w+|\.\.?/[\w./-]+\.js|picture/\w+)""")


def run(*command, **options):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT, **options
    ).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    source = {each for each in (ROOT / "src" / "shadowtable").rglob("*.*") if each.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as packed:
        assert {each.relative_to(ROOT / "src").as_posix() for each in source} <= set(packed.namelist())


def test_the_wheel_asks_for_every_dependency(wheel):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    (packed,) = metadata.distributions(path=[str(wheel)])
    assert set(map(Requirement, needed)) <= set(map(Requirement, packed.requires))


@pytest.fixture(scope="module")
def double_clicked(tmp_path_factory):
    """The folder of a fresh download whose launcher is running, and the GM's link."""
    folder = tmp_path_factory.mktemp("downloads")
    run("git", "archive", "--prefix=game night/", "--output", folder / "download.tar", "HEAD", cwd=ROOT)
    shutil.unpack_archive(folder / "download.tar", folder)
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{folder}/opened"\n')
    browser.chmod(0o755)
    machine = {"BROWSER": str(browser), "XDG_DATA_HOME": str(folder / "home"), "PIP_COMPILE": "no"}
    with serving([folder / "game night" / "start-linux.sh", "--port", "0"], folder, **machine) as link:
        yield folder, link


def test_a_double_click_takes_a_fresh_download_to_a_seated_phone(double_clicked):
    folder, link = double_clicked
    opened = folder / "opened"
    assert eventually(lambda: opened.exists() and opened.read_text().strip()) == link
    play(link)
    assert list((folder / "home").rglob("*.sqlite3"))


@pytest.fixture(scope="module")
def python(tmp_path_factory, double_clicked):
    """With only the dependencies, as the launcher fetched them. The wheel and the git URL take turns in it."""
    folder, (downloads, _link) = tmp_path_factory.mktemp("elsewhere"), double_clicked
    run(sys.executable, "-I", "-m", "venv", "--without-pip", folder)
    shutil.copytree(
        downloads / "game night/.venv/lib", folder / "lib", copy_function=os.link, dirs_exist_ok=True
    )
    return folder / "bin" / "python"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_table_is_played(wheel, python, source, tmp_path):
    pip = (sys.executable, "-m", "pip", "--python", python, "--quiet")
    run(*pip, "uninstall", "--yes", "shadowtable", "pip", "setuptools")
    run(*pip, "install", "--no-compile", wheel if source == "wheel" else f"git+{ROOT.as_uri()}")
    program = [python, "-I", python.with_name("shadowtable")]
    run(*program, "sheet", "--demo", "Samurai Sue", "--pdf", "sue.pdf", cwd=tmp_path)
    assert (tmp_path / "sue.pdf").read_bytes().startswith(b"%PDF")

    # The fonts are cut anew, which takes libraries that nothing else does.
    command = [*program, "serve", "--lan", "--port", "0", "--data", "games", "--no-browser"]
    with serving(command, tmp_path, XDG_CACHE_HOME=str(python.parents[1] / "cache")) as link:
        play(link)


@contextmanager
def serving(command, folder, **environment):
    """The GM's link. A launcher's shell and its server end together."""
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, cwd=folder, env=ENVIRONMENT | environment, start_new_session=True, **pipes
    ) as server:
        try:
            yield next(line for line in server.stdout if line.startswith("GM link: ")).split()[-1]
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def play(link):
    gm = Client.gm(link)
    demos = set(re.findall(r'href="(/gm/\w+/)"', gm.http.get("/").text))
    assert len(demos) == 5
    for demo in demos:
        gm.http.get(demo + "rules").raise_for_status()
        assert "Best Before" in gm.http.get(demo + "prep").text

    sue = gm.seat("sue")
    Prep(gm).change("play", "lot-114")
    Prep(gm).change("show", "the-floor-plan")
    gm.act("move-token", "sue", x="23.5", y="18", free="on").raise_for_status()
    sue.send({"do": "say", "text": "3d6 # For luck"}).raise_for_status()
    for seat in (gm, sue):
        page = seat.get().raise_for_status().text
        assert "Samurai Sue rolls: For luck" in page and '"at":[23.5,18.0]' in page
    kinds = {each.headers["content-type"].partition(";")[0] for each in all_that_loads(gm, sue)}
    assert {"font/woff2", "image/svg+xml", "text/css", "text/javascript"} < kinds
    assert sue.get("print", character="sue", pdf="").content.startswith(b"%PDF")


def all_that_loads(*seats):
    """Their pages, and every file that those name, or that a script or a style sheet names in its turn."""
    seen = set()
    for seat in seats:
        waiting = [seat.base]
        while waiting:
            yield (answer := seat.http.get(path := waiting.pop()).raise_for_status())
            if answer.headers["content-type"].startswith("text/"):
                named = {urljoin(path, each) for each in NAMED_FILES.findall(answer.text)}
                waiting += named - seen
                seen |= named
