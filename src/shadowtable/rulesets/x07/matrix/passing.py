"""What the matrix forgets as time goes by: personas, and the devices that a scan found."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import HOUR
from shadowtable.rulesets.x07.matrix import icons, presence
from shadowtable.rulesets.x07.matrix.state import Visit
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Scene, World

LONGEST_STAY = HOUR
TO_THE_END_OF_AN_IDLE_ROUND = 2 * ROUND

action = Actions()


def ask_to_stay(scene: Scene, key: str) -> bool:
    visit = presence.visit_of(scene.world, scene.actor, key)
    return scene.world.settings.personas_fade and scene.ask.switch(
        "stay", "Stay inside while doing other things", visit is not None and visit.stays
    )


def act_in(scene: Scene, key: str) -> None:
    """It keeps the actor's persona there, and in each node on the way."""
    affected, now = {key, *icons.route(scene.now, key)}, scene.now.clock
    visits = (
        replace(each, acted=now) if each.who == scene.actor_id and each.device in affected else each
        for each in scene.now.matrix.visits
    )
    presence.edit(scene).visits = tuple(visits)


def stays(world: World, visit: Visit) -> bool:
    """Whether it outlasts an idle round. Steering a drone is staying in it."""
    return visit.stays or not world.settings.personas_fade or presence.steers_through(world, visit)


def queue_fading(scene: Scene) -> None:
    if scene.now.matrix.visits:
        scene.schedule("personas-fade")


@action("personas-fade", "Personas fade", by=By.QUEUE, topic="personas")
def after_a_round(scene: Scene) -> None:
    scene.declare("The round ends")
    _fade(scene, scene.now.clock)


def elapse(scene: Scene, passed: TimePassed) -> None:
    matrix, until = scene.now.matrix, scene.now.clock + passed.length
    if matrix.visits:
        _fade(scene, until)
    if matrix.scanned and until >= matrix.scanned_at + LONGEST_STAY:
        matrix = presence.edit(scene)
        matrix.scanned, matrix.scanned_at = (), 0


def _fade(scene: Scene, clock: int) -> None:
    world = scene.now

    def over(visit: Visit) -> bool:
        return clock >= visit.acted + (LONGEST_STAY if stays(world, visit) else TO_THE_END_OF_AN_IDLE_ROUND)

    for who, device, visit in presence.intrusions(world):
        if over(visit):
            cause = "an hour" if stays(world, visit) else "a round"
            news = f"{who.name}'s persona fades from {device.name}, after {cause} without an action there."
            presence.tell(scene, news, who, device, visit)
    presence.evict(scene, over)


def new_night(scene: Scene) -> None:
    presence.edit(scene).muted = ()
