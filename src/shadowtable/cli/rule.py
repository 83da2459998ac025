"""`shadowtable rule`."""

import json

import click

from shadowtable.cli.options import as_json_option, read_inputs, seed_option
from shadowtable.cli.output import plain
from shadowtable.dice.roll import parse_faces
from shadowtable.engine.rules.named import NamedRule
from shadowtable.rulesets import named_rule, named_rules


@click.command()
@click.argument("name", required=False)
@click.argument("inputs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--dice", help='The faces of each roll, such as "5 6 1 / 2 2".')
@seed_option
@as_json_option
def rule(name: str | None, inputs: tuple[str, ...], dice: str | None, seed: int | None, as_json: bool) -> None:
    """List the rules, or play one, such as x07.attack."""
    if name is None:
        _list(named_rules(), as_json)
        return
    chosen = named_rule(name)
    script = None if dice is None else [parse_faces(roll) for roll in dice.split("/") if roll.strip()]
    result, rolls = chosen.play(read_inputs(chosen, inputs), script, seed)
    if as_json:
        print(json.dumps(result))
        return
    for label, _dice, faces in rolls:
        print(f"{label} roll:", *faces)
    for key, value in result.items():
        print(f"{key} = {plain(value)}")


def _list(rules: dict[str, NamedRule], as_json: bool) -> None:
    if as_json:
        described = {
            name: {"about": each.about, "inputs": list(each.inputs), "results": each.results}
            for name, each in rules.items()
        }
        print(json.dumps(described))
        return
    for name, each in rules.items():
        inputs = (
            f"{one.name}=..." if one.required else f"[{one.name}={plain(one.default)}]"
            for one in each.inputs.values()
        )
        print(name, *inputs)
        print(f"    {each.about}\n    Results: {', '.join(each.results)}")
