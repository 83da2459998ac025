"""`shadowtable sheet`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from shadowtable import rulesets
from shadowtable.cli.options import as_json_option, read_file, write_file
from shadowtable.cli.output import printable
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets import SYSTEMS


@click.command()
@click.argument("file", type=Path, required=False)
@click.option("--demo", metavar="NAME", help="A sample character instead of a file.")
@click.option("--pdf", "out", type=Path, metavar="OUT", help="Also write the sheet as a PDF.")
@as_json_option
def sheet(file: Path | None, demo: str | None, out: Path | None, as_json: bool) -> None:
    """Read a character file of any known kind."""
    if (file is None) == (demo is None):
        raise InputError("Give either a FILE or --demo NAME.")
    system, character, warnings = _read(file) if file else _sample(demo or "")
    ruleset = rulesets.ruleset(system)
    character = replace(character, id="sheet")
    world = ruleset.world(characters={character.id: character})
    if out:
        from shadowtable.files.printout import character_sheet, pdf

        write_file(out, pdf(character_sheet(ruleset, world, character)))
    if as_json:
        ratings = ruleset.cast.ratings(world, character)
        outline = {
            "metatype": ratings.metatype,
            "attributes": dict(ratings.attributes),
            "skills": dict(ratings.skills),
            **ruleset.cast.outline(world, character),
        }
        print(json.dumps({"name": character.name, "system": system, **outline, "warnings": warnings}))
        return
    print(printable(f"{character.name} ({SYSTEMS[system]}): {ruleset.glance(world, character).summary}"))
    for section in ruleset.sheet(world, character):
        if section.items:
            print(f"\n{section.title}")
        for item in section.items:
            print(printable(f"  {item.label:<28} {item.value:<10} {item.note}".rstrip()))
    for warning in warnings:
        print(printable(f"Warning: {warning}"))


def _read(path: Path) -> tuple[str, Any, list[str]]:
    from shadowtable.files.characters import read_any_character

    system, imported = read_any_character(read_file(path))
    return system, imported.character, list(imported.warnings)


def _sample(name: str) -> tuple[str, Any, list[str]]:
    known = []
    for system in SYSTEMS:
        ruleset = rulesets.ruleset(system)
        for key, sample in ruleset.samples(ruleset.world()).items():
            if name.lower() in (key, sample.name.lower()):
                return system, sample, []
            known.append(sample.name)
    raise unknown("sample", name, known)
