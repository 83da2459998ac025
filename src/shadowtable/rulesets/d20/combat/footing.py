"""Getting about on a map, by the feet of Speed and of a Dash."""

from math import dist

from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.faculties import Faculty, in_the_way
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.engine.system.widgets import Button
from shadowtable.geometry.shapes import Point, Segment
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import costs, manoeuvres, tactics
from shadowtable.rulesets.d20.combat.distance import CLOSE, FEET, FOOT, in_feet
from shadowtable.rulesets.d20.core import planes
from shadowtable.rulesets.d20.health.hindrances import hindrances
from shadowtable.rulesets.d20.state import Character, Plane, Scene, World
from shadowtable.rulesets.d20.vocabulary import DISENGAGED, INVISIBLE, PRONE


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


def _provokes(world: World, who: Character, to: Point) -> list[Character]:
    """The foes out of whose reach this takes them. Naming a hidden one would give it away."""
    if not world.fighting(who) or who.hidden or who.plane or who.effect(DISENGAGED) or who.effect(INVISIBLE):
        return []
    assert world.map and world.layout
    layout, table = world.layout, world.map
    way = Segment(*table.places[who.id], *to)

    def is_left(foe: Character) -> bool:
        further = max(0, stats.of(world, foe).species.reach - FEET[CLOSE]) * FOOT
        post = table.places[foe.id]
        reach, nearest = positions.arms_length(world) + further, way.nearest(post)
        return dist(post, nearest) <= reach < dist(post, to) and layout.sees(post, nearest, table.opened)

    foes = (each for each, _turn in world.fighters() if each.opposes(who) and each.id in table.places)
    handy = (each for each in foes if not (each.hidden or each.plane or each.build.kind is Kind.VEHICLE))
    return [each for each in handy if is_left(each) and costs.has_reaction(world, each)]


def _style(world: World, who: Character) -> Style | None:
    return None if who.plane else Style(who, *tactics.liked_ranges(stats.of(world, who)))


def _hurry(world: World, who: Character) -> Move | None:
    free = costs.has_action(world, who) and manoeuvres.can_walk(world, who)
    return manoeuvres.dash.by(who, None) if free else None


FOOTING = Footing[World, Character](
    left=left,
    pay=pay,
    lurks=lambda _, who: who.effect(INVISIBLE),
    astral=lambda who: who.plane is Plane.ASTRAL,
    sees_astral=lambda world, who: who.plane or planes.perceives(stats.of(world, who)),
    provokes=_provokes,
    style=_style,
    hurry=_hurry,
    hurrying=Button("Dash", "dash"),
)
