"""The rules that a build breaks. A fault is its words, and one that has an amount is an `Excess`."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Self


class Excess(str):
    """The words of a fault that can be greater or smaller: `by` how much it breaks which `rule`."""

    rule: str  # It is stored with a waiver.
    by: Decimal

    def __new__(cls, words: str, rule: str, by: int | Decimal) -> Self:
        excess = super().__new__(cls, words)
        excess.rule, excess.by = rule, Decimal(by)
        return excess


def each_once(faults: Iterable[str]) -> list[str]:
    """In the order of their words. Of those that read alike, the greatest stays."""
    return sorted({str(each): each for each in sorted(faults, key=_amount)}.values())


def amounts(faults: Iterable[str]) -> dict[str, Decimal]:
    """By rule, the furthest that they break it."""
    return {each.rule: each.by for each in sorted(faults, key=_amount) if isinstance(each, Excess)}


def _amount(fault: str) -> Decimal:
    return fault.by if isinstance(fault, Excess) else Decimal(0)


def beyond(faults: Iterable[str], allowed: Sequence[str], up_to: Mapping[str, Decimal]) -> list[str]:
    """Those that go further than `up_to` says, or where it is silent, are not among the `allowed`."""
    return [
        each
        for each in faults
        if (
            each.by > up_to[each.rule]
            if isinstance(each, Excess) and each.rule in up_to
            else each not in allowed
        )
    ]


def worsened(before: Iterable[str], after: Iterable[str]) -> list[str]:
    """The faults that a change brings, or makes greater."""
    had = list(before)
    return beyond(after, had, amounts(had))
