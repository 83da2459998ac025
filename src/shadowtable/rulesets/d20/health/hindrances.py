"""What each state forbids.

Actions and reactions take the body. Moving, and the saves of Strength and Dexterity, take defence, so someone
who is only Incapacitated still has those. A Speed of 0 is a number like any other: see `stats.speed`.
"""

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.state import Character, Plane, World
from shadowtable.rulesets.d20.tables import Condition
from shadowtable.rulesets.d20.vocabulary import SENSELESS

ACTING = Faculty.BODY | Faculty.MAGIC
ENDS = {Kind.VEHICLE: "Wrecked", Kind.SPIRIT: "Destroyed"}


def hindrances(world: World, character: Character) -> list[Hindrance]:
    if character.dead:
        return [Hindrance(ENDS.get(character.build.kind, "Dead"), EVERYTHING)]
    if character.dying:
        return [Hindrance(character.dying.word, ALL_BUT_LIFE)]
    rows = world.settings.every_condition
    found = [
        Hindrance(effect.name, forbidden, effect.secret)
        for effect in character.effects
        if (forbidden := _forbidden_by(effect.key, rows.get(effect.key)))
    ]
    if character.plane is Plane.PROJECTING:
        found.append(Hindrance("Projecting", Faculty.BODY | Faculty.DEFENCE))
    return sorted(found, key=lambda each: -len(each.forbids))


def _forbidden_by(key: str, condition: Condition | None) -> Faculty | None:
    if key in SENSELESS:
        return ALL_BUT_LIFE
    if condition is None:
        return None
    if condition.incapacitates and condition.stops_movement:
        return ACTING | Faculty.DEFENCE
    return ACTING if condition.incapacitates or condition.stops_actions else None


def able(world: World, who: Character) -> bool:
    """Whether they can take actions and reactions."""
    return not (
        (who.dead or who.dying or who.effects or who.plane) and in_the_way(hindrances(world, who), Faculty.BODY)
    )
