"""Fights a second, four against four, with one worker and with two; and memory against the number of fights."""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any

from shadowtable.campaign.founding import demo_campaign
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.report import Tally
from shadowtable.simulation.scenario import Scenario, facing
from shadowtable.simulation.skirmish import numbered
from shadowtable.simulation.workers import BATCH, Workers

FIGHTS = 4000
RUNS = 5
FEW, MANY = 10_000, 30_000


def four_against_four(system: str) -> Scenario[Any]:
    """The demo's first four characters, against four from its encounter."""
    world = demo_campaign(system).world
    party = [each.id for each in world.characters.values() if each.playable][:4]
    foes = next(iter(world.encounters.values())).npcs
    return Scenario(system, facing(world, party, (foes * 4)[:4]))


def speed(scenario: Scenario[Any], count: int) -> float:
    """The workers have started before the clock does, but have hardly met these characters."""
    with Workers(count) as workers:
        list(workers.tallies(scenario, 2 * BATCH * count, seed=0))
        start = time.perf_counter()
        list(workers.tallies(scenario, FIGHTS * count, seed=1))
        return FIGHTS * count / (time.perf_counter() - start)


def turns(scenario: Scenario[Any]) -> float:
    """A one-sided fight is quick, so the speed means little without this."""
    return statistics.mean(len(list(numbered(scenario, 1, number).turns())) for number in range(100))


def megabytes(system: str, fights: int) -> float:
    scenario, tally = four_against_four(system), Tally()
    for number in range(fights):
        tally.play(numbered(scenario, 1, number))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def spread(figures: list[float], digits: int = 0) -> str:
    middle, least, most = (f"{pick(figures):.{digits}f}" for pick in (statistics.median, min, max))
    return f"{middle} ({least} to {most})"


if __name__ == "__main__":
    for system in sys.argv[1:] or SYSTEMS:
        even, demo = four_against_four(system), demo_scenario(system)
        pairs = [(speed(even, 1), speed(even, 2)) for _ in range(RUNS)]
        print(f"{system}, {turns(even):.0f} turns: {spread([one for one, _ in pairs])} fights a second")
        print(f"  two workers: {spread([two / one for one, two in pairs], 2)} times that")
        print(f"  the whole demo, {turns(demo):.0f} turns: {speed(demo, 1):.0f} fights a second")
        with ProcessPoolExecutor(2, get_context("spawn"), max_tasks_per_child=1) as fresh:
            few, many = fresh.map(megabytes, [system] * 2, [FEW, MANY])
        print(f"  {few:.0f} MB at most over {FEW:,} fights, {many:.0f} MB over {MANY:,}", flush=True)
