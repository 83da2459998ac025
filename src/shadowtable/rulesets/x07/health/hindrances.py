"""What each state forbids. Every action, prompt, target and tactic goes by this."""

from collections.abc import Iterator, Sequence

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.engine.model.frozen import remembered
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.state import Character, World

ASTRAL = "astral"
RESTRAINED = "restrained"
UNAWARE = "unaware"
FALLEN = {Kind.VEHICLE: "Crashed", Kind.SPIRIT: "Disrupted", Kind.IC: "Crashed", Kind.STRUCTURE: "Holed"}
CONDITIONS = {
    ASTRAL: Faculty.BODY | Faculty.DEFENCE | Faculty.MATRIX,
    RESTRAINED: Faculty.BODY,
    UNAWARE: Faculty.DEFENCE,
}


def can(world: World, character: Character, needs: Faculty) -> bool:
    found = hindrances(world, character)
    return not (found and in_the_way(found, needs))


def fallen(world: World, character: Character) -> str:
    """The one word for how they are out, if they are."""
    if character.dead:
        return "Dead"
    if stats.is_dying(world, character):
        return "Dying"
    return FALLEN.get(character.kind, "Unconscious") if stats.is_out(world, character) else ""


@remembered
def hindrances(world: World, character: Character) -> Sequence[Hindrance]:
    if state := fallen(world, character):
        return (Hindrance(state, EVERYTHING if character.dead else ALL_BUT_LIFE),)
    if character.kind is Kind.STRUCTURE:
        return (Hindrance("Inanimate", ALL_BUT_LIFE),)
    return tuple(_conditions(character))


def _conditions(character: Character) -> Iterator[Hindrance]:
    for key, forbids in CONDITIONS.items():
        if effect := character.effect(key):
            yield Hindrance(effect.name, forbids, effect.secret)
