"""What someone gets who installs Shadowtable instead of cloning it."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.client import Client

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package(wheel):
    source = {each for each in (ROOT / "src" / "shadowtable").rglob("*.*") if each.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as packed:
        assert {each.relative_to(ROOT / "src").as_posix() for each in source} <= set(packed.namelist())


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_table_serves_every_demo_with_its_static_files(wheel, source, tmp_path):
    elsewhere = {"cwd": tmp_path}
    run(sys.executable, "-I", "-m", "venv", "--without-pip", tmp_path)
    python = tmp_path / "bin" / "python"
    wanted = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", wanted)
    isolated = [python, "-I", tmp_path / "bin" / "shadowtable"]
    run(*isolated, "sheet", "--demo", "Samurai Sue", "--pdf", "sue.pdf", **elsewhere)
    assert (tmp_path / "sue.pdf").read_bytes().startswith(b"%PDF")

    command = [*isolated, "serve", "--port", "0", "--data", "games", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **elsewhere) as server:
        try:
            link = next(line for line in server.stdout if line.startswith("GM link: ")).split()[-1]
            http = Client.gm(link).http
            for table in re.findall(r'href="(/gm/\w+/)"', http.get("/").text):
                files = re.findall(r'"(/static/[^"]+)"', http.get(table).raise_for_status().text)
                assert {http.get(each).status_code for each in (*files, table + "rules")} == {200}
                assert len(files) > 3
        finally:
            server.kill()
