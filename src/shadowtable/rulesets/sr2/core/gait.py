"""How magic changes the way that someone gets about."""

from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.magic.state import spells_on
from shadowtable.rulesets.sr2.magic.tables import Does
from shadowtable.rulesets.sr2.state import Character
from shadowtable.rulesets.sr2.stats import Stats

ASTRAL_PACE = 4  # Metres in a phase, for each point of Intelligence.
ARMS_LENGTH = 2
FASTER, SLOWER = "multiplied", "divided"


def metres(own: Stats, who: Character, on_foot: int) -> int:
    """In a phase."""
    if planes.is_astral(who):
        return ASTRAL_PACE * own.values["intelligence"]
    if height(who):
        return max(int(each.details["amount"]) for each in spells_on(who, Does.LEVITATE))
    for each in spells_on(who, Does.PACE):
        times = int(each.details["amount"])
        on_foot = on_foot * times if each.details["choice"] == FASTER else max(1, on_foot // times)
    return on_foot


def height(who: Character) -> int:
    return max((int(each.details.get("height", 0)) for each in spells_on(who, Does.LEVITATE)), default=0)


def is_afoot(who: Character) -> bool:
    """Only then can a run tire them."""
    return not (who.build.spirit or height(who))


def out_of_reach(one: Character, other: Character, reach: int) -> bool:
    """Whether one floats too far above the other for a blow."""
    return abs(height(one) - height(other)) > ARMS_LENGTH + reach
