"""What each state forbids. Every action, prompt, target and tactic goes by this."""

from collections.abc import Sequence

from shadowtable.engine.model.faculties import ALL_BUT_LIFE, EVERYTHING, Faculty, Hindrance, in_the_way
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.state import Character, World
from shadowtable.rulesets.x07.stats import Stats

ASTRAL = "astral"
HIJACKED = "hijacked"
RESTRAINED = "restrained"
UNAWARE = "unaware"
FALLEN = {Kind.VEHICLE: "Crashed", Kind.SPIRIT: "Disrupted", Kind.IC: "Crashed", Kind.STRUCTURE: "Holed"}
CONDITIONS = {
    ASTRAL: Faculty.BODY | Faculty.DEFENCE | Faculty.MATRIX,
    HIJACKED: Faculty.BODY,
    RESTRAINED: Faculty.BODY,
    UNAWARE: Faculty.DEFENCE,
}


def can(world: World, character: Character, needs: Faculty) -> bool:
    return not in_the_way(hindrances(world, character), needs)


def fallen(world: World, character: Character) -> str:
    """The one word for how they are out, if they are."""
    if character.dead:
        return "Dead"
    if stats.is_dying(world, character):
        return "Dying"
    return FALLEN.get(character.kind, "Unconscious") if stats.is_out(world, character) else ""


def hindrances(world: World, character: Character) -> Sequence[Hindrance]:
    if stats.is_out(world, character):
        return (Hindrance(fallen(world, character), EVERYTHING if character.dead else ALL_BUT_LIFE),)
    if character.kind is Kind.STRUCTURE:
        return (Hindrance("Inanimate", ALL_BUT_LIFE),)
    return _conditions(stats.of(world, character)) if character.effects else ()


@kept
def _conditions(stats: Stats) -> list[Hindrance]:
    return [
        Hindrance(each.name, forbids, each.secret)
        for key, forbids in CONDITIONS.items()
        for each in stats.effects
        if each.key == key
    ]
