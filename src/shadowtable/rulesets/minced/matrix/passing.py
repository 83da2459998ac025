"""What becomes of a persona as turns and time pass, and as things befall its owner."""

from shadowtable.engine.actions.events import EffectLifted, TimePassed
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core.events import Marked
from shadowtable.rulesets.minced.matrix import harm, personas, presence, sheet
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene


def turn_begins(scene: Scene, character: Character) -> None:
    if personas.online(character):
        fresh = scene.now.settings.matrix_turns
        lost = min(fresh, character.persona.run.behind)
        with personas.editing_run(scene, character) as run:
            run.spare, run.behind, run.turns = fresh - lost if lost else 0, run.behind - lost, run.turns + fresh
        if lost:
            scene.edit_turn(character).acted = True
        harm.check_grip(scene, character)


def fallen(scene: Scene, character: Character) -> None:
    if character.effect(stats.ONLINE) and not personas.is_digital(character):
        harm.dump(scene, character, "they are out")
    harm.disengage(scene, character)


def leaving(scene: Scene, character: Character) -> None:
    for each in list(scene.now.characters.values()):
        if character.id in (each.id, each.owner) and personas.online(each):
            harm.leave(scene, each)


def fight_over(scene: Scene) -> None:
    for each in list(scene.now.characters.values()):
        if each.persona.run.spare or each.persona.run.behind:
            with personas.editing_run(scene, each) as run:
                run.spare, run.behind = 0, 0


def lifted(scene: Scene, event: EffectLifted) -> None:
    if event.effect.key == stats.ONLINE:
        harm.leave(scene, scene.character(event.who))


def elapse(scene: Scene, passed: TimePassed) -> None:
    length = passed.length
    for each in list(scene.now.characters.values()):
        if personas.online(each):
            with personas.editing_run(scene, each) as run:
                run.turns += length * scene.now.settings.matrix_turns // ROUND
        elif each.persona.damage and not each.dead:
            offline = each.persona.offline + length
            mended = offline >= HOUR
            persona = personas.edit_persona(scene, each)
            persona.offline, persona.damage = (0, 0) if mended else (offline, persona.damage)
            if mended:
                scene.say(f"{each.name}'s persona is whole again.", each, audience=numbers_audience(each))
        presence.stay_inside(scene, scene.current(each), length)
    if personas.jammed(scene.now) and scene.now.matrix.jammed_until <= scene.now.clock + length:
        scene.say("The jamming ends.")


def mark(scene: Scene, event: Marked) -> None:
    if event.track == sheet.IP:
        character = scene.now.characters[event.who]
        personas.edit_persona(scene, character).damage = personas.integrity(scene.now, character) - event.marked
        if personas.online(character) and not event.marked:
            harm.dump(scene, character, "their persona is destroyed")
