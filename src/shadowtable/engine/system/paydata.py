"""Copied files: keeping, showing, handing over and discarding them. A system stores them as `persona.files`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.paydata import Paydata
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.world import C
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.errors import IllegalError

MOST_FILES = 200
PASS, DISCARD = "pass-file", "discard"
DEEDS = {"give": "Hand it over", DISCARD: "Discard it"}


def held_by(who: Any) -> Mapping[str, Paydata]:
    files: Mapping[str, Paydata] = who.persona.files
    return files


def check_for_room(who: C) -> None:
    if len(held_by(who)) >= MOST_FILES:
        raise IllegalError(f"{who.name} has {MOST_FILES} files, which is the most. Discard one first.")


def keep(scene: Scene[Any, C], who: C, file: Paydata) -> None:
    files = held_by(scene.current(who))
    if file not in files.values():
        _hold(scene, who, {**files, scene.new_id(): file})
        scene.say(f"{who.name} has a file: {file.name}.", who, audience=numbers_audience(who))


def section(who: C) -> Section:
    items = (
        Item(file.name, note=file.contents, button=Button(file.name, PASS, who.id, {"file": key}))
        for key, file in held_by(who).items()
    )
    return Section("Files", tuple(items), gear=True)


def actions(group: str, topic: str, can_take: Callable[[Any], object]) -> Actions:
    action = Actions(Faculty.NONE)
    offer = action(
        PASS, "Hand over or discard a file", group=group, offered=lambda _, who: held_by(who), topic=topic
    )
    offer(lambda scene: _pass_on(scene, can_take))
    return action


def _pass_on(scene: Scene[Any, C], can_take: Callable[[C], object]) -> None:
    ask, actor, files = scene.ask, scene.actor, held_by(scene.actor)
    key = ask.one("file", "Which", {key: each.name for key, each in files.items()})
    file, taker = files[key], None
    ask.note(file.contents)
    deed = ask.one("deed", "What to do", DEEDS)
    ask.verb = DEEDS[deed]
    if deed != DISCARD:
        taker = ask.character("to", "To", filter(can_take, scene.others()))
        check_for_room(taker)
    scene.declare(
        f"{actor.name} hands {taker.name} a file" if taker else f"{actor.name} discards a file: {file.name}",
        about=[taker],
        audience=max(numbers_audience(each) for each in (actor, taker) if each),
    )
    _hold(scene, actor, {each: kept for each, kept in files.items() if each != key})
    if taker:
        keep(scene, taker, file)


def _hold(scene: Scene[Any, Any], who: Any, files: Mapping[str, Paydata]) -> None:
    scene.edit(who).persona = replace(scene.current(who).persona, files=files)
