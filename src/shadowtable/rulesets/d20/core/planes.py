"""Who can touch whom, between the physical world and the astral plane."""

from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.state import Character, Plane, World
from shadowtable.rulesets.d20.stats import Stats


def perceives(own: Stats) -> bool:
    return own.value("astral-sight") > 0 or own.value("dual-natured") > 0


def reaches(world: World, actor: Character, target: Character, *, mana: bool) -> bool:
    """`mana` says whether it is with a Mana spell."""
    if not (actor.plane or target.plane) or actor.id == target.id:
        return True
    if actor.plane:
        if target.plane:
            return mana or actor.plane is Plane.ASTRAL
        return mana and stats.of(world, target).value("dual-natured") > 0
    own = stats.of(world, actor)
    return target.plane is Plane.PROJECTING or own.value("dual-natured") > 0 or (mana and perceives(own))


def meets_the_form(actor: Character, target: Character) -> bool:
    """Whether it is an astral being that is reached, and not the body that a projector has left."""
    return target.plane is Plane.ASTRAL or bool(target.plane and actor.plane)


def armor_class(own: Stats) -> int:
    return 10 + own.proficiency + own.modifier(own.casting)
