"""Drugs and patches: the high, the crash and the habit."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import MINUTE, duration
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import within_touch
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import dice_tests, rolling, rules
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.health.hazards import HEALTH
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Gear
from shadowtable.rulesets.minced.vocabulary import in_words

COMEDOWN, ADDICTION = "a comedown", "addiction"
LIGHTWEIGHT = 3

action = Actions()


def course(dose: Gear) -> str:
    crash = f", then {counted(dose.crash, 'stage')} of fatigue" if dose.crash else ""
    return f"for {duration(dose.minutes * MINUTE)}{crash}" + (
        f". Addiction {dose.addiction}" if dose.addiction else ""
    )


def _doses(world: World, actor: Character) -> dict[str, Pick]:
    return {pick.key: pick for pick in actor.build.picked("gear") if world.settings.row(pick).minutes}


@action("dose", "Take a dose", group=HEALTH, offered=_doses, topic="drugs")
def take(scene: Scene) -> None:
    world, actor, carried = scene.world, scene.actor, _doses(scene.world, scene.actor)
    dose: Gear = scene.ask.row("dose", "Of", map(world.settings.row, carried.values()))
    people = (
        each
        for each in scene.others()
        if each.kind is Kind.PERSON and each.stands_with(actor) and not each.dead
    )
    taker = scene.ask.character("target", "For", [actor, *within_touch(world, actor, people)], actor.id)
    scene.ask.note(f"{in_words(dose.modifiers)}, {course(dose)}.")
    if taker.effect(f"dose-{dose.key}"):
        scene.disallow(f"{taker.name} is still under {dose.name}.")
    deed = "takes" if taker is actor else f"gives {taker.name}"
    scene.declare(f"{actor.name} {deed} {dose.name}", costs.simple, about=[taker])
    scene.edit(actor).build = scene.current(actor).build.less(carried[dose.key])
    before, length = scene.current(taker), dose.minutes * MINUTE
    scene.affect(taker, replace(dose.effect(ends=scene.now.clock + length), key=f"dose-{dose.key}"))
    scene.say(f"{taker.name} is under {dose.name}.", taker, verdict="Kicks in", tone=Tone.EFFECT)
    injury.announce(scene, before)
    chaser = dose.addiction and taker.build.quality("lightweight") and COMEDOWN in taker.fatigue
    needed = dose.addiction + (LIGHTWEIGHT if chaser else 0)
    if dose.crash or needed:
        scene.schedule("comedown", taker, length, drug=dose.name, crash=str(dose.crash), needed=str(needed))


@action("comedown", "A dose wears off", by=By.QUEUE, topic="drugs")
def comedown(scene: Scene) -> None:
    world, actor, drug = scene.world, scene.actor, scene.ask.fixed("drug")
    crash, needed = int(scene.ask.fixed("crash")), int(scene.ask.fixed("needed"))
    if actor.dead:
        return
    scene.declare(f"{actor.name} comes down from {drug}")
    if needed:
        resisted = rolling.roll(scene, dice_tests.pool_for(world, actor, ADDICTION), unasked=True)
        if rules.passes(resisted, rules.needed(world.settings, needed)):
            scene.say(
                f"{actor.name} can leave it alone.",
                audience=numbers_audience(actor),
                verdict="Not hooked",
                tone=Tone.GOOD,
            )
        else:
            _hook(scene, actor, drug)
    fatigue.tire(scene, actor, COMEDOWN, crash)


def _hook(scene: Scene, user: Character, drug: str) -> None:
    """A character has the quality once, so another drug deepens the habit that they have."""
    build, quality = scene.current(user).build, scene.now.settings.qualities[ADDICTION]
    level = min(build.quality(ADDICTION) + 1, len(quality.points))
    habit = Pick("qualities", ADDICTION, level, build.option(ADDICTION) or drug)
    scene.edit(user).build = replace(build, picks=(*build.without("qualities", ADDICTION).picks, habit))
    scene.say(
        f"{user.name} has Addiction ({quality.level_name(level)}).",
        user,
        audience=numbers_audience(user),
        verdict="Hooked on it",
        tone=Tone.EFFECT,
    )
