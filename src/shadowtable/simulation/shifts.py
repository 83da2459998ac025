"""What a change of the house rules does to the odds."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.seats import GM
from shadowtable.engine.rules.odds import exact
from shadowtable.engine.system.examples import examples, word
from shadowtable.errors import InputError
from shadowtable.rulesets import named_rules
from shadowtable.simulation.matchups import ATTACK, attack_odds, marginal, ways_to_attack

MOST_SHOWN = 5
MOST_ATTACKERS = 8

Odds = Mapping[Any, Fraction]


class Shift(NamedTuple):
    title: str
    case: str
    result: str
    before: str
    after: str


def shifts(system: str, before: Any, after: Any) -> list[Shift]:
    """Those of the party's usual attacks and the named rules' examples that differ between two worlds."""
    attacks, cases = (
        list(_changed(before.settings, odds_in(system, before), odds_in(system, after)))
        for odds_in in (_attacks, lambda system, world: _cases(system, world.settings))
    )
    return [*attacks[: max(2, MOST_SHOWN - len(cases))], *cases][:MOST_SHOWN]


def _changed(
    settings: Settings, before: Mapping[tuple[str, str], Odds], after: Mapping[tuple[str, str], Odds]
) -> Iterator[Shift]:
    for key, odds in before.items():
        if key in after and (moved := next(_moves(settings, odds, after[key]), None)):
            yield Shift(*key, *moved)


def _moves(settings: Settings, before: Odds, after: Odds) -> Iterator[tuple[str, str, str]]:
    """Each result that reads otherwise: an amount by its average, and then the others by a chance."""
    sample = next(iter(before))._asdict()
    for name in sorted(sample, key=lambda name: type(sample[name]) is not int):
        then, now = marginal(before, name), marginal(after, name)
        label = word(settings, name)
        if type(sample[name]) is int:
            means = (sum(value * share for value, share in each.items()) for each in (then, now))
            first, second = (f"{float(each):.2f}".rstrip("0").rstrip(".").replace("-", "−") for each in means)
            label += ", on average" * (len(then) + len(now) > 2)
        else:
            value = max(then | now, key=lambda each: (abs(then.get(each, 0) - now.get(each, 0)), each))
            first, second = (f"{float(each.get(value, 0)):.1%}" for each in (then, now))
            label += "" if value is True else f": {word(settings, value).lower()}"
        if first != second:
            yield label, first, second


@lru_cache(maxsize=32)
def _cases(system: str, settings: Settings) -> dict[tuple[str, str], Odds]:
    found: dict[tuple[str, str], Odds] = {}
    for example in examples(settings, named_rules(system)).values():
        for variation in ({}, *example.also):
            inputs = {**example.inputs, **variation}
            case = " · ".join(
                f"{word(settings, name).partition(',')[0]} {word(settings, value).lower()}".removesuffix(" yes")
                for name, value in inputs.items()
                if name not in example.follows
            )
            with suppress(InputError):  # House rules may have taken away a row that it names.
                found[example.title, case] = exact(
                    settings, partial(example.rule.rule, **example.rule.check(inputs))
                )
    return found


def _attacks(system: str, world: Any) -> dict[tuple[str, str], Odds]:
    """Each one's weapon and first spell, on the target that the form would open on."""
    found: dict[tuple[str, str], Odds] = {}
    for each in islice((each for each in world.characters.values() if each.playable), MOST_ATTACKERS):
        for way, button in islice(ways_to_attack(system, world, each).items(), 2):
            ask = Form(GM, {"attacker": each.id, "with": way}, showing=True)
            with suppress(InputError):
                odds = attack_odds(ask, system, world)
                chosen = {field.name: field.options.get(field.value, "") for field in ask.fields}
                means = chosen.get("weapon", "") if way == ATTACK else button.label
                target = chosen.get("target") or chosen.get("targets")
                found[f"{each.name}’s attack", f"{means} at {target}" if target else means] = odds
    return found
