"""The command line. Each command imports what it needs when it runs, so that all of them start fast."""

import sys

import typer

from shadowtable.cli.odds import odds
from shadowtable.cli.roll import roll
from shadowtable.cli.rule import rule
from shadowtable.cli.serve import serve
from shadowtable.cli.sheet import sheet
from shadowtable.errors import InputError

app = typer.Typer(
    help="A game table for Shadowrun house rules.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, roll, rule, odds, sheet):
    app.command()(command)


def main() -> None:
    try:
        app()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
