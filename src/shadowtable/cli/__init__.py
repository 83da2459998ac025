"""The command line. Each command imports what it needs when it runs, so that all of them start fast."""

import sys

import click

from shadowtable.cli.backups import backup, restore
from shadowtable.cli.links import links
from shadowtable.cli.map import maps
from shadowtable.cli.odds import odds
from shadowtable.cli.output import write_utf8
from shadowtable.cli.pack import pack
from shadowtable.cli.roll import roll
from shadowtable.cli.rule import rule
from shadowtable.cli.run import run
from shadowtable.cli.serve import serve
from shadowtable.cli.sheet import sheet
from shadowtable.cli.simulate import simulate
from shadowtable.errors import InputError


@click.group(
    commands=[serve, links, roll, rule, odds, simulate, sheet, pack, run, maps, backup, restore],
    context_settings={"help_option_names": ["-h", "--help"]},
)
def shadowtable() -> None:
    """A game table for Shadowrun house rules."""


def main() -> None:
    write_utf8()
    try:
        shadowtable()
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
