"""The examples in the manual."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.mark.parametrize(("command", "output"), SESSIONS)
def test_command_examples(command, output):
    assert subprocess.check_output([sys.executable, "-m", *shlex.split(command)], text=True) == output
