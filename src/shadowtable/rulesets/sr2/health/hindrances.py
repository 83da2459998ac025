"""What each state forbids."""

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.rulesets.sr2.core import planes
from shadowtable.rulesets.sr2.health import rules
from shadowtable.rulesets.sr2.settings import BOXES
from shadowtable.rulesets.sr2.state import Character, World

STABLE, UNAWARE = "stabilised", "unaware"
DEAD = Hindrance("Dead", EVERYTHING)
DYING = Hindrance("Dying", ALL_BUT_LIFE)
UNCONSCIOUS = Hindrance("Unconscious", ALL_BUT_LIFE)
DISRUPTED = Hindrance("Disrupted", ALL_BUT_LIFE)
COLLAPSED = Hindrance("Collapsed", Faculty.EXERTION)
PARALYSED = Hindrance("Paralysed", Faculty.BODY | Faculty.DEFENCE | Faculty.EXERTION | Faculty.MOVEMENT)
DESTROYED = Hindrance("Destroyed", EVERYTHING)
MINDLESS = Hindrance("Without orders", ALL_BUT_LIFE)
JACKED_IN = Hindrance(
    "Jacked in", Faculty.BODY | Faculty.DEFENCE | Faculty.MOVEMENT | Faculty.EXERTION | Faculty.MAGIC
)
PROGRAM = Hindrance("IC", JACKED_IN.forbids)
MACHINE = Hindrance("A machine", Faculty.EXERTION | Faculty.MAGIC | Faculty.MATRIX)


def hindrances(world: World, character: Character) -> list[Hindrance]:
    found = [state] if (state := plight(world, character)) else []
    if unaware := character.effect(UNAWARE):
        found.append(Hindrance(unaware.name, Faculty.DEFENCE, unaware.secret))
    if character.effects and planes.is_astral(character):
        found.append(planes.BODILESS)
    if character.persona.jacked_in or character.build.ice:
        found.append(PROGRAM if character.build.ice else JACKED_IN)
    if character.effects and (frozen := character.effect("paralysed")):
        found.append(PARALYSED._replace(secret=frozen.secret))
    if character.build.vehicle:
        found.append(MACHINE if character.orders else MINDLESS)
    return found


def plight(world: World, character: Character) -> Hindrance | None:
    """What their wounds have brought them to."""
    if character.dead:
        return DESTROYED if character.build.vehicle else DEAD
    if rules.is_down(character.monitor):
        if character.build.spirit:
            return DISRUPTED
        return DYING if is_dying(character) else UNCONSCIOUS
    return COLLAPSED if rules.is_collapsed(world.settings, character.monitor) else None


def is_dying(character: Character) -> bool:
    return character.monitor.physical >= BOXES and not character.dead and not character.effect(STABLE)


def able(world: World, character: Character, needs: Faculty = Faculty.BODY) -> bool:
    return not in_the_way(hindrances(world, character), needs)
