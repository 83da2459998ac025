"""Grades a system's stock opponents: how many of the demo's runners each is an even fight for.

    python benchmarks/opponents.py x07 [--write] [--only ganger dragon]

`--write` stores each as `grade` in the system's opponents.toml, whose rows must be `Graded`.
"""

import argparse
import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from typing import Any

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.scenario import Scenario, facing
from shadowtable.simulation.skirmish import Ending, numbered

# Copies of the party against copies of the opponent, from the easiest fight to the hardest.
LADDER = [(4, 1), (3, 1), (2, 1), *((1, foes) for foes in (1, 2, 3, 4, 6, 8, 12, 18, 30))]


def matchup(demo: Scenario[Any], key: str, parties: int, foes: int) -> Scenario[Any]:
    npc = ruleset(demo.system).cast.opponent(Form(GM, {"stock": key}, showing=False), demo.world)
    runners = demo.fighters(foes=False)
    copies = {
        f"{each.id}{copy}": replace(each, id=f"{each.id}{copy}", name=f"{each.name} {copy}")
        for copy in range(2, parties + 1)
        for each in runners
    }
    world = replace(demo.world, characters={**demo.world.characters, **copies})
    party = [*(each.id for each in runners), *copies]
    return replace(demo, world=facing(world, party, (replace(npc, npc=True),) * foes))


def grade(demo: Scenario[Any], key: str, fights: int) -> float:
    """Runners for each opponent where the party wins half its fights, between the two nearest steps."""

    @cache
    def lost(step: int) -> float:
        scenario = matchup(demo, key, *LADDER[step])
        return sum(numbered(scenario, 1, each).play() is not Ending.WIN for each in range(fights)) / fights

    odds = [len(demo.sides[False]) * parties / foes for parties, foes in LADDER]
    hard = bisect_left(range(len(LADDER)), 0.5, key=lost)
    if hard in (0, len(LADDER)):
        return odds[min(hard, len(LADDER) - 1)]
    share = (0.5 - lost(hard - 1)) / (lost(hard) - lost(hard - 1))
    return float(odds[hard - 1] ** (1 - share) * odds[hard] ** share)


def with_grade(toml: str, key: str, value: str) -> str:
    row = rf"^(\[{re.escape(key)}\]\nname = .*\n)(grade = .*\n)?"
    text, found = re.subn(row, rf'\1grade = "{value}"\n', toml, flags=re.MULTILINE)
    if not found:
        raise SystemExit(f"The row [{key}] must begin with its name.")
    return text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("system")
    parser.add_argument("--fights", type=int, default=20, help="for each size of fight that is tried")
    parser.add_argument("--only", nargs="+", metavar="KEY")
    parser.add_argument("--write", action="store_true")
    args = parser.parse_args()
    demo = demo_scenario(args.system)
    settings = demo.world.settings
    path = settings.folder / "opponents.toml"
    for key in args.only or settings.opponents:
        try:
            value = f"{grade(demo, key, args.fights):.2g}"
        except InputError as error:  # Such as a car, which takes no part in a fight by itself.
            print(f"{'none':>6}  {settings.opponents[key].name}: {error}", flush=True)
            continue
        print(f"{value:>6}  {settings.opponents[key].name}", flush=True)
        if args.write:
            path.write_text(with_grade(path.read_text("utf-8"), key, value), "utf-8")


if __name__ == "__main__":
    main()
