"""`shadowtable pack check`."""

import json
from pathlib import Path

import click

from shadowtable import rulesets
from shadowtable.cli.options import as_json_option, read_file
from shadowtable.cli.output import printable


@click.group()
def pack() -> None:
    """Work with house rules."""


@pack.command()
@click.argument("file", type=Path)
@click.option("--system", required=True, help="Such as x07.")
@click.option("--table", required=True, help="Such as weapons.")
@as_json_option
def check(file: Path, system: str, table: str, as_json: bool) -> None:
    """Show how a CSV, xlsx or ods file would be read into a table."""
    from shadowtable.campaign.house_rules import changed
    from shadowtable.files.spreadsheets import read_table

    ruleset = rulesets.ruleset(system)
    reading = read_table(ruleset.settings.of({}), table, read_file(file))
    changed(ruleset, ruleset.world(), reading.changes)
    if as_json:
        print(json.dumps({"rows": reading.rows, "warnings": reading.warnings}))
        return
    for row in reading.rows:
        cells = (
            f"{column.label.lower()} {column.write(row[column.name])}"
            for column in reading.shown
            if column.name != "name"
        )
        print(printable(f"{row['name']}: {', '.join(cells)}"))
    for warning in reading.warnings:
        print(printable(warning))
