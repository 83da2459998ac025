"""A campaign's switches and constants."""

from typing import Any

from shadowtable.engine.actions import Actions, By
from shadowtable.engine.scene import Scene

action = Actions()


@action("settings", "Campaign settings", by=By.TABLE, group="Campaign")
def settings(scene: Scene[Any, Any]) -> None:
    rules, constants = scene.world.rules, scene.ruleset.rules.constants()
    chosen = {}
    for name, constant in constants.items():
        with scene.ask.folded("Numbers" if type(constant.default) is int else ""):
            chosen[name] = scene.ask.setting(constant, getattr(rules, name))
    scene.declare("The GM changes the campaign's settings")
    for name, value in chosen.items():
        if value != getattr(rules, name):
            scene.say(f"{constants[name].label}: {constants[name].describe(value)}.")
    scene.update(settings={name: value for name, value in chosen.items() if value != constants[name].default})
