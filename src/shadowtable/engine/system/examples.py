"""The named rules by example: inputs that make sense, their words, and the primer's worked roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

from shadowtable.dice.roll import AtLeast, Die, Faces, Roll
from shadowtable.engine.content import guide
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.rules.named import NamedRule
from shadowtable.engine.rules.play import Throwing

MIDDLING = (5, 2, 3)


@dataclass(frozen=True)
class Example:
    rule: NamedRule  # Under the campaign's settings.
    title: str
    of: str  # The result that people ask about.
    inputs: Mapping[str, object]
    follows: tuple[str, ...]  # The inputs that begin at the campaign's constant of that name.
    also: tuple[Mapping[str, object], ...]  # Variations, which bring other constants into play.


class Step(NamedTuple):
    title: str
    dice: tuple[Die, ...]
    scored: int
    unit: str
    note: str


class Worked(NamedTuple):
    title: str
    story: str
    steps: list[Step]
    verdict: str


def examples(settings: Settings, rules: Mapping[str, NamedRule]) -> dict[str, Example]:
    """One for each named rule, in the order of the guide."""
    stated = guide.read(settings.folder, "odds").get("rules", {})
    short = {name.partition(".")[2]: rule for name, rule in rules.items()}
    found = {}
    for name in dict.fromkeys([*stated, *short]):
        rule, example = replace(short[name], settings=settings), stated.get(name, {})
        found[rule.name] = Example(
            rule,
            example.get("title", word(settings, name)),
            example.get("of", rule.results[:2][-1]),
            _inputs(settings, example),
            tuple(example.get("follows", ())),
            tuple(example.get("also", ())),
        )
    return found


def word(settings: Settings, value: object) -> str:
    """The name of an input or a result, or one of their values, as a player would say it."""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple | list):
        return ", ".join(word(settings, each) for each in value) or "None"
    if isinstance(value, str):
        words: Mapping[str, str] = guide.read(settings.folder, "odds").get("words", {})
        return words.get(value) or guide.capitalized(value.replace("_", " "))
    return f"{int(value)}+" if isinstance(value, AtLeast) else str(value).replace("-", "−")


def worked(settings: Settings, rules: Mapping[str, NamedRule]) -> Worked:
    """The primer's roll, played by the rule itself."""
    stated = guide.read(settings.folder, "primer")["worked"]
    rule, rolls = rules[stated["rule"]], stated["rolls"]
    play = _Laid(settings, {label: roll["faces"] for label, roll in rolls.items()})
    result = rule.rule(play, **rule.check(_inputs(settings, stated)))
    steps = [
        Step(
            rolls.get(label, {}).get("title", word(settings, label)),
            dice.drawn(faces),
            dice.count(faces),
            dice.unit,
            guide.filled(settings, rolls.get(label, {}).get("note", "")),
        )
        for label, dice, faces in play.thrown
    ]
    results = {name: word(settings, value) for name, value in result._asdict().items()}
    return Worked(stated["title"], stated["story"], steps, stated["verdict"].format_map(results))


def _inputs(settings: Settings, example: Mapping[str, Any]) -> dict[str, object]:
    return {
        **example.get("inputs", {}),
        **{name: getattr(settings, name) for name in example.get("follows", ())},
    }


class _Laid(Throwing[Settings]):
    """Lays the dice out instead of throwing them. House rules may change how many there are."""

    def __init__(self, settings: Settings, laid: Mapping[str, list[int]]) -> None:
        super().__init__(settings, Random())
        self.laid = laid

    def faces(self, label: str, dice: Roll[Any]) -> Faces:
        return tuple(islice(cycle(self.laid.get(label, MIDDLING)), len(dice.sides)))
