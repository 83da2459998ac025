"""What several commands accept."""

from typing import Annotated

import typer

from shadowtable.engine.named import NamedRule
from shadowtable.errors import InputError

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, typer.Option(help="Makes the dice repeatable.")]
Inputs = Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...", help="The rule's inputs.")]


def read_inputs(rule: NamedRule, pairs: list[str] | None) -> dict[str, object]:
    inputs: dict[str, object] = {}
    for pair in pairs or []:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"Write each input as KEY=VALUE, not {pair!r}.")
        if name in inputs:
            raise InputError(f"{name} is given twice.")
        inputs[name] = rule.input(name).from_text(text)
    return inputs
