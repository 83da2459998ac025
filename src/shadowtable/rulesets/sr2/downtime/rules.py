"""Cyberware that nobody services."""

from decimal import Decimal
from math import ceil

from shadowtable.rulesets.sr2.core import rules as core
from shadowtable.rulesets.sr2.core.dice import against
from shadowtable.rulesets.sr2.core.rules import Outcome
from shadowtable.rulesets.sr2.health.rules import Code
from shadowtable.rulesets.sr2.settings import Play, Settings

UPKEEP_TARGET = 2
BACKLASH = Code(4, 2)


def monthly_upkeep(settings: Settings, price: int) -> int:
    return -(-price * settings.upkeep_per_thousand // 1000)


def neglect(play: Play, dice: int, months: int) -> Outcome:
    return core.outcome_of(play.roll("upkeep", against(dice, UPKEEP_TARGET + months)))


def backlash(essence: Decimal) -> Code:
    """What a piece does to its owner as it fails catastrophically."""
    return BACKLASH._replace(power=BACKLASH.power + ceil(essence))
