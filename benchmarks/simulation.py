"""Fights a second in each system's demo encounter, beside another checkout if one is given.

Each checkout plays through its own `Workers`, in a process that imports only its source. They take turns.
"""

import resource
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from benchmarks.serving import HERE, checkouts_parser

SYSTEMS = ("x07", "minced", "sr6", "sr2", "d20")
WARM_UP, FIGHTS, RUNS = 160, 240, 5
FEW, MANY = 3_000, 9_000


def checkout(path: Path) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), _import_from, (path,))


def _import_from(path: Path) -> None:
    source = (path / "src").resolve()
    sys.path.insert(0, str(source))
    import shadowtable

    assert Path(shadowtable.__file__).is_relative_to(source), f"{path} is not a checkout of Shadowtable."


@cache
def _warm(system: str, count: int) -> tuple[Any, Any]:
    from shadowtable.simulation.plan import demo_scenario
    from shadowtable.simulation.workers import Workers

    scenario, workers = demo_scenario(system), _open.enter_context(Workers(count))
    list(workers.tallies(scenario, WARM_UP * count, 0))
    return scenario, workers


_open = ExitStack()


def _close() -> None:
    _open.close()


def speed(system: str, count: int, seed: int) -> float:
    """By the clock, with workers that have started and have met these characters."""
    scenario, workers = _warm(system, count)
    start = time.perf_counter()
    list(workers.tallies(scenario, FIGHTS * count, seed))
    return FIGHTS * count / (time.perf_counter() - start)


def megabytes(system: str, fights: int) -> float:
    """The most that a worker held."""
    from shadowtable.simulation.plan import demo_scenario
    from shadowtable.simulation.workers import Workers

    with Workers(1) as workers:
        for _total in workers.tallies(demo_scenario(system), fights, 1):
            pass
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def spread(figures: list[float], digits: int = 0) -> str:
    picks: list[Callable[[list[float]], float]] = [statistics.median, min, max]
    middle, least, most = (f"{pick(figures):.{digits}f}" for pick in picks)
    return f"{middle} ({least} to {most})"


def measure(system: str, rivals: dict[str, tuple[Path, int]]) -> None:
    """The first of the rivals is the one with which the others are compared."""
    speeds: dict[str, list[float]] = {name: [] for name in rivals}
    with ExitStack() as stack:
        players = {name: stack.enter_context(checkout(path)) for name, (path, _) in rivals.items()}
        for player in players.values():
            stack.callback(player.submit, _close)
        for run in range(RUNS):
            for name in list(rivals)[:: -1 if run % 2 else 1]:
                speeds[name].append(players[name].submit(speed, system, rivals[name][1], 1 + run).result())
    ours = speeds.pop(system)
    print(f"{system}: {spread(ours)} fights a second")
    for name, theirs in speeds.items():
        pairs = zip(ours, theirs, strict=True)
        if rivals[name][1] == 1:
            print(f"  {spread([a / b for a, b in pairs], 2)} times {name}, at {spread(theirs)}", flush=True)
        else:
            print(f"  {name}: {spread([b / a for a, b in pairs], 2)} times that", flush=True)


def main() -> None:
    parser = checkouts_parser(__doc__)
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--two-workers", action="store_true", help="what a second worker gains")
    parser.add_argument("--memory", action="store_true", help="memory against the number of fights")
    options = parser.parse_args()
    for system in options.systems:
        rivals = {system: (HERE, 1)} | {str(other): (other, 1) for other in options.checkouts[1:]}
        if options.two_workers:
            rivals["two workers"] = HERE, 2
        measure(system, rivals)
        for fights in (FEW, MANY) if options.memory else ():
            with checkout(HERE) as fresh:
                most = fresh.submit(megabytes, system, fights).result()
            print(f"  {most:.0f} MB at most over {fights:,} fights", flush=True)


if __name__ == "__main__":
    main()
