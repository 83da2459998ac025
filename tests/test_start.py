"""The launchers, on a machine where things have happened since the last game night.

The real scripts run on a small project with one dependency, which takes seconds to install.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

PROJECT = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "shadowtable"
version = "1"
dependencies = ["ifaddr"]

[project.scripts]
shadowtable = "shadowtable.cli:main"
"""
CLI = "import ifaddr\ndef main():\n    print('serving', __file__)\n"
ENVIRONMENT = {
    name: value for name, value in os.environ.items() if name != "PYTHONPATH" and "DISPLAY" not in name
}
ROOT = Path(__file__).parents[1]


def start(clone, *, online, launcher="start-linux.sh", **environment):
    offline = {} if online else {"PIP_NO_INDEX": "1"}
    return subprocess.run(
        [clone / launcher], input="", capture_output=True, text=True, env=ENVIRONMENT | offline | environment
    )


def serves(run, clone):
    assert run.returncode == 0, run.stderr
    return run.stdout.endswith(f"serving {clone}/src/shadowtable/cli.py\n")


def packages(clone):
    return next(clone.glob(".venv/lib/*/site-packages"))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    clone = tmp_path_factory.mktemp("installed")
    shutil.copytree(ROOT / "scripts", clone / "scripts")
    for launcher in ROOT.glob("start-*"):
        shutil.copy(launcher, clone)
    (clone / "pyproject.toml").write_text(PROJECT)
    package = clone / "src/shadowtable"
    package.mkdir(parents=True)
    for name, text in {"__init__": "", "cli": CLI, "__main__": "from .cli import main\nmain()\n"}.items():
        (package / f"{name}.py").write_text(text)
    with ThreadPoolExecutor(2) as clicks:  # An impatient GM.
        runs = list(clicks.map(lambda _: start(clone, online=True), range(2)))
    assert [serves(each, clone) for each in runs] == [True, True]
    assert sorted("Installing Shadowtable" in each.stdout for each in runs) == [False, True]
    return clone


@pytest.fixture
def clone(installed, tmp_path):
    return shutil.copytree(installed, tmp_path / "game night", symlinks=True)


def test_a_folder_that_was_copied_and_then_moved_starts_offline_with_its_own_code(clone):
    assert serves(start(clone, online=False), clone)
    moved = clone.rename(clone.with_name("moved"))
    run = start(moved, online=False, launcher="start-macos.command")
    assert serves(run, moved)
    assert "Installing" not in run.stdout
    program = subprocess.run([moved / ".venv/bin/shadowtable"], capture_output=True, text=True, env=ENVIRONMENT)
    assert serves(program, moved)


def test_an_update_that_cannot_be_installed_does_not_stop_the_game(clone):
    (clone / "pyproject.toml").write_text(PROJECT.replace('"1"', '"2"'))
    run = start(clone, online=False)
    assert serves(run, clone)
    assert "The update could not be installed" in run.stderr


def test_after_a_python_upgrade_it_is_left_as_it_is_offline_and_made_anew_online(clone):
    library = packages(clone).parent
    older = library.rename(library.with_name("python3.10"))
    refused = start(clone, online=False)
    assert (refused.returncode, "needs the internet" in refused.stderr) == (1, True)
    assert (older / "site-packages/ifaddr").is_dir()
    assert serves(start(clone, online=True), clone)
    assert [each.name for each in clone.glob(".venv*")] == [".venv"]


def test_a_package_that_was_half_installed_is_repaired(clone):
    (packages(clone) / "ifaddr/netifaces.py").unlink()
    assert serves(start(clone, online=True), clone)
    assert (packages(clone) / "ifaddr/netifaces.py").exists()


def test_an_interrupted_repair_loses_nothing(clone):
    (clone / ".venv").rename(clone / ".venv.broken")
    (clone / ".venv/bin").mkdir(parents=True)
    assert serves(start(clone, online=False), clone)


def test_without_a_python_it_fetches_uv_once_and_leaves_the_rest_to_that(clone, tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    for name in ("sh", "dirname", "uname", "mkdir", "cp"):
        (tools / name).symlink_to(shutil.which(name))

    def stand_in(path, script):
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    stand_in(tools / "curl", "exit 6")
    refused = start(clone, online=False, PATH=str(tools))
    assert (refused.returncode, "uv could not be fetched" in refused.stderr) == (1, True)
    stand_in(
        tmp_path / "uv", f'while [ "$1" != scripts/install.py ]; do shift; done; exec "{sys.executable}" "$@"'
    )
    place = '"$UV_UNMANAGED_INSTALL"'
    stand_in(tools / "curl", f"""echo 'mkdir {place} && cp "{tmp_path}/uv" {place}'""")
    runs = [start(clone, online=False, PATH=str(tools)) for _ in range(2)]
    assert [(serves(each, clone), "Fetching uv" in each.stdout) for each in runs] == [
        (True, True),
        (True, False),
    ]
