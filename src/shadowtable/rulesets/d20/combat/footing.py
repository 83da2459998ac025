"""Getting about on a map, by the feet of Speed and of a Dash."""

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model.faculties import Faculty, in_the_way
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, manoeuvres, tactics
from shadowtable.rulesets.d20.combat.distance import FOOT, in_feet
from shadowtable.rulesets.d20.health.hindrances import hindrances
from shadowtable.rulesets.d20.state import Character, Plane, Scene, World
from shadowtable.rulesets.d20.vocabulary import INVISIBLE, PRONE


def left(world: World, who: Character) -> float:
    if in_the_way(hindrances(world, who), Faculty.DEFENCE) or (world.fighting(who) and not world.is_up(who)):
        return 0
    return FOOT * (costs.feet_left(world, who) // _toll(who))


def pay(scene: Scene, who: Character, metres: float) -> None:
    costs.movement(in_feet(metres) * _toll(who))(scene)
    if who.cover:
        scene.edit(who).cover = ""


def _toll(who: Character) -> int:
    """Crawling costs double."""
    return 2 if who.effect(PRONE) else 1


def _style(world: World, who: Character) -> Style | None:
    return None if who.plane else Style(who, *tactics.liked_ranges(stats.of(world, who)))


def _hurry(world: World, who: Character) -> Move | None:
    return manoeuvres.dash.by(who, None) if costs.has_action(world, who) else None


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    lurks=lambda _, who: who.plane is Plane.ASTRAL or who.effect(INVISIBLE),
    style=_style,
    hurry=_hurry,
    hurrying=Button("Dash", "dash"),
)
