"""What ends cover, roles and threats: time, a fight or a fall."""

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.rulesets.x07.core import lapsing, stealth
from shadowtable.rulesets.x07.core.cover import STEALTHS
from shadowtable.rulesets.x07.legwork.conversation import ATTITUDES
from shadowtable.rulesets.x07.legwork.state import Bearing, Scrutiny
from shadowtable.rulesets.x07.state import Character, Scene


def elapse(scene: Scene, passed: TimePassed) -> None:
    """An hour on, the scene that all of this belonged to is over."""
    lapsing.lapse(
        scene, lambda who, effect: effect.key in stealth.EFFECTS or (who.playable and effect.key in ATTITUDES)
    )
    scrutiny = scene.now.scrutiny
    if scrutiny.covers and scrutiny.age + passed.length < lapsing.SCENE:
        scene.edit_world().scrutiny = replace(scrutiny, age=scrutiny.age + passed.length)
    elif scrutiny.covers:
        scene.edit_world().scrutiny = Scrutiny()
        scene.say("An hour has passed, so the team's social cover ends.")
    for each in scene.now.characters.values():
        if each.bearing.trusted or each.bearing.threat:
            _forget(scene, each, each.bearing.age + passed.length)


def _forget(scene: Scene, speaker: Character, age: int) -> None:
    if age < lapsing.SCENE:
        scene.edit(speaker).bearing = replace(speaker.bearing, age=age)
        return
    scene.edit(speaker).bearing = Bearing(speaker.bearing.subculture)
    scene.say(
        f"An hour has passed, so {speaker.name}'s roles and threats no longer count.",
        speaker,
        audience=numbers_audience(speaker),
    )


def fight_over(scene: Scene) -> None:
    """Once one of them has fought openly, the team has no act left to keep up."""
    scrutiny = scene.now.scrutiny
    if scrutiny.value and 0 in scrutiny.covers.values():
        scene.edit_world().scrutiny = Scrutiny()
        scene.say("The team's social cover is gone.")


def stop_sneaking(scene: Scene, character: Character) -> None:
    for key in (key for realm in STEALTHS for key in realm.effects) if character.effects else ():
        if sneaking := character.effect(key):
            scene.lift(character, key)
            audience = GM_ONLY if sneaking.secret else numbers_audience(character)
            scene.say(f"{character.name}: {sneaking.name} ends.", character, audience=audience)
