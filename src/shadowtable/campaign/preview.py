"""An action's form as it stands, before anything is sent."""

from dataclasses import dataclass
from random import Random

from shadowtable.campaign.actions import leaving
from shadowtable.campaign.commands import Act
from shadowtable.campaign.consequences import Foresight, consequences
from shadowtable.campaign.faces import Face
from shadowtable.campaign.forecasts import lay_out
from shadowtable.campaign.permission import permitted
from shadowtable.campaign.statblock import Statblock, statblock
from shadowtable.campaign.state import State
from shadowtable.campaign.table import played
from shadowtable.engine.actions.action import Action
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM, Seat, player_of
from shadowtable.errors import InputError


@dataclass(frozen=True)
class Preview:
    action: Action
    actor: str
    actor_name: str
    face: Face | None
    luck: str
    form: Form
    problem: str  # Why it cannot be sent as it stands.
    rolls: bool
    boostable: bool
    real_dice: bool  # Whoever plays the actor throws their own.
    foresight: Foresight
    newcomer: Statblock | None

    @property
    def consequences(self) -> tuple[str, ...]:
        return self.foresight.lines


def preview(state: State, seat: Seat, command: Act) -> Preview:
    action = permitted(state.game, state.outlook, seat, command.action, command.actor)
    known = state.known_to(seat)
    world = known.measurable
    form, problem = Form(seat, command.values, showing=True), ""
    actor = world.characters.get(command.actor)
    form.fallen = {
        each.id: f"{each.name} is down ({each.glance.state.lower()})"
        for each in known.roster
        if each.glance.out
    }
    waiting = list(state.game.paused.values())
    try:
        lay_out(form, state.system, world, action.key, command.actor, waiting)
    except InputError as error:
        problem = str(error)
    if waiting and seat.gm and action.key in leaving.action:
        problem = problem or _refusal(state, command)
    own = [each for each in form.forecasts if each.roller.who and each.roller.who.id == command.actor]
    boostable = any(state.ruleset.dice.boosts(world, actor, each.roller, each.dice) for each in own)
    foreseen = consequences(state, command) if action.previewed and seat.gm and not problem else Foresight()
    player = world.characters.get(player_of(actor)) if actor else None
    return Preview(
        action,
        command.actor,
        actor.name if command.actor else "",
        known.faces.get(command.actor),
        state.ruleset.dice.luck,
        form,
        problem,
        rolls=bool(own),
        boostable=boostable and not actor.keeps_rolls,
        real_dice=bool(player and player.real_dice),
        foresight=foreseen,
        newcomer=statblock(state.ruleset, world, form.newcomer) if form.newcomer else None,
    )


def _refusal(state: State, command: Act) -> str:
    """Whom an action takes away from one that waits is known only once it has been played."""
    try:
        played(state, GM, command, Random())
    except InputError as error:
        return str(error)
    return ""
