"""Exact odds: a rule is run once for every way that its rolls can be read."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from operator import attrgetter
from typing import Any, NamedTuple

from shadowtable.dice.roll import Roll, Weights
from shadowtable.engine.play import Args, Play, R, T
from shadowtable.errors import InputError

PATH_BUDGET = 100_000

Pick = Callable[[Any], Hashable] | None


class Odds(Mapping[T, Fraction]):
    """The chance of each result. It keeps whole weights, because every sum of fractions is slow."""

    def __init__(self, weights: Weights[T]) -> None:
        self.ways, self.total = weights

    def __getitem__(self, result: T) -> Fraction:
        return Fraction(self.ways[result], self.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)


def exact(rules: R, rule: Callable[[Play[R], *Args], T], *args: *Args) -> Odds[T]:
    """Decisions take their default."""
    return Odds(_Search(rules).weigh(rule, args))


def exact_of(rules: R, rule: Callable[[Play[R]], object], field: str) -> Odds[Any]:
    """The odds of one field of a rule's result."""
    return Odds(_Search(rules).weigh(rule, (), attrgetter(field)))


@lru_cache(maxsize=512)
def known_odds(rules: Any, rule: Callable[..., T], *args: Hashable) -> Odds[T]:
    """`exact`, for what is asked again and again, such as the odds beside each target."""
    return exact(rules, rule, *args)


def chance(odds: Odds[T], event: Callable[[T], object]) -> Fraction:
    return Fraction(sum(ways for result, ways in odds.ways.items() if event(result)), odds.total)


class _HandedOver(Exception):
    """Holds the rule that takes over, and its arguments."""


class _Search:
    """What one query has worked out so far."""

    def __init__(self, rules: object) -> None:
        self.rules = rules
        self.known: dict[Hashable, Weights[Any]] = {}
        self.paths = 0

    def weigh(self, rule: Callable[..., Any], args: tuple[object, ...], pick: Pick = None) -> Weights[Any]:
        try:
            by_total = _Path(self).walk(rule, args, pick)
        except _HandedOver as handed:
            return self.weigh(handed.args[0], handed.args[1:], pick)
        common = lcm(*by_total)
        merged: dict[Any, int] = defaultdict(int)
        for total, results in by_total.items():
            for result, ways in results.items():
                merged[result] += ways * (common // total)
        return Weights(dict(merged), common)


class _Fork(NamedTuple):
    """A roll on the current path."""

    untried: Iterator[tuple[Any, int]]
    ways_before: int
    total: int


class _Path(Play[Any]):
    """Answers with the readings taken so far, and opens a new fork past their end."""

    def __init__(self, search: _Search) -> None:
        self.search, self.rules = search, search.rules
        self.forks: list[_Fork] = []
        self.readings: list[Any] = []
        self.ahead: Iterator[Any] = iter(())
        self.ways = self.total = 1

    def walk(self, rule: Callable[..., Any], args: tuple[object, ...], pick: Pick) -> dict[int, dict[Any, int]]:
        """The ways to each result, grouped by the number of cases that they are out of."""
        forks, readings = self.forks, self.readings
        by_total: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))
        result = rule(self, *args)
        by_total[self.total][pick(result) if pick else result] += self.ways
        while forks:
            untried, ways_before, self.total = last = forks[-1]
            for readings[-1], ways in untried:
                self.ways, self.ahead = ways_before * ways, iter(readings)
                result = rule(self, *args)
                by_total[self.total][pick(result) if pick else result] += self.ways
                if forks[-1] is not last:
                    break
            else:
                del forks[-1], readings[-1]
        return by_total

    def roll(self, label: str, dice: Roll[T]) -> T:
        reading: T
        for reading in self.ahead:
            return reading
        return self._fork(dice, dice.weights)

    def run(self, rule: Callable[[Play[Any], *Args], T], *args: *Args) -> T:
        result: T
        for result in self.ahead:
            return result
        weigh: Callable[[], Weights[T]] = partial(self.search.weigh, rule, args)
        return self._fork((rule, args), weigh)

    def hand_over(self, rule: Callable[[Play[Any], *Args], T], *args: *Args) -> T:
        if self.forks:
            return self.run(rule, *args)
        raise _HandedOver(rule, *args)

    def _fork(self, key: Hashable, weigh: Callable[[], Weights[T]]) -> T:
        search = self.search
        if key not in search.known:
            ways, total = weigh()
            search.known[key] = Weights({reading: count for reading, count in ways.items() if count}, total)
        ways, total = search.known[key]
        search.paths += len(ways)
        if search.paths > PATH_BUDGET:
            raise InputError(
                f"Too large for exact odds: more than {PATH_BUDGET:,} ways to play it. Simulate it instead."
            )
        untried = iter(ways.items())
        reading: T
        reading, count = next(untried)
        self.forks.append(_Fork(untried, self.ways, self.total * total))
        self.readings.append(reading)
        self.ways, self.total = self.ways * count, self.total * total
        return reading
