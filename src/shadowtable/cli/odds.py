"""`shadowtable odds`."""

import json
from fractions import Fraction
from typing import Any

import click

from shadowtable.cli.options import as_json_option, read_inputs
from shadowtable.cli.output import plain
from shadowtable.dice.roll import AtLeast
from shadowtable.rulesets import named_rule

BAR_WIDTH = 36


@click.command()
@click.argument("name")
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--of", required=True, metavar="RESULT", help="The result to give the odds of.")
@as_json_option
def odds(name: str, inputs: tuple[str, ...], of: str, as_json: bool) -> None:
    """Chart the exact odds of one of a rule's results."""
    rule = named_rule(name)
    print_odds({"rule": name}, of, rule.odds(read_inputs(rule, inputs), of), as_json=as_json)


def print_odds(subject: dict[str, str], of: str, chances: dict[Any, Fraction], *, as_json: bool) -> None:
    if as_json:
        rows = [
            {
                "value": value,
                "or_more": isinstance(value, AtLeast),
                "chance": float(chance),
                "exact": str(chance),
            }
            for value, chance in chances.items()
        ]
        print(json.dumps(subject | {"of": of, "odds": rows}))
    else:
        _chart(of, chances)


def _chart(of: str, chances: dict[Any, Fraction]) -> None:
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Column, Table

    counts = all(isinstance(value, int) and not isinstance(value, bool) for value in chances)
    headings = (of, "chance", "at least") if counts else (of, "chance")
    table = Table(*(Column(heading, justify="right") for heading in headings), "", box=None)
    tallest, at_least = float(max(chances.values())), Fraction(1)
    for value, chance in chances.items():
        shares = (f"{float(share):.2%}" for share in ((chance, at_least) if counts else (chance,)))
        table.add_row(plain(value), *shares, Bar(tallest, 0, float(chance), width=BAR_WIDTH, color="cyan"))
        at_least -= chance
    Console().print(table)
    if counts:
        print(f"Mean: {float(sum(value * chance for value, chance in chances.items())):.2f}")
