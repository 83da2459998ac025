"""The files that a character has copied or cracked: keeping them, handing them over and discarding them."""

from collections.abc import Mapping
from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.state import Paydata
from shadowtable.rulesets.x07.state import Character, Scene, World

MOST_FILES = 200
DISCARD = "discard"

action = Actions(Faculty.NONE)


def check_for_room(who: Character) -> None:
    if len(who.persona.files) >= MOST_FILES:
        raise IllegalError(f"{who.name} has {MOST_FILES} files, which is the most. Discard one first.")


def keep(scene: Scene, who: Character, file: Paydata) -> None:
    files = scene.current(who).persona.files
    if file not in files.values():
        _hold(scene, who, {**files, scene.new_id(): file})
        scene.say(f"{who.name} has a file: {file.name}.", who, audience=numbers_audience(who))


def _has_files(_world: World, actor: Character) -> bool:
    return bool(actor.persona.files)


@action("pass-file", "Hand over or discard a file", group=GROUP, offered=_has_files, topic="encryption")
def pass_file(scene: Scene) -> None:
    ask, actor, files = scene.ask, scene.actor, scene.actor.persona.files
    key = ask.one("file", "Which", {key: each.name for key, each in files.items()})
    file, taker = files[key], None
    ask.note(file.contents)
    if ask.one("deed", "What to do", {"give": "Hand it over", DISCARD: "Discard it"}) != DISCARD:
        living = (each for each in scene.others() if each.kind.living and not each.dead)
        taker = ask.character("to", "To", living)
        check_for_room(taker)
    scene.declare(
        f"{actor.name} hands {taker.name} a file" if taker else f"{actor.name} discards a file: {file.name}",
        about=[taker],
        audience=max(numbers_audience(each) for each in (actor, taker) if each),
    )
    _hold(scene, actor, {each: kept for each, kept in files.items() if each != key})
    if taker:
        keep(scene, taker, file)


def _hold(scene: Scene, who: Character, files: Mapping[str, Paydata]) -> None:
    scene.edit(who).persona = replace(scene.current(who).persona, files=files)
