"""What a move on the map would lead to, while its token is still being dragged."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from shadowtable.campaign.actions.maps import Step, move_token, objection, pays_for_moving
from shadowtable.campaign.forecasts import Aim, aim_at
from shadowtable.campaign.permission import permitted
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.tape import Tape
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Point


class Prospect(NamedTuple):
    metres: float  # Of the move.
    left: float | None  # After it. None where movement is not counted.
    objection: str  # It stops a player, and only warns the GM.
    aims: Mapping[str, Aim]  # By target, of those that would change.


def prospect(state: State, seat: Seat, token: str, to: Point) -> Prospect:
    """A player is told of the view only from where they may go, or a drag would look round corners."""
    permitted(state.game, state.outlook, seat, move_token.key, token)
    world, footing = state.known_to(seat).measurable, state.ruleset.combat.footing
    who, metres = world.characters[token], dist(world.map.places[token], to)
    if not world.layout.holds(to):
        raise IllegalError("That point is off the map.")
    free = seat.gm and not pays_for_moving(footing, world, who)
    left = max(0, footing.left(world, who) - metres) if world.fighting(who) and not free else None
    reason = "" if free else objection(footing, world, who, to)
    if reason and not seat.gm:
        return Prospect(metres, left, reason, {})
    scene = TableScene("", state.ruleset, world, token, Form(seat, {}, showing=False), Tape({}, lambda _: None))
    move_token.carry_out(scene, Step(to, free))
    current = world.characters.get(world.fight.current) if world.fight else None
    actor = current if current and seat.plays(current) else who
    aimed_at = [who] if who.opposes(actor) else world.characters.values()
    aims = {each.id: aim_at(scene.now, state.system, seat, actor.id, each.id) for each in aimed_at}
    return Prospect(metres, left, reason, {key: aim for key, aim in aims.items() if aim.line})
