"""Exact odds: a rule is run once for every way that its rolls can be read."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

from shadowtable.dice.roll import Roll, Weights
from shadowtable.engine.play import Args, Play, R, T
from shadowtable.errors import InputError

PATH_BUDGET = 500_000


def exact(rules: R, rule: Callable[[Play[R], *Args], T], *args: *Args) -> dict[T, Fraction]:
    """The chance of each result of a rule. Decisions take their default."""
    ways, total = _Search(rules).weigh(rule, args)
    return {result: Fraction(count, total) for result, count in ways.items()}


@lru_cache(maxsize=512)
def known_odds(rules: Any, rule: Callable[..., T], *args: Hashable) -> Mapping[T, Fraction]:
    """`exact`, for what is asked again and again, such as the odds beside each target."""
    return exact(rules, rule, *args)


def chance(odds: Mapping[T, Fraction], event: Callable[[T], object]) -> Fraction:
    shares = [share for result, share in odds.items() if event(result)]
    # Adding fractions one by one reduces each sum, which is slow.
    common = lcm(*(share.denominator for share in shares))
    return Fraction(sum(share.numerator * (common // share.denominator) for share in shares), common)


class _Search:
    """What one query has worked out so far."""

    def __init__(self, rules: object) -> None:
        self.rules = rules
        self.known: dict[Hashable, Weights[Any]] = {}
        self.paths = 0

    def weigh(self, rule: Callable[..., T], args: tuple[object, ...]) -> Weights[T]:
        path = _Path(self)
        by_total: dict[int, dict[T, int]] = defaultdict(lambda: defaultdict(int))
        while True:
            self.paths += 1
            if self.paths > PATH_BUDGET:
                raise InputError(
                    f"Too large for exact odds: more than {PATH_BUDGET:,} ways to play it. Simulate it instead."
                )
            result = rule(path, *args)
            ways, total = path.weight
            by_total[total][result] += ways
            if not path.turn_off():
                break
        common = lcm(*by_total)
        merged: dict[T, int] = defaultdict(int)
        for total, results in by_total.items():
            for result, ways in results.items():
                merged[result] += ways * (common // total)
        return Weights(merged, common)


class _Fork:
    """A roll on the current path: the reading being tried, and those still to try."""

    __slots__ = ("reading", "rest", "total", "ways", "ways_before")

    def __init__(self, weights: Weights[Any], ways_before: int, total_before: int) -> None:
        self.rest: Iterator[tuple[Any, int]] = (item for item in weights.ways.items() if item[1])
        self.ways_before = ways_before
        self.total = total_before * weights.total
        self.advance()

    def advance(self) -> bool:
        for reading, ways in self.rest:
            self.reading, self.ways = reading, self.ways_before * ways
            return True
        return False


class _Path(Play[Any]):
    """Answers from the forks taken so far, and opens a new fork past their end."""

    def __init__(self, search: _Search) -> None:
        self.search = search
        self.rules = search.rules
        self.forks: list[_Fork] = []
        self.depth = 0

    @property
    def weight(self) -> tuple[int, int]:
        return (self.forks[-1].ways, self.forks[-1].total) if self.forks else (1, 1)

    def roll(self, label: str, dice: Roll[T]) -> T:
        if self.depth == len(self.forks):
            self._fork(dice, dice.weights)
        return self._follow()  # type: ignore[no-any-return]

    def run(self, rule: Callable[[Play[Any], *Args], T], *args: *Args) -> T:
        if self.depth == len(self.forks):
            self._fork((rule, args), lambda: self.search.weigh(rule, args))
        return self._follow()  # type: ignore[no-any-return]

    def _fork(self, key: Hashable, weigh: Callable[[], Weights[Any]]) -> None:
        known = self.search.known
        if key not in known:
            known[key] = weigh()
        self.forks.append(_Fork(known[key], *self.weight))

    def _follow(self) -> Any:
        self.depth += 1
        return self.forks[self.depth - 1].reading

    def turn_off(self) -> bool:
        """Move to the next path, if there is one."""
        self.depth = 0
        while self.forks and not self.forks[-1].advance():
            self.forks.pop()
        return bool(self.forks)
