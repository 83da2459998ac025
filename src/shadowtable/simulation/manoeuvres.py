"""Where someone unplayed goes on a map: towards the foe until they can fight, and then into cover."""

from collections.abc import Sequence
from math import dist
from typing import Any, Protocol

from shadowtable.campaign.actions.maps import Step, move_token, swing_door
from shadowtable.engine.actions.action import Move
from shadowtable.engine.model import positions
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.parts import Footing, Style
from shadowtable.engine.system.system import System
from shadowtable.geometry.shapes import Point

SHUFFLE = 0.3  # A shorter move is not worth making.
ELBOW_ROOM = 0.7
MOST_LEGS = 12
_ASIDE = ((0.8, 0), (0, 0.8), (-0.8, 0), (0, -0.8))


class Fight(Protocol):
    world: Any

    def do(self, move: Move) -> None: ...


def within_sight(ruleset: System[Any, Any], world: Any, actor: Character, foes: Sequence[Any]) -> Sequence[Any]:
    """Those at a range that the actor likes keep their order, and the others follow, the nearest first."""
    style, layout, places = ruleset.style(world, actor), world.layout, world.map.places
    if style is None or not (eye := places.get(style.body.id)):
        return foes
    liked, opened = max(style.liked, positions.arms_length(world)), world.map.opened
    seen = [each for each in foes if each.id in places and layout.sees(eye, places[each.id], opened)]
    return sorted(seen, key=lambda each: max(liked, dist(eye, places[each.id])))


def take_up_position(fight: Fight, ruleset: System[Any, Any], actor: Character, foes: Sequence[Any]) -> None:
    """As their turn begins."""
    world, style = fight.world, ruleset.style(fight.world, actor)
    places, footing = world.map.places, ruleset.combat.footing
    if style and style.body.id in places and not footing.rides_in(style.body):
        Manoeuvre(fight, footing, actor, style).against([places[each.id] for each in foes if each.id in places])


class Manoeuvre:
    def __init__(self, fight: Fight, footing: Footing[Any, Any], actor: Character, style: Style) -> None:
        self.fight, self.footing, self.actor, self.body = fight, footing, actor, style.body
        self.layout, arm = fight.world.layout, positions.arms_length(fight.world)
        self.liked, self.longest = max(style.liked, arm), max(style.longest, arm)
        self.takes_cover = style.takes_cover and style.liked > arm

    @property
    def here(self) -> Point:
        place: Point = self.fight.world.map.places[self.body.id]
        return place

    @property
    def opened(self) -> frozenset[int]:
        opened: frozenset[int] = self.fight.world.map.opened
        return opened

    @property
    def left(self) -> float:
        world = self.fight.world
        return self.footing.left(world, world.characters[self.body.id])

    def against(self, foes: Sequence[Point]) -> None:
        here = self.here
        nearest_first = sorted(foes, key=lambda each: dist(here, each))
        if threat := self._first_within(self.liked, nearest_first):
            if self.takes_cover:
                self._take_cover(threat)
        elif self.left and (quarry := next((each for each in nearest_first if self._way_to(each)), None)):
            if not self._first_within(self.longest, nearest_first):
                self._hurry_if_far(quarry)
            self._close_on(quarry)

    def _first_within(self, metres: float, foes: Sequence[Point]) -> Point | None:
        here, opened = self.here, self.opened
        near = (each for each in foes if dist(here, each) <= metres and self.layout.sees(here, each, opened))
        return next(near, None)

    def _way_to(self, quarry: Point) -> Sequence[Point]:
        way: Sequence[Point] = self.layout.approach(self.here, quarry, self.liked, self.opened)
        return way

    def _hurry_if_far(self, quarry: Point) -> None:
        """If a walk would leave them nothing to do with their action."""
        way = self.layout.approach(self.here, quarry, self.longest, self.opened)
        if sum(map(dist, (self.here, *way), way)) > self.left and (
            hurry := self.footing.hurry(self.fight.world, self.actor)
        ):
            self.fight.do(hurry)

    def _close_on(self, quarry: Point) -> None:
        legs = list(self._way_to(quarry))
        for _ in range(MOST_LEGS):
            if not legs or (left := self.left) < SHUFFLE:
                return
            here, end = self.here, legs.pop(0)
            if dist(here, end) > left:
                end, legs = here.towards(end, left - 0.01).rounded(), []
            if shut := self.layout.doors_between(here, end) - self.opened:
                self._go(self.layout.as_far_as(here, end, self.opened).rounded())
                door = min(shut, key=lambda each: dist(self.here, self.layout.doors[each].nearest(self.here)))
                self.fight.do(swing_door.by(self.body, door))
                legs = list(self._way_to(quarry))
            elif not self._go(end if legs else self._clear_of_others(end, quarry, left)):
                return

    def _clear_of_others(self, end: Point, quarry: Point, left: float) -> Point:
        """A step aside, if someone stands there and it loses no ground."""
        if self._is_free(end):
            return end
        here, most = self.here, max(self.liked, dist(end, quarry) + SHUFFLE)
        in_sight = self.layout.sees(end, quarry, self.opened)
        for spot in (Point(end.x + across, end.y + down).rounded() for across, down in _ASIDE):
            near = dist(here, spot) <= left and dist(spot, quarry) <= most and self._is_free(spot)
            walkable = near and not self.layout.stops(here, spot, self.opened)
            if walkable and self.layout.sees(spot, quarry, self.opened) >= in_sight:
                return spot
        return end

    def _take_cover(self, threat: Point) -> None:
        here, opened, layout = self.here, self.opened, self.layout
        if layout.sightline(threat, here, opened).cover or not (left := self.left):
            return
        for spot in layout.shelters(here, threat, left, opened):
            if dist(spot, threat) <= self.liked and self._is_free(spot):
                self._go(spot)
                return

    def _is_free(self, spot: Point) -> bool:
        places, own = self.fight.world.map.places, self.body.id
        return all(dist(spot, place) > ELBOW_ROOM for key, place in places.items() if key != own)

    def _go(self, to: Point) -> bool:
        """Rounding can put a point on the wrong side of a wall, and then they stay."""
        free = to == self.here or not self.layout.stops(self.here, to, self.opened)
        if free and to != self.here:
            self.fight.do(move_token.by(self.body, Step(to)))
        return free
