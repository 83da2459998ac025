"""This chapter's rules that scripts call by name."""

from typing import NamedTuple

from shadowtable.engine.rules.named import Count
from shadowtable.rulesets.x07.rigging import rules
from shadowtable.rulesets.x07.settings import Play


class Charged(NamedTuple):
    damage: int


def charge(play: Play, *, damage: Count, kilograms: Count) -> Charged:
    """The damage of a charge, from that of 1 kg: doubled at 3 kg, tripled at 6, and so on."""
    return Charged(rules.charge_damage(damage, kilograms))


ADAPTERS = (charge,)
