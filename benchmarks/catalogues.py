"""What the whole catalogues cost in SR6 and SR2, in CPU time, beside another checkout if one is given.

Both play the samples and the opponents that both have, in processes of their own, and take turns.
"""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.serving import checkouts_parser
from benchmarks.simulation import checkout, spread

OPPONENTS = {
    "sr6": ("swat", "swat", "patrol", "patrol", "torch"),
    "sr2": ("security-guard",) * 3 + ("corporate-trooper",) * 2 + ("troll-enforcer",),
}
PLAYERS, RUNS, FIGHTS, TURNS = 5, 7, 40, 12
SEARCHES = ("", "a", "pistol", "cyber", "no such thing")


def samples(system: str) -> list[str]:
    from shadowtable.campaign.founding import demo_campaign

    return list(demo_campaign(system).world.characters)


@cache
def _world(system: str, shared: tuple[str, ...]) -> Any:
    """Five players, with the first samples again if there are too few, and their foes."""
    from shadowtable.campaign.founding import demo_campaign
    from shadowtable.simulation.scenario import facing

    state = demo_campaign(system)
    world, cast = state.world, [state.world.characters[key] for key in (shared * PLAYERS)[:PLAYERS]]
    party = {
        f"p{place}": replace(each, id=f"p{place}", name=f"{each.name} {place}", arrived=place)
        for place, each in enumerate(cast, 1)
    }
    rows = (world.settings.opponents[key] for key in OPPONENTS[system])
    foes = tuple(state.ruleset.character(name=row.name, npc=True, build=row.build) for row in rows)
    return facing(replace(world, characters=party), list(party), foes)


def _states(system: str, shared: tuple[str, ...], seed: int) -> Iterator[tuple[Any, list[Any]]]:
    """After each command of a fight in which everyone attacks once a turn. The GM answers every prompt."""
    from shadowtable.campaign.commands import Act, Reply
    from shadowtable.campaign.founding import beginning_with
    from shadowtable.campaign.table import execute
    from shadowtable.engine.model.seats import GM, Seat

    def commands() -> Iterator[Any]:
        yield Act(action="start-fight", throw="keep")
        for turn in range(TURNS):
            world = state.world
            actor = world.characters[world.fight.current]
            others = (each for each in world.characters.values() if each.npc != actor.npc)
            if foes := [each for each in others if not state.ruleset.health.is_out(world, each)]:
                aim = {"target": foes[turn % len(foes)].id}
                yield Act(action="attack", actor=actor.id, values=aim, throw="keep")
            yield Act(action="next-turn", throw="keep")

    state, rng = beginning_with(system, _world(system, shared)), Random(seed)
    seats = [GM, *(Seat(key) for key, each in state.world.characters.items() if not each.npc)]
    for command in commands():
        yield (state := execute(state, GM, command, rng)), seats
        while waiting := [(key, each) for key, paused in state.game.paused.items() for each in paused.prompts]:
            key, prompt = waiting[0]
            how = {"how": "choose", "option": prompt.default} if prompt.need == "choice" else {"how": "keep"}
            yield (state := execute(state, GM, Reply(waiting=key, prompt=prompt.key, **how), rng)), seats


def command(system: str, shared: tuple[str, ...], seed: int) -> float:
    """With the six seats' pages drawn."""
    from shadowtable.campaign.views import View
    from shadowtable.web.rendering import drawing

    start, count = time.process_time(), 0
    for state, seats in _states(system, shared, seed):
        count += 1
        for seat in seats:
            drawing(View(state, seat), f"{system} {seed}")
    return (time.process_time() - start) / count


def views(system: str, shared: tuple[str, ...], seed: int) -> float:
    """Of that, only what the rules work out for one player, whatever the pages look like."""
    from shadowtable.campaign.views import View

    spent = []
    for state, (_gm, *players) in _states(system, shared, seed):
        for seat in players:
            start, view = time.process_time(), View(state, seat)
            _shown = view.sheet(seat.character), view.moves, view.board, view.figures
            spent.append(time.process_time() - start)
    return sum(spent) / len(spent)


def gunfight(system: str, shared: tuple[str, ...], seed: int) -> float:
    from shadowtable.simulation.scenario import Scenario
    from shadowtable.simulation.skirmish import numbered

    scenario, start = Scenario(system, _world(system, shared)), time.process_time()
    for number in range(FIGHTS):
        numbered(scenario, seed, number).play()
    return (time.process_time() - start) / FIGHTS


def search(system: str) -> float:
    """The slowest of a few, for each of the demo's runners, with its page drawn."""
    from shadowtable.campaign.founding import demo_campaign
    from shadowtable.campaign.shop import Wish, shop
    from shadowtable.engine.model.seats import Seat
    from shadowtable.web.templating import render

    state, spent = demo_campaign(system), []
    gc.collect()
    gc.freeze()  # As the server does with what it has loaded.
    gc.set_threshold(10_000, 10, 20)
    for buyer in state.world.characters:
        for wish in (*map(Wish, SEARCHES), Wish(affordable=True, cheapest_first=True)):
            start = time.process_time()
            render("panels/shop.html", shop=shop(state, Seat(buyer), buyer, wish), base="/", gm=False)
            spent.append(time.process_time() - start)
    return max(spent)


MEASURES: dict[str, Callable[[str, tuple[str, ...], int], float]] = {
    "a command, with six seats drawn": command,
    "a player's view": views,
    "a simulated gunfight": gunfight,
}


def measure(system: str, checkouts: list[Path]) -> None:
    with ExitStack() as stack:
        players = [stack.enter_context(checkout(path)) for path in checkouts]
        ours, *theirs = (each.submit(samples, system).result() for each in players)
        shared = tuple(key for key in ours if all(key in each for each in theirs))
        print(f"{system}, with {', '.join(shared)}")
        for title, timed in MEASURES.items():
            times: list[list[float]] = [[] for _ in players]
            for run in range(RUNS + 1):
                for player, found in list(zip(players, times, strict=True))[:: -1 if run % 2 else 1]:
                    found.append(1000 * player.submit(timed, system, shared, run).result())
            here, *others = (each[1:] for each in times)  # The first run warms up.
            ratios = ([a / b for a, b in zip(here, there, strict=True)] for there in others)
            beside = "".join(f", {spread(each, 2)} times the other's" for each in ratios)
            print(f"  {title}: {spread(here, 2)} ms{beside}", flush=True)
        searches = [1000 * players[0].submit(search, system).result() for _ in range(4)][1:]
        print(f"  the slowest shop search: {spread(searches)} ms", flush=True)


if __name__ == "__main__":
    parser = checkouts_parser(__doc__)
    parser.add_argument("--systems", nargs="+", choices=list(OPPONENTS), default=list(OPPONENTS))
    options = parser.parse_args()
    for name in options.systems:
        measure(name, options.checkouts)
