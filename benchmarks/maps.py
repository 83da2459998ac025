"""What a map of 1,000 wall segments costs: a move with the party's sight, a drag, and a simulated fight."""

import statistics
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise, product
from random import Random
from typing import Any

from benchmarks import map_pages
from shadowtable.campaign.actions import maps
from shadowtable.campaign.commands import Act, Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.prospects import prospect
from shadowtable.campaign.state import State
from shadowtable.campaign.table import execute
from shadowtable.engine.model import positions
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.geometry.layout import Layout
from shadowtable.geometry.shapes import Obstacle, Point, Segment
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.report import Tally
from shadowtable.simulation.scenario import Scenario, on_site
from shadowtable.simulation.skirmish import Ending, numbered

SYSTEMS = ("x07", "minced", "sr6", "sr2", "d20")
ROOM, COLUMNS, ROWS = 15, 6, 4
WALLS, TOKENS, FIGHTS, MOVES = 1000, 30, 500, 60


def complex_of_rooms(seed: int = 0) -> Layout:
    """90 m by 60. Neighbouring rooms are joined by a door, and each has crates and pillars."""
    rng, walls, doors, obstacles = Random(seed), list[Segment](), list[Segment](), list[Obstacle]()
    for x, y in product(range(0, ROOM * COLUMNS, ROOM), range(0, ROOM * ROWS, ROOM)):
        for start, end in pairwise(step * 1.5 for step in range(11)):
            sides = [Segment(x + start, y, x + end, y)] * (y > 0) + [Segment(x, y + start, x, y + end)] * (
                x > 0
            )
            (doors if start == 6 else walls).extend(sides)
        for left, top in ((x + rng.randint(2, 12), y + rng.randint(2, 11)) for _ in range(3)):
            obstacles.append(Obstacle(left, top, left + 1, top + 2, high=rng.random() < 0.3))
    while len(walls) < WALLS:
        x, y = rng.randrange(ROOM * COLUMNS - 1) + 0.2, rng.randrange(ROOM * ROWS - 1) + 0.2
        corners = [(x, y), (x + 0.6, y), (x + 0.6, y + 0.6), (x, y + 0.6), (x, y)]
        walls += [Segment(*one, *other) for one, other in pairwise(corners)]
    return Layout(ROOM * COLUMNS, ROOM * ROWS, 1.5, tuple(walls[:WALLS]), tuple(doors), (), tuple(obstacles))


def site(seed: int = 0) -> Site:
    return Site("rooms", complex_of_rooms(seed), Point(33.1, 21.9))


def crowded(system: str) -> State:
    """A fight of 30 tokens, round the party's room, with every door open."""
    rng, rooms = Random(0), site()
    rooms = replace(rooms, open_doors=tuple(range(len(rooms.layout.doors))))
    state = execute(demo_campaign(system), GM, Prepared(maps.putting(rooms)), rng)
    count = str(TOKENS - len(state.world.characters))
    state = execute(state, GM, Act(action="add-npcs", values={"count": count}), rng)
    npcs = [key for key, each in state.world.characters.items() if each.npc]
    state = execute(state, GM, Act(action="show-npcs", values={"seen": ",".join(npcs)}), rng)
    for key in npcs:
        state = execute(state, GM, _move(key, rng.uniform(25, 55), rng.uniform(12, 33)), rng)
    return execute(state, GM, Act(action="start-fight", throw="keep"), rng)


def _move(token: str, x: float, y: float) -> Act:
    return Act(action="move-token", actor=token, values={"x": f"{x:.2f}", "y": f"{y:.2f}", "free": "on"})


def _milliseconds(step: Callable[[], object]) -> str:
    """Of CPU time."""
    times = []
    for _ in range(MOVES):
        began = time.process_time()
        step()
        times.append(1000 * (time.process_time() - began))
    median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    return f"median {median:.1f} ms, 95th percentile {high:.1f} ms"


def moving(system: str) -> str:
    """The command, what players may know of it, and the polygon that each of the party sees."""
    state, rng = crowded(system), Random(1)
    party = [key for key, each in state.world.characters.items() if each.playable]

    def move() -> None:
        nonlocal state
        state = execute(state, GM, _move(rng.choice(party), rng.uniform(31, 44), rng.uniform(16, 29)), rng)
        world = state.world
        for key, eye in zip(party, positions.eyes(world), strict=True):
            state.known_to(Seat(key))
            world.layout.visible_from(eye, world.map.opened)

    return _milliseconds(move)


def dragging(system: str) -> str:
    """The line and the odds on every target, from a new point each time."""
    state, rng = crowded(system), Random(2)
    while not state.world.characters[state.world.fight.current].playable:
        state = execute(state, GM, Act(action="next-turn", throw="keep"), rng)
    token = state.world.fight.current
    return _milliseconds(lambda: prospect(state, GM, token, Point(rng.uniform(31, 44), rng.uniform(16, 29))))


def simulating(system: str, seed: int) -> str:
    """The demo fight, with the foes behind a shut door. Nothing of this map is remembered beforehand."""
    plain, rooms = demo_scenario(system), site(seed)
    posts = (Point(50.1 + 2 * (number % 3), 18.9 + 2 * (number // 3)) for number in range(TOKENS))
    posted = {
        key: replace(each, post=next(posts)) if each.npc else each
        for key, each in plain.world.characters.items()
    }
    mapped = replace(plain, world=on_site(system, replace(plain.world, characters=posted), rooms))
    for number in range(40):
        numbered(plain, 0, number).play()
    tallies, seconds = (Tally(), Tally()), [0.0, 0.0]
    scenarios: tuple[Scenario[Any], ...] = (plain, mapped)
    for number, which in product(range(FIGHTS), range(2)):
        began = time.process_time()
        tallies[which].play(numbered(scenarios[which], 1, number))
        seconds[which] += time.process_time() - began
    without, on_it = (1000 * each / FIGHTS for each in seconds)
    draws = tallies[1].endings[Ending.DRAW]
    return f"{on_it:.1f} ms against {without:.1f} ms without a map: {on_it / without:.2f} times ({draws} draws)"


def main() -> None:
    map_pages.measure(complex_of_rooms())
    for seed, system in enumerate(SYSTEMS, 1):
        print(f"{system}: a move and six sights: {moving(system)}")
        print(f"{system}: a drag's odds: {dragging(system)}")
        print(f"{system}: a simulated fight: {simulating(system, seed)}")


if __name__ == "__main__":
    main()
