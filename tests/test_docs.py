"""The examples in the manual."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from shadowtable.files.packs import read_pack
from shadowtable.rulesets.x07.settings import Settings
from tests.support.client import Client

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = [
    found
    for page in PAGES
    for found in re.findall(r"```console\n\$ (.*?)\n(.*?)```", page.read_text("utf-8"), re.S)
]


@pytest.mark.parametrize("page", ["README.md", "docs/scripting.md"])
def test_python_examples(page):
    outcome = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_api_example(server):
    names = {"URL": server.url, "TOKEN": Client.gm(server.gm_link).token}
    outcome = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, globs=names, encoding="utf-8")
    assert (outcome.failed, outcome.attempted > 0) == (0, True)


def test_the_example_of_a_pack():
    (pack,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/house-rules.md").read_text("utf-8"), re.S)
    rules = Settings.of(read_pack("x07", Settings.of({}), pack.encode()))
    assert (rules.wound_step, rules.weapons["smg"].damage, "bow" in rules.weapons) == (4, 8, False)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []


@pytest.mark.parametrize(("command", "output"), SESSIONS)
def test_command_examples(command, output):
    assert subprocess.check_output([sys.executable, "-m", *shlex.split(command)], text=True, cwd=ROOT) == output
