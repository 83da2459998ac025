"""Ambushes."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import SURPRISED, can
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World

LONE_AMBUSHER = 5

action = Actions()


def surprise_pool(world: World, victim: Character) -> Pool:
    parts = (pools.part(world, victim, name) for name in ("reaction", "intelligence"))
    return pools.of(world, victim, "Surprise", parts, "surprise").titled("Surprise", "surprise")


@action(
    "ambush",
    "Ambush",
    by=By.TABLE,
    group="Fight",
    offered=lambda world, _: not world.fight or world.fight.round == 1,
    topic="surprise",
    ends_turn=True,
)
def ambush(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    awake = [each for each in scene.everyone() if can(world, each, Faculty.MIND)]
    ambushers = ask.characters(
        "ambushers", "Ambushers", awake, (each for each in awake if each.side is Stance.FOE), required=False
    )
    others = [each for each in awake if each not in ambushers]
    victims = ask.characters(
        "victims", "Victims", others, (each for each in others if each.side is not Stance.NEUTRAL)
    )
    alone = any(each.build.quality("out-for-myself") for each in ambushers)
    lone = alone and ask.switch("alone", f"Out For Myself: it takes {LONE_AMBUSHER} successes", True)
    threshold = LONE_AMBUSHER if lone else world.settings.surprise
    ask.note(f"Each victim needs {threshold} successes. The surprised lose the first round.")
    scene.declare("An ambush", about=stats.if_all_hidden(victims))

    def caught(victim: Character) -> bool:
        return (
            bool(victim.build.quality("deaf")) or rolling.roll(scene, surprise_pool(world, victim)) < threshold
        )

    surprised = [each for each, failed in zip(victims, scene.each(victims, caught), strict=True) if failed]
    for victim in victims:
        if victim in surprised:
            scene.affect(victim, world.settings.conditions[SURPRISED].effect(ends=scene.now.clock + ROUND))
        scene.say(
            f"{victim.name} is {'surprised' if victim in surprised else 'not surprised'}.",
            victim,
            verdict="Caught off guard" if victim in surprised else "Not surprised",
            tone=Tone.EFFECT if victim in surprised else Tone.GOOD,
        )
    if scene.now.fight and any(each.id == scene.now.fight.current for each in surprised):
        scene.edit_fight().beat = scene.id
        stage.pass_turn(scene)
