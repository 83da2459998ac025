"""`shadowtable roll`."""

import json
from random import Random

import click

from shadowtable.cli.odds import print_odds
from shadowtable.cli.options import as_json_option, seed_option
from shadowtable.cli.output import printable
from shadowtable.dice.notation import parse
from shadowtable.dice.roll import chances_of


@click.command(context_settings={"ignore_unknown_options": True})  # A roll may start with a minus.
@click.argument("text", nargs=-1, required=True)
@click.option("--odds", is_flag=True, help="Chart the exact odds instead.")
@seed_option
@as_json_option
def roll(text: tuple[str, ...], odds: bool, seed: int | None, as_json: bool) -> None:
    """Roll dice notation, such as 12, sr8, 12d6>=5, 1d20+5 adv or 3x 4d6d1."""
    for option in (word for word in text if word.startswith("--")):
        raise click.NoSuchOption(option)
    notation, rng = parse(" ".join(text)), Random(seed)
    dice = notation.roll
    chances = chances_of(dice) if odds else {}
    if not as_json:
        print(printable(f"Read as {notation.reading}{f' ({notation.comment})' if notation.comment else ''}"))
    if odds:
        print_odds({"reading": notation.reading}, dice.unit, chances, as_json=as_json)
        return
    throws = [dice.throw(rng) for _ in range(notation.times)]
    if as_json:
        rolls = [{"faces": each, dice.unit: dice.count(each), "remark": dice.remark(each)} for each in throws]
        print(
            json.dumps({"reading": notation.reading, **rolls[0], "comment": notation.comment, "rolls": rolls})
        )
        return
    for faces in throws:
        print(*faces)
        remark = dice.remark(faces)
        print(f"{dice.unit.capitalize()}: {dice.count(faces)}{f'. {remark}!' if remark else ''}")
