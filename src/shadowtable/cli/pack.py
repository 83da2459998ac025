"""`shadowtable pack check`."""

import gc
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shadowtable import rulesets
from shadowtable.cli.options import as_json_option, read_file
from shadowtable.cli.output import printable
from shadowtable.errors import InputError, unknown

if TYPE_CHECKING:
    from shadowtable.files.imports import Proposal
    from shadowtable.files.spreadsheets import Reading


@click.group()
def pack() -> None:
    """Work with house rules."""


@pack.command()
@click.argument("file", type=Path)
@click.option("--system", required=True, help="Such as x07.")
@click.option("--table", required=True, help="Such as weapons.")
@click.option(
    "--column", multiple=True, metavar="HEADING=FIELD", help="Match a column. No field leaves it out."
)
@click.option("--sheet", default="", help="The sheet of a workbook.")
@click.option("--replace", is_flag=True, help="In place of the table's other rows.")
@click.option("--on", multiple=True, metavar="FIELD", help="Answer a question that the file leaves open.")
@as_json_option
def check(file: Path, system: str, table: str, as_json: bool, **choices: Any) -> None:
    """Show how a CSV, xlsx or ods file would be read into a table. It fails if no row can be used."""
    gc.disable()  # A long list makes many objects and no garbage, and the process ends with the command.
    from shadowtable.files.imports import from_spreadsheet
    from shadowtable.files.spreadsheets import read_table

    ruleset, on = rulesets.ruleset(system), choices["on"]
    world, matches = ruleset.world(), dict(map(_match, choices["column"]))
    reading = read_table(world.settings, table, read_file(file), sheet=choices["sheet"], matches=matches, on=on)
    doubts = [each.column for each in world.settings.notation(table).doubts]
    for name in set(on).difference(doubts):
        raise unknown("question", name, doubts)
    warnings = [*map(str, reading.faults), *reading.left_out]
    if not reading.listings:
        raise InputError("\n".join(map(printable, ["No row can be used.", *warnings])))
    proposal = from_spreadsheet(ruleset, world, reading, replacing=choices["replace"])
    warnings += [
        f"{names}: {doubt.question} Taken as: {doubt.off}. With --on {doubt.column}: {doubt.on}."
        for doubt, names in reading.doubts
        if doubt.column not in on
    ]
    warnings += filter(None, [proposal.displaced])
    if as_json:
        print(json.dumps({"rows": reading.rows, "warnings": warnings, **_details(reading)}))
    else:
        print("\n".join(map(printable, [*_lines(reading, proposal), *warnings])))


def _match(text: str) -> tuple[str | int, str]:
    heading, _, field = text.rpartition("=")
    if not heading.strip():
        raise InputError(f'Write --column like "Their heading=field", not {text[:60]!r}.')
    return heading, field.strip()


def _details(reading: "Reading") -> dict[str, object]:
    return {
        "sheet": reading.sheet,
        "columns": [{"heading": each.text, "field": each.field} for each in reading.headings],
        "defaulted": {row.key: reading.defaulted(row) for row in reading.listings},
        "errors": [
            {"row": each.line, "column": each.heading.text if each.heading else "", "problem": each.problem}
            for each in reading.faults
        ],
    }


def _lines(reading: "Reading", proposal: "Proposal") -> Iterator[str]:
    from shadowtable.files.imports import PAGE

    for at, row in enumerate(reading.listings):
        values = (
            f"{each.label.lower()} {each.text}{' (default)' * each.defaulted}"
            for each in reading.shown(row)
            if not each.minor
        )
        yield f"{row.name}{f' (changes {row.replaces})' * bool(row.replaces)}: {', '.join(values)}"
        if row.like and row.lent:
            yield f"  With defaults as for {row.like}"
        if at < PAGE and (plays := proposal.in_hand(reading.table, row.key)):
            yield f"  {plays}"
    if any(map(reading.defaulted, reading.listings)):
        yield "A new row's other columns are empty or 0 by default."
