"""Shadowtable's public API: `resolve`, `odds` and `InputError`. Every other name is private."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from shadowtable.engine.rules.named import Played
from shadowtable.errors import InputError
from shadowtable.rulesets import named_rule

__all__ = ["InputError", "odds", "resolve"]


def resolve(
    rule: str,
    inputs: Mapping[str, object] | None = None,
    *,
    dice: Sequence[Sequence[int]] | None = None,
    seed: int | None = None,
) -> Played:
    """Play a rule once; `.result` maps the names of its results to their values.

    `dice` holds one list of faces for each roll, in the order that the rule makes them. Without it the
    dice are random, and `seed` repeats them.
    """
    result, _rolls = named_rule(rule).play({} if inputs is None else inputs, dice, seed)
    return Played(result)


def odds(rule: str, inputs: Mapping[str, object] | None = None, *, of: str) -> Mapping[Any, Fraction]:
    """The exact chance of each value of the result named `of`.

    The time grows with the product of the pools that a rule compares.
    """
    return named_rule(rule).odds({} if inputs is None else inputs, of)
