"""Walking and running in a phase."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.headway import STANDING, Headway
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2.core import gait
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.health.fatigue import EFFORTS
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Phase, Scene, World
from shadowtable.rulesets.sr2.tables import Pace

action = Actions()


class Movement(NamedTuple):
    pace: Pace
    effort: str  # Of a run that tires.
    closing: bool = False  # It counts against the range at which a simulated fight began.


def paces(settings: Settings) -> list[Pace]:
    return [each for each in settings.paces.values() if each.key != "still"]


def tires(settings: Settings, pace: Pace) -> bool:
    return pace.running and settings.extended_running


def can_break_into_a_run(phase: Phase) -> bool:
    """Until a test has been made at the pace of the walk."""
    return phase.headway.walking and not phase.simple


def ask_movement(scene: Scene) -> Movement:
    ask, world = scene.ask, scene.world
    pace = ask.row("pace", "Pace", paces(world.settings))
    ask.title = ask.verb = "Run" if pace.running else "Move"
    far = fatigue.metres(world, scene.actor, running=pace.running)
    ask.note(f"Up to {far} m. Tests in this phase have +{pace.target} to their target number.")
    with ask.folded("Fatigue"):
        effort = ask.one("effort", "It tires like a", EFFORTS) if tires(world.settings, pace) else ""
    return Movement(pace, effort)


@action.ordered("move", "Move", ask=ask_movement, group="Fight", offered=World.fighting, topic="movement")
def move(scene: Scene, movement: Movement) -> None:
    world, actor, turn, pace = scene.world, scene.actor, scene.world.turn(scene.actor), movement.pace
    far = fatigue.metres(world, actor, running=pace.running)
    phase = world.phase(actor)
    so_far = phase.headway if pace.running and can_break_into_a_run(phase) else STANDING
    if not world.is_current(actor) or (phase.pace and not so_far.walking):
        scene.disallow(f"{actor.name} moves once in each of their own phases.")
    if pace.running and turn and turn.ran:
        scene.disallow(f"{actor.name} has run in this Combat Turn already.")
    if pace.running and not able(world, actor, Faculty.EXERTION):
        scene.disallow(f"{actor.name} is too exhausted to run.")
    scene.declare(f"{actor.name} {'runs' if pace.running else 'walks'}")
    scene.say(f"{actor.name} covers up to {far} m.", audience=numbers_audience(actor))
    if scene.now.fighting(actor):
        moved = scene.edit_turn(actor)
        headway = (so_far.run if pace.running else Headway.walk)(far) if world.map else STANDING
        moved.phase = replace(moved.phase, pace=pace.key, headway=headway)
        moved.ran |= pace.running
        moved.closed += far * (movement.closing and not world.map)
    if tires(world.settings, pace) and gait.is_afoot(actor):
        fatigue.keep_going(scene, fatigue.usual_route(world, actor), movement.effort, 1, actor.exertion)
