"""Exact odds to look at: one distribution, two side by side, or one input swept over a range."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from shadowtable.engine.actions.forms import Control, Field, Form
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.rules.named import Input
from shadowtable.engine.system.examples import examples, word
from shadowtable.errors import InputError
from shadowtable.rulesets import named_rules
from shadowtable.simulation.matchups import attack_odds, marginal

MAX_SWEEP = 31
MAX_GAPS = 100
SUGGESTED = 6
MODES = {"one": "Just this", "compare": "Beside another"}
FROM_SHEETS = {"sheets": "An attack, from the sheets", "spells": "A spell, from the sheets"}
THIS, OTHER = "a_", "b_"  # What the names of each side's fields begin with.


@dataclass(frozen=True)
class Series:
    label: str
    odds: Mapping[Any, Fraction]

    @property
    def counts(self) -> bool:
        return all(isinstance(value, int) and not isinstance(value, bool) for value in self.odds)

    @property
    def mean(self) -> Fraction:
        return sum((value * chance for value, chance in self.odds.items()), Fraction(0))

    def at_least(self, least: int) -> Fraction:
        return sum((chance for value, chance in self.odds.items() if value >= least), Fraction(0))


class Difference(NamedTuple):
    label: str
    this: str
    other: str


@dataclass(frozen=True)
class Comparison:
    about: str
    of: str
    series: list[Series]
    swept: str = ""
    glitch: Fraction | None = None
    differences: list[Difference] | None = None  # Between two that stand side by side.

    @property
    def values(self) -> list[Any]:
        found = sorted({value for each in self.series for value in each.odds})
        # A count that cannot come up still takes its place on the axis.
        gaps = range(found[0], found[-1]) if self.counts and found[-1] - found[0] <= MAX_GAPS else ()
        return sorted({*found, *gaps})

    @property
    def counts(self) -> bool:
        return all(each.counts for each in self.series)

    @property
    def columns(self) -> list[tuple[str, list[Fraction]]]:
        return [
            (each.label, [each.odds.get(value, Fraction(0)) for value in self.values]) for each in self.series
        ]

    def chances_of(self, value: object) -> list[Fraction]:
        return [each.odds.get(value, Fraction(0)) for each in self.series]


def compare(ask: Form, system: str, world: Any) -> Comparison:
    """The odds under this campaign's own settings. `world` is as the seat knows it."""
    rules = world.settings
    named, label = examples(rules, named_rules(system)), partial(word, rules)
    chosen = ask.one("rule", "Rule", {name: each.title for name, each in named.items()} | FROM_SHEETS)
    if chosen in FROM_SHEETS:
        return _compare_attacks(ask, system, world, magical=chosen == "spells")
    example = named[chosen]
    rule = example.rule
    inputs = {
        name: _ask_input(ask, rules, each, THIS + name, example.inputs.get(name, each.default))
        for name, each in rule.inputs.items()
    }
    of = ask.one("of", "Odds of", {name: label(name) for name in rule.results}, example.of)
    numbers = {name: label(name) for name, each in rule.inputs.items() if get_origin(each.kind) is Annotated}
    modes = MODES | ({"sweep": "Sweep an input"} if numbers else {})
    mode = ask.one("mode", "Show", modes)
    if mode == "sweep":
        swept = ask.one("swept", "Input", numbers)
        allowed: range = get_args(rule.inputs[swept].kind)[1]
        least, most = max(0, allowed[0]), min(15, allowed[-1])
        span = range(
            ask.number("from", "From", -100, 1000, least), ask.number("to", "To", -100, 1000, most) + 1
        )
        if not 0 < len(span) <= MAX_SWEEP:
            raise InputError(f"A sweep goes upwards, over at most {MAX_SWEEP} values.")
        return Comparison(
            example.title,
            of,
            [Series(str(value), rule.odds(inputs | {swept: value}, of)) for value in span],
            numbers[swept],
        )
    if mode == "compare":
        with ask.folded("The other"):
            others = {
                name: _ask_input(ask, rules, each, OTHER + name, inputs[name])
                for name, each in rule.inputs.items()
            }
            setting = _ask_setting(ask, rules)
        other = replace(rule, settings=rules.of({**rules.house_rules, **setting}))
        series = [Series("This", rule.odds(inputs, of)), Series("The other", other.odds(others, of))]
        return Comparison(example.title, of, series, differences=_differences(ask, rules, setting))
    glitch = 1 - rule.odds(inputs, "glitch").get("none", Fraction(0)) if "glitch" in rule.results else None
    return Comparison(example.title, of, [Series("Chance", rule.odds(inputs, of))], glitch=glitch)


