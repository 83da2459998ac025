"""`shadowtable roll`."""

import json
from random import Random

import click

from shadowtable.cli.options import as_json_option, seed_option
from shadowtable.dice.notation import parse


@click.command()
@click.argument("text", nargs=-1, required=True)
@seed_option
@as_json_option
def roll(text: tuple[str, ...], seed: int | None, as_json: bool) -> None:
    """Roll dice notation, such as 12, sr8, 12d6>=5 or 1d20+5."""
    notation = parse(" ".join(text))
    dice = notation.roll
    faces = dice.throw(Random(seed))
    count, remark = dice.count(faces), dice.remark(faces)
    if as_json:
        document = {"reading": notation.reading, "faces": faces, dice.unit: count}
        print(json.dumps(document | {"remark": remark, "comment": notation.comment}))
        return
    print(f"Read as {notation.reading}{f' ({notation.comment})' if notation.comment else ''}")
    print(*faces)
    print(f"{dice.unit.capitalize()}: {count}{f'. {remark}!' if remark else ''}")
