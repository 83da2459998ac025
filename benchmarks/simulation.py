"""Fights a second, four against four, with one worker and with two; and memory against the number of fights."""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from shadowtable.campaign.founding import demo_campaign
from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation.report import Tally
from shadowtable.simulation.scenario import Scenario, facing
from shadowtable.simulation.skirmish import numbered
from shadowtable.simulation.workers import Workers

FIGHTS = 1000


def four_against_four(system: str) -> Scenario[Any]:
    """The demo's first four characters, against four from its encounter."""
    world = demo_campaign(system).world
    party = [each.id for each in world.characters.values() if each.playable][:4]
    foes = next(iter(world.encounters.values())).npcs
    return Scenario(system, facing(world, party, (foes * 4)[:4]))


def speed(system: str, count: int) -> float:
    """The workers have started, and have played a few fights, before the clock does."""
    scenario = four_against_four(system)
    with Workers(count) as workers:
        list(workers.tallies(scenario, 200, seed=0))
        start = time.perf_counter()
        list(workers.tallies(scenario, FIGHTS * count, seed=1))
        return FIGHTS * count / (time.perf_counter() - start)


def turns(system: str) -> float:
    """A one-sided fight is quick, so the speed means little without this."""
    scenario = four_against_four(system)
    return statistics.mean(len(list(numbered(scenario, 1, number).turns())) for number in range(100))


def megabytes(system: str, fights: int) -> float:
    scenario, tally = four_against_four(system), Tally()
    for number in range(fights):
        tally.play(numbered(scenario, 1, number))
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    for system in sys.argv[1:] or SYSTEMS:
        one, two = speed(system, 1), speed(system, 2)
        rates = f"{one:.0f} fights a second on one worker, {two:.0f} on two ({two / one:.2f} times)"
        print(f"{system}, {turns(system):.0f} turns a fight: {rates}")
    with ProcessPoolExecutor(2, max_tasks_per_child=1) as fresh:
        few, many = fresh.map(megabytes, ["x07"] * 2, [FIGHTS, 10 * FIGHTS])
    print(f"x07: {few:.0f} MB at most over {FIGHTS:,} fights, {many:.0f} MB over {10 * FIGHTS:,}")
