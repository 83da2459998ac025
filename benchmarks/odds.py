"""Cold exact odds of an X.07 attack's boxes, beside icepool and dyce."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from fractions import Fraction

ATTACKS = ((12, 8, 15), (40, 30, 40))
DAMAGE = 7
RUNS = 15

Odds = Mapping[int, Fraction]
Solver = Callable[[int, int, int], Odds]


def margin(hits: int, dodged: int) -> int:
    return max(0, hits - dodged)


def boxes(margin: int, soaked: int) -> int:
    return max(0, DAMAGE + margin - soaked) if margin else 0


def ours() -> Solver:
    import shadowtable

    def solve(dice: int, dodge: int, soak: int) -> Odds:
        inputs = {"dice": dice, "dodge": dodge, "soak": soak, "damage": DAMAGE}
        return shadowtable.odds("x07.attack", inputs, of="boxes")

    return solve


def with_icepool() -> Solver:
    import icepool

    def solve(dice: int, dodge: int, soak: int) -> Odds:
        success = icepool.Die([0, 0, 1])
        found = icepool.map(boxes, icepool.map(margin, dice @ success, dodge @ success), soak @ success)
        return {value: Fraction(ways, found.denominator()) for value, ways in found.items()}

    return solve


def with_dyce() -> Solver:
    from dyce import H

    def solve(dice: int, dodge: int, soak: int) -> Odds:
        success = H({0: 2, 1: 1})
        found = (dice @ success).apply(margin, dodge @ success).apply(boxes, soak @ success)
        return {value: Fraction(ways, found.total) for value, ways in found.items()}

    return solve


SOLVERS = {"shadowtable": ours, "icepool": with_icepool, "dyce": with_dyce}


def time_once(name: str, attack: tuple[int, ...]) -> None:
    """In a new process, after a query of one die each has paid for the imports."""
    solve = SOLVERS[name]()
    solve(1, 1, 1)
    start = time.perf_counter()
    solve(*attack)
    print(time.perf_counter() - start)


def median_time(name: str, attack: tuple[int, ...]) -> float:
    command = [sys.executable, "-m", "benchmarks.odds", name, *map(str, attack)]
    return statistics.median(float(subprocess.check_output(command)) for _ in range(RUNS))


def main() -> None:
    for attack in ATTACKS:
        answers = [dict(make()(*attack)) for make in SOLVERS.values()]
        if any(answer != answers[0] for answer in answers):
            raise SystemExit("The three do not agree.")
        times = {name: median_time(name, attack) for name in SOLVERS}
        each = (
            f"{name} {1000 * taken:.2f} ms ({taken / times['shadowtable']:.1f}×)"
            for name, taken in times.items()
        )
        print(f"{'/'.join(map(str, attack))} dice: {', '.join(each)}")


if __name__ == "__main__":
    time_once(sys.argv[1], tuple(map(int, sys.argv[2:]))) if sys.argv[1:] else main()
