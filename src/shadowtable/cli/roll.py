"""`shadowtable roll`."""

import json
from random import Random
from typing import Annotated

import typer

from shadowtable.cli.options import AsJson, Seed
from shadowtable.dice.notation import parse


def roll(
    text: Annotated[list[str], typer.Argument(help="Such as 12, sr8, 12d6>=5 or 1d20+5.")],
    seed: Seed = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice notation."""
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