def _compare_attacks(ask: Form, system: str, world: Any, *, magical: bool) -> Comparison:
    label = partial(word, world.settings)
    with ask.inner(THIS, {}) as this:
        attacks = [("This", attack_odds(this, system, world, magical=magical))]
    results = next(iter(attacks[0][1]))._fields
    of = ask.one("of", "Odds of", {name: label(name) for name in results}, results[:2][-1])
    differences = None
    if ask.one("mode", "Show", MODES) == "compare":
        with ask.folded("The other"), ask.inner(OTHER, this.values) as other:
            setting = _ask_setting(other, world.settings)
            changed = replace(world, house_rules={**world.house_rules, **setting})
            attacks.append(("The other", attack_odds(other, system, changed)))
        if of not in next(iter(attacks[1][1]))._fields:
            raise InputError(f"The other attack has no odds of {label(of).lower()}. Choose another result.")
        differences = _differences(ask, world.settings, setting)
    series = [Series(side, marginal(odds, of)) for side, odds in attacks]
    return Comparison("With pools, wounds and armor as they stand", of, series, differences=differences)


def _differences(ask: Form, rules: Settings, setting: Mapping[str, Setting]) -> list[Difference]:
    """Every field in which the two sides part. One that only a single side has counts if it is set."""
    this, other = (
        {each.name.removeprefix(side): each for each in ask.fields if each.name.startswith(side) and each.label}
        for side in (THIS, OTHER)
    )
    found = [
        Difference(each.label, _shown(this.get(name)), _shown(other.get(name)))
        for name, each in (other | this).items()
        if name not in ("setting", *setting)
    ]
    for name, value in setting.items():
        constant = rules.constants()[name]
        found.append(
            Difference(constant.label, constant.describe(getattr(rules, name)), constant.describe(value))
        )
    return [each for each in found if each.this != each.other]


def _shown(field: Field | None) -> str:
    if field is None:
        return "none"
    if field.kind in (Control.ONE, Control.MANY):
        return ", ".join(field.options[key] for key in field.value.split(",") if key in field.options) or "none"
    if field.kind is Control.SWITCH:
        return "yes" if field.value else "no"
    return field.value or "none"


def _ask_input(ask: Form, rules: Settings, wanted: Input, name: str, default: Any) -> object:
    label, kind, given = (
        word(rules, wanted.name),
        wanted.kind,
        not (wanted.required and default is wanted.default),
    )
    if get_origin(kind) is Annotated:
        span: range = get_args(kind)[1]
        return ask.number(
            name, label, span[0], span[-1], default if given else min(span[-1], max(span[0], SUGGESTED))
        )
    if kind is bool:
        return ask.switch(name, label, given and default)
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return ask.one(name, label, {each.value: word(rules, each.value) for each in kind}, str(default))
    text = ", ".join(default) if isinstance(default, list | tuple) else str(default) if given else ""
    return wanted.from_text(ask.text(name, label, text))


def _ask_setting(ask: Form, rules: Settings) -> dict[str, Setting]:
    constants = rules.constants()
    name = ask.one(
        "setting", "With another setting", {"": "None"} | {name: each.label for name, each in constants.items()}
    )
    return {name: ask.setting(constants[name], getattr(rules, name))} if name else {}
