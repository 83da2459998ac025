"""Cyberware that nobody services."""

from shadowtable.rulesets.sr2.core import rules as core
from shadowtable.rulesets.sr2.core.dice import against
from shadowtable.rulesets.sr2.core.rules import Outcome
from shadowtable.rulesets.sr2.settings import Play, Settings

UPKEEP_TARGET = 2


def monthly_upkeep(settings: Settings, price: int) -> int:
    return -(-price * settings.upkeep_per_thousand // 1000)


def neglect(play: Play, dice: int, months: int) -> Outcome:
    return core.outcome_of(play.roll("upkeep", against(dice, UPKEEP_TARGET + months)))
