"""The background count, and mana burn."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.magic import talent
from shadowtable.rulesets.minced.magic.tables import Background
from shadowtable.rulesets.minced.state import Character, Scene
from shadowtable.rulesets.minced.tables import Damage

BURN_INTERVAL = 4 * MINUTE
HIGHEST = 30

action = Actions()


def describe(count: Background) -> str:
    toll = f"{count.burn} damage each turn" if count.burn else f"{signed(count.drain)} drain"
    return f"{signed(count.successes)} to successes, {toll}"


@action(
    "background",
    "Background count",
    by=By.TABLE,
    group="Scene",
    topic="background-count",
    previewed=True,
    prepared=True,
)
def set_background(scene: Scene) -> None:
    count = scene.ask.number("count", "Background count", 0, HIGHEST, scene.world.astral.background)
    scene.declare(f"The background count is {count}")
    scene.edit_world().astral = replace(scene.now.astral, background=count, burning_for=0)
    for each in scene.everyone():
        if not each.npc and (felt := talent.background(scene.now, each)):
            scene.say(f"{each.name}: {describe(felt)}.", each)


@action(
    "acclimate",
    "Acclimation",
    by=By.GM,
    group="Magic",
    offered=lambda _, actor: talent.is_magical(actor),
    topic="background-count",
)
def acclimate(scene: Scene) -> None:
    actor = scene.actor
    count = scene.ask.number(
        "count", "The background count that they are used to", 0, HIGHEST, actor.aura.acclimation
    )
    scene.declare(f"{actor.name} is used to a background count of {count}", audience=numbers_audience(actor))
    talent.edit_aura(scene, actor).acclimation = count


def burn(scene: Scene, character: Character, times: int = 1) -> None:
    count = talent.background(scene.now, character)
    if count is None or not count.burn:
        return
    anchors = sum(pick.grade == passives.ANCHORED for pick in character.build.picked("spells"))
    damage = count.burn + count.burn_per_anchor * anchors
    stun = max(count.least_stun, count.stun - stats.value(scene.now, character, "willpower"))
    while times and not scene.current(character).dead:
        scene.say(f"Mana burns {character.name}.", character)
        lost = injury.hurt(scene, character, damage, Damage.MAGICAL, astral=True)
        # What stops one burn stops them all, so only their stun is left to add up.
        settled = 1 if lost.hp_lost else times
        injury.stun(scene, character, stun * settled)
        times -= settled


def elapse(scene: Scene, passed: TimePassed) -> None:
    astral = scene.now.astral
    if not astral.background:
        return
    burns, left = divmod(astral.burning_for + passed.length, BURN_INTERVAL)
    scene.edit_world().astral = replace(astral, burning_for=left)
    for character in list(scene.now.characters.values()):
        burn(scene, character, burns)
