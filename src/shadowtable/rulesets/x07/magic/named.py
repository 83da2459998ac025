"""This chapter's rules that scripts call by name."""

from fractions import Fraction
from typing import Annotated

from shadowtable.engine.rules.named import Count, Offset
from shadowtable.rulesets.x07.magic import rules
from shadowtable.rulesets.x07.magic.rules import Drain
from shadowtable.rulesets.x07.settings import Play

Positive = Annotated[int, range(1, 1001)]


def drain(
    play: Play,
    *,
    force: Positive,
    modifier: Offset = 0,
    targets: Positive = 1,
    spent: Count = 0,
    essence_lost: Fraction = Fraction(0),
) -> Drain:
    """A spell's drain, after the hits that are spent on it. What is above Essence is physical."""
    essence = rules.whole_essence(play.settings, essence_lost)
    return rules.drain(play.settings, rules.base_drain(force, modifier, targets), spent, essence)


ADAPTERS = (drain,)
