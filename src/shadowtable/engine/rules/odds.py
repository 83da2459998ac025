"""Exact odds: a rule is run once for every way that its rolls can be read."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import lcm
from operator import attrgetter
from typing import Any

from shadowtable.dice.roll import Roll, Weights
from shadowtable.engine.rules.play import Args, Play, R, Reading, T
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

    def in_order(self: "Odds[Any]") -> dict[T, Fraction]:
        return {result: Fraction(ways, self.total) for result, ways in sorted(self.ways.items())}


def exact(settings: R, rule: Callable[[Play[R], *Args], T], *args: *Args) -> Odds[T]:
    """Decisions take their default."""
    return Odds(_Search(settings).weigh(rule, args))


def exact_of(settings: R, rule: Callable[[Play[R]], object], field: str) -> Odds[Any]:
    """The odds of one field of a rule's result."""
    return Odds(_Search(settings).weigh(rule, (), attrgetter(field)))


@lru_cache(maxsize=512)
def known_odds(settings: Any, rule: Callable[..., T], *args: Hashable) -> Odds[T]:
    """`exact`, for what is asked again and again, such as the odds beside each target."""
    return exact(settings, rule, *args)


def chance(odds: Odds[T], event: Callable[[T], object]) -> Fraction:
    return Fraction(sum(ways for result, ways in odds.ways.items() if event(result)), odds.total)


class _HandedOver(Exception):
    """Holds the rule that takes over, and its arguments."""


class _Search:
    """What one query has worked out so far."""

    def __init__(self, settings: object) -> None:
        self.settings = settings
        self.known: dict[Hashable, Weights[Any]] = {}
        self.paths = 0

    def weigh(self, rule: Callable[..., Any], args: tuple[object, ...], pick: Pick = None) -> Weights[Any]:
        try:
            by_total = _Path(self).walk(rule, args, pick)
        except _HandedOver as handed:
            return self.weigh(handed.args[0], handed.args[1:], pick)
        if len(by_total) == 1:
            ((total, results),) = by_total.items()
            return Weights(dict(results), total)
        common = lcm(*by_total)
        merged: dict[Any, int] = defaultdict(int)
        for total, results in by_total.items():
            scale = common // total
            for result, ways in results.items():
                merged[result] += ways * scale
        return Weights(dict(merged), common)


_Fork = tuple[Iterator[tuple[Any, int]], int, int]
"""A roll on the current path: its untried readings, and the ways to get there out of how many."""
_LANDING: Any = object()
"""Stands in for the result of a rule that has come to its last roll."""


class _Path(Play[Any]):
    """Answers with the readings taken so far, and opens a new fork past their end."""

    def __init__(self, search: _Search) -> None:
        self.search, self.settings = search, search.settings
        self.forks: list[_Fork] = []
        self.readings: list[Any] = []
        self.ahead: Iterator[Any] = iter(())
        self.ways = self.total = 1
        self.landing: tuple[Weights[Any], Callable[[Any], Any]] | None = None

    def walk(self, rule: Callable[..., Any], args: tuple[object, ...], pick: Pick) -> dict[int, dict[Any, int]]:
        """The ways to each result, grouped by the number of cases that they are out of."""
        forks, readings = self.forks, self.readings
        by_total: dict[int, dict[Any, int]] = defaultdict(lambda: defaultdict(int))

        def play() -> None:
            result, before = rule(self, *args), self.ways
            if self.landing is None:
                by_total[self.total][pick(result) if pick else result] += before
                return
            assert result is _LANDING, "A rule returns its last roll as it is."
            ((ways, total), landed), self.landing = self.landing, None
            results, found = map(landed, ways), by_total[self.total * total]
            for each, count in zip(map(pick, results) if pick else results, ways.values(), strict=True):
                found[each] += before * count

        play()
        while forks:
            untried, ways_before, self.total = last = forks[-1]
            for readings[-1], ways in untried:
                self.ways, self.ahead = ways_before * ways, iter(readings)
                play()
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

    def last(self, label: str, dice: Roll[Reading], landed: Callable[[Reading], T]) -> T:
        self.landing = self._weights(dice, dice.weights), landed
        result: T = _LANDING
        return result

    def hand_over(self, rule: Callable[[Play[Any], *Args], T], *args: *Args) -> T:
        if self.forks:
            return self.run(rule, *args)
        raise _HandedOver(rule, *args)

    def _weights(self, key: Hashable, weigh: Callable[[], Weights[T]]) -> Weights[T]:
        search = self.search
        if (known := search.known.get(key)) is None:
            ways, total = weigh()
            possible = ways if all(ways.values()) else {each: count for each, count in ways.items() if count}
            known = search.known[key] = Weights(possible, total)
        search.paths += len(known.ways)
        if search.paths > PATH_BUDGET:
            raise InputError(
                f"Too large for exact odds: more than {PATH_BUDGET:,} ways to play it. Simulate it instead."
            )
        return known

    def _fork(self, key: Hashable, weigh: Callable[[], Weights[T]]) -> T:
        ways, total = self._weights(key, weigh)
        untried = iter(ways.items())
        reading: T
        reading, count = next(untried)
        self.forks.append((untried, self.ways, self.total * total))
        self.readings.append(reading)
        self.ways, self.total = self.ways * count, self.total * total
        return reading
