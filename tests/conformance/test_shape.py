"""Whoever knows one system's folder can find the same thing in the others."""

import ast
from importlib import import_module
from importlib.resources import files
from pathlib import Path

import pytest

from shadowtable.rulesets import PACKAGES, SYSTEMS, ruleset
from tests.support.systems import EVERY_SYSTEM

TOP = {"system.py", "settings.py", "state.py", "build.py", "stats.py", "tables.py", "vocabulary.py", "named.py"}
CHAPTERS = {
    "core": {"rules.py", "rolling.py", "dice_tests.py", "boosts.py"},
    "combat": {"rules.py", "attacks.py", "turns.py", "costs.py", "moves.py", "tactics.py"}
    | {"arms.py", "grenades.py", "manoeuvres.py", "footing.py", "sheet.py"},
    "health": {"rules.py", "injury.py", "hindrances.py", "glance.py", "healing.py"},
    "building": {"builder.py", "review.py", "shelves.py", "advancement.py", "opponents.py"},
    "downtime": {"passing.py"},
    "magic": {"casting.py", "conjuring.py", "astral.py", "moves.py", "sheet.py", "tactics.py"},
    "rigging": {"garage.py", "driving.py", "sheet.py"},
}
SOME_HAVE = {"matrix", "legwork"}
TESTS = {
    "core/test_dice_tests.py",
    "core/test_rulings.py",
    "combat/test_attacks.py",
    "combat/test_hidden.py",
    "health/test_hindrances.py",
    "building/test_builder.py",
    "downtime/test_passing.py",
    "magic/test_casting.py",
}
PARTS = {
    "dice": "core",
    "combat": "combat",
    "health": "health",
    "builder": "building",
    "cast": "building",
    "downtime": "downtime",
}


def inside(system, *folders):
    folder = files(PACKAGES[system]).joinpath(*folders)
    return {each.name for each in folder.iterdir() if not each.name.startswith("__")}


def chapter(system, name):
    return import_module(f"{PACKAGES[system]}.{name}.chapter")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_folder_holds_only_the_usual_files_and_the_chapters_of_its_system(system):
    chapters = inside(system) - TOP - {"data", "notation.py"}
    assert chapters <= {*CHAPTERS, *SOME_HAVE}
    assert {id(chapter(system, name).CHAPTER) for name in chapters} == set(map(id, ruleset(system).chapters))
    for part, name in PARTS.items():
        if name in chapters:
            assert getattr(chapter(system, name), part.upper()) is getattr(ruleset(system), part)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_same_things_have_the_same_names(system):
    assert inside(system) >= TOP
    assert {
        name: missing for name, usual in CHAPTERS.items() if (missing := usual - inside(system, name))
    } == {}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_tests_mirror_its_chapters(system):
    folder = Path(__file__).parents[1] / system
    tests = [each.relative_to(folder) for each in folder.rglob("test_*.py")]
    assert {each.parts[0] for each in tests} <= inside(system)
    assert {each.as_posix() for each in tests} >= TESTS


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_system_py_only_puts_the_system_together(system):
    module = ast.parse(files(PACKAGES[system]).joinpath("system.py").read_text("utf-8"))
    statements = [each for each in module.body if not isinstance(each, ast.ImportFrom | ast.Expr)]
    assert [ast.unparse(each).split()[0].rstrip(":") for each in statements] == ["SYSTEM"]


def test_a_whole_system_takes_fewer_than_300_lines():
    modules = files(PACKAGES["brawl"]).rglob("*.py")
    assert 0 < sum(len(each.read_text("utf-8").splitlines()) for each in modules) < 300
