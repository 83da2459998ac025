"""Who is in the physical world, who is in astral space, and who can reach whom."""

from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty, Hindrance
from shadowtable.engine.system.astral import apart
from shadowtable.rulesets.sr2.magic.state import ASTRAL, PERCEIVING
from shadowtable.rulesets.sr2.state import Character
from shadowtable.rulesets.sr2.stats import Stats

BODILESS = Hindrance(
    "In astral space", Faculty.BODY | Faculty.DEFENCE | Faculty.MOVEMENT | Faculty.EXERTION | Faculty.MATRIX
)
PROJECTING_BONUS, MANIFEST_BONUS, ASTRAL_SPIRIT_BONUS = 15, 10, 20


def is_astral(who: Character) -> bool:
    """A projecting magician, or a spirit that is not manifest."""
    return who.effect(ASTRAL) is not None


def is_active(who: Character) -> bool:
    """They see astral space, and can be fought there."""
    return bool(who.build.spirit or is_astral(who) or who.effect(PERCEIVING))


def has_aura(who: Character) -> bool:
    return not (who.dead or who.build.ice or who.build.vehicle)


def meet(one: Character, other: Character) -> bool:
    """Whether magic passes between them. A projecting magician's body can still be reached."""
    if is_astral(one):
        return is_active(other) and not apart(one, other)
    return other.tangible or (has_aura(other) and is_active(one))


def initiative(own: Stats, who: Character) -> tuple[Explained, int] | None:
    """What they add to how many dice, unless it is as for anyone."""
    if spirit := who.build.spirit:
        if is_astral(who):
            return Explained("Reaction", (Part("Force", spirit.level), Part("Astral", ASTRAL_SPIRIT_BONUS))), 1
        return own.explained["reaction"].plus("Manifest", MANIFEST_BONUS), 1
    if is_astral(who):
        reaction = Part("Twice Intelligence", 2 * own.values["intelligence"])
        return Explained("Reaction", (reaction, Part("Astral", PROJECTING_BONUS))), 1
    return None
