"""Walking and running in a phase."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.health import fatigue
from shadowtable.rulesets.sr2.health.fatigue import EFFORTS
from shadowtable.rulesets.sr2.health.hindrances import able
from shadowtable.rulesets.sr2.state import Scene, World

action = Actions()


@action("move", "Move", group="Fight", offered=World.fighting, topic="movement")
def move(scene: Scene) -> None:
    ask, world, actor, turn = scene.ask, scene.world, scene.actor, scene.world.turn(scene.actor)
    pace = ask.row("pace", "Pace", (each for each in world.settings.paces.values() if each.key != "still"))
    tiring = pace.running and world.settings.extended_running
    effort = ask.one("effort", "Effort", EFFORTS) if tiring else ""
    far = fatigue.metres(world, actor, running=pace.running)
    ask.note(f"Up to {far} m. Tests in this phase have +{pace.target} to their target number.")
    if not world.is_current(actor) or world.phase(actor).pace:
        scene.disallow(f"{actor.name} moves once in each of their own phases.")
    if pace.running and turn and turn.ran:
        scene.disallow(f"{actor.name} has run in this Combat Turn already.")
    if pace.running and not able(world, actor, Faculty.EXERTION):
        scene.disallow(f"{actor.name} is too exhausted to run.")
    scene.declare(f"{actor.name} {'runs' if pace.running else 'walks'}")
    scene.say(f"{actor.name} covers up to {far} m.", audience=numbers_audience(actor))
    costs.change_phase(scene, actor, pace=pace.key)
    scene.edit_turn(actor).ran = pace.running or bool(turn and turn.ran)
    if tiring:
        fatigue.keep_going(scene, fatigue.usual_route(world, actor), effort, 1, actor.exertion)
