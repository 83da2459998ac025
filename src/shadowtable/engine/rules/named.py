"""Rules with fixed names, inputs and results, for scripts and the command line."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, partial
from random import Random
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from shadowtable.dice.roll import MAX_DICE
from shadowtable.engine.rules.odds import exact_of
from shadowtable.engine.rules.play import Scripted, Throwing, Thrown
from shadowtable.errors import InputError, unknown

Dice = Annotated[int, range(MAX_DICE + 1)]
Count = Annotated[int, range(1001)]
Offset = Annotated[int, range(-100, 101)]

MAX_TEXT = 200
MAX_LIST = 200
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Played:
    result: Mapping[str, Any]


@dataclass(frozen=True)
class Input:
    """A keyword: a ranged int, bool, `StrEnum`, decimal (`Fraction`), str or `tuple[str, ...]`."""

    name: str
    kind: Any
    default: object

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty

    @cached_property
    def span(self) -> range | None:
        """Of a ranged int."""
        return get_args(self.kind)[1] if get_origin(self.kind) is Annotated else None

    def from_text(self, text: str) -> object:
        if self.kind is bool:
            return _TRUTHS.get(text.lower(), text)
        if self.span and re.fullmatch(r"[+-]?[0-9]{1,18}", text):
            return int(text)
        if get_origin(self.kind) is tuple:
            return [word.strip() for word in text.split(",") if word.strip()]
        return text

    def check(self, value: object) -> object:
        if span := self.span:
            if type(value) is int and value in span:
                return value
            wanted = f"a whole number from {span[0]} to {span[-1]}"
        elif self.kind is bool:
            if type(value) is bool:
                return value
            wanted = "true or false"
        elif self.kind is str:
            if _is_text(value):
                return value
            wanted = f"a text of up to {MAX_TEXT} characters"
        elif get_origin(self.kind) is tuple:
            if isinstance(value, list | tuple) and len(value) <= MAX_LIST and all(map(_is_text, value)):
                return tuple(value)
            wanted = f"a list of up to {MAX_LIST} texts"
        elif self.kind is Fraction:
            if re.fullmatch(r"[0-9]{1,6}(\.[0-9]{1,6})?", str(value)):
                return Fraction(str(value))
            wanted = "a decimal number such as 1.5"
        else:
            assert issubclass(self.kind, StrEnum)
            if isinstance(value, str) and value.lower() in list(self.kind):
                return self.kind(value.lower())
            wanted = f"one of {', '.join(self.kind)}"
        raise InputError(f"{self.name} must be {wanted}, not {value!r:.40}.")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MAX_TEXT


@dataclass(frozen=True)
class NamedRule:
    """`rule` takes a `Play` and keyword inputs, and returns a named tuple of results."""

    name: str
    rule: Callable[..., Any]
    settings: object

    @property
    def about(self) -> str:
        return inspect.getdoc(self.rule) or ""

    @cached_property
    def inputs(self) -> dict[str, Input]:
        kinds = get_type_hints(self.rule, include_extras=True)
        _play, *keywords = inspect.signature(self.rule).parameters.values()
        return {each.name: Input(each.name, kinds[each.name], each.default) for each in keywords}

    @cached_property
    def results(self) -> tuple[str, ...]:
        return tuple(get_type_hints(self.rule)["return"]._fields)

    def input(self, name: str) -> Input:
        if name not in self.inputs:
            raise unknown(f"{self.name} input", name, self.inputs)
        return self.inputs[name]

    def check(self, given: Mapping[str, object]) -> dict[str, object]:
        if not isinstance(given, Mapping):
            raise InputError("Give the inputs as a mapping of names to values.")
        checked = {name: self.input(name).check(value) for name, value in given.items()}
        if missing := [each.name for each in self.inputs.values() if each.name not in given and each.required]:
            raise InputError(f"{self.name} needs {' and '.join(missing)}.")
        return checked

    def play(
        self, given: Mapping[str, object], dice: Sequence[Sequence[int]] | None, seed: int | None
    ) -> tuple[dict[str, Any], list[Thrown]]:
        if seed is not None and type(seed) is not int:
            raise InputError(f"The seed must be a whole number, not {seed!r:.40}.")
        play = Throwing(self.settings, Random(seed)) if dice is None else Scripted(self.settings, dice)
        result = self.rule(play, **self.check(given))
        play.finish()
        return result._asdict(), play.thrown

    def odds(self, given: Mapping[str, object], of: str) -> dict[Any, Fraction]:
        inputs = self.check(given)
        if of not in self.results:
            raise unknown(f"{self.name} result", of, self.results)
        return exact_of(self.settings, partial(self.rule, **inputs), of).in_order()
