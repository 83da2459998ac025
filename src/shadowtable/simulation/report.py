"""What many fights come to. A tally is only counts, so it stays small and its parts add up in any order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from math import sqrt
from typing import Any, NamedTuple

from shadowtable.engine.actions.action import By
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Ending, Skirmish

Z = 1.96
"""Intervals are for 95% confidence."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


@dataclass
class Tally:
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[str] = field(default_factory=Counter)
    dead: Counter[str] = field(default_factory=Counter)
    damage: Counter[tuple[str, int]] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)
    falls: Counter[tuple[int, int, bool]] = field(default_factory=Counter)  # By a map's square, and if a foe's.

    @property
    def fights(self) -> int:
        return self.endings.total()

    def play(self, skirmish: Skirmish) -> None:
        self.endings[skirmish.play()] += 1
        self.rounds[skirmish.rounds] += 1
        self.actions.update(skirmish.actions_taken)
        self.damage.update(skirmish.damage.items())
        self.down.update(fallen := skirmish.fallen)
        for key in skirmish.falls.keys() & fallen:
            (x, y), square = skirmish.falls[key], skirmish.world.layout.square
            self.falls[int(x / square), int(y / square), key in skirmish.sides[True]] += 1
        end, glance = skirmish.world, skirmish.ruleset.glance
        self.dead.update(
            key for key in fallen if key in end.characters and glance(end, end.characters[key]).dead
        )

    def add(self, other: "Tally") -> None:
        for counts in fields(self):
            getattr(self, counts.name).update(getattr(other, counts.name))

    def rate(self, count: int) -> Estimate:
        """With Wilson's interval, which stays honest near 0 and 1."""
        fights, share = self.fights, count / self.fights
        centre, reach = (
            share + Z**2 / (2 * fights),
            Z * sqrt(share * (1 - share) / fights + Z**2 / (4 * fights**2)),
        )
        low, high = ((centre + side * reach) / (1 + Z**2 / fights) for side in (-1, 1))
        return Estimate(share, max(0, min(share, low)), min(1, max(share, high)))


class Fate(NamedTuple):
    name: str
    npc: bool
    down: Estimate
    dead: Estimate
    damage: Estimate
    foe: bool


class Fall(NamedTuple):
    """A square of the map on which some of one side go down."""

    x: float  # Of its middle, in metres.
    y: float
    foe: bool
    per_fight: float


@dataclass(frozen=True)
class Report:
    fights: int
    endings: Mapping[Ending, Estimate]
    rounds: Estimate
    lengths: Mapping[int, float]  # The share of fights that took this many rounds.
    fates: list[Fate]
    tactics: Mapping[str, str]
    unused: list[str]
    falls: list[Fall]  # The deadliest first.


def report(scenario: Scenario[Any], tally: Tally) -> Report:
    fighters = [*scenario.fighters(foes=False), *scenario.fighters(foes=True)]
    abilities = (
        action
        for action in ruleset(scenario.system).actions.values()
        if action.by is By.PLAYER and action.group
    )
    at_hand = (action for action in abilities if any(action.open_to(scenario.world, each) for each in fighters))

    def fate(who: Any) -> Fate:
        damage = Counter({taken: count for (key, taken), count in tally.damage.items() if key == who.id})
        return Fate(
            who.name,
            who.npc,
            tally.rate(tally.down[who.id]),
            tally.rate(tally.dead[who.id]),
            _mean(damage),
            who.side is Stance.FOE,
        )

    return Report(
        tally.fights,
        {ending: tally.rate(tally.endings[ending]) for ending in Ending},
        _mean(tally.rounds),
        {rounds: tally.rounds[rounds] / tally.fights for rounds in range(1, max(tally.rounds) + 1)},
        list(map(fate, fighters)),
        {"The party": str(scenario.party), "The opposition": str(scenario.foes)},
        sorted({action.label for action in at_hand if not tally.actions[action.key]}),
        _falls(scenario, tally),
    )


def _falls(scenario: Scenario[Any], tally: Tally) -> list[Fall]:
    square = scenario.world.layout.square if tally.falls else 0
    return [
        Fall((column + 0.5) * square, (row + 0.5) * square, foe, count / tally.fights)
        for (column, row, foe), count in sorted(tally.falls.items(), key=lambda each: (-each[1], each[0]))
    ]


def _mean(counts: Counter[int]) -> Estimate:
    total = counts.total()
    mean = sum(value * count for value, count in counts.items()) / total
    variance = (
        (sum(value**2 * count for value, count in counts.items()) / total - mean**2) * total / max(1, total - 1)
    )
    reach = Z * sqrt(max(0, variance) / total)
    return Estimate(mean, max(0, mean - reach), mean + reach)
