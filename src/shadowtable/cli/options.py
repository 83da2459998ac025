"""What several commands accept."""

import click

from shadowtable.engine.named import NamedRule
from shadowtable.errors import InputError

as_json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
seed_option = click.option("--seed", type=int, help="Makes the dice repeatable.")


def read_inputs(rule: NamedRule, pairs: tuple[str, ...]) -> dict[str, object]:
    inputs: dict[str, object] = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals:
            raise InputError(f"Write each input as KEY=VALUE, not {pair!r}.")
        if name in inputs:
            raise InputError(f"{name} is given twice.")
        inputs[name] = rule.input(name).from_text(text)
    return inputs
