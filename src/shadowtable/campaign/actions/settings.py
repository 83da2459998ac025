"""A campaign's switches and constants."""

from typing import Any

from shadowtable.engine.actions import Actions, By
from shadowtable.engine.content import Constant, Origin, Setting
from shadowtable.engine.forms import Form
from shadowtable.engine.scene import Scene

action = Actions()


@action("settings", "Campaign settings", by=By.TABLE, group="Campaign")
def settings(scene: Scene[Any, Any]) -> None:
    rules, constants = scene.world.rules, scene.ruleset.rules.constants()
    chosen = {name: _ask(scene.ask, constant, getattr(rules, name)) for name, constant in constants.items()}
    scene.declare("The GM changes the campaign's settings")
    for name, value in chosen.items():
        if value != getattr(rules, name):
            scene.say(f"{constants[name].label}: {constants[name].describe(value)}.")
    scene.update(settings={name: value for name, value in chosen.items() if value != constants[name].default})


def _ask(ask: Form, constant: Constant[Any], value: Setting) -> Setting:
    label = constant.label + (" (our stand-in)" if constant.origin is Origin.STAND_IN else "")
    if isinstance(value, bool):
        return ask.switch(constant.name, label, value)
    if isinstance(value, str):
        return ask.one(constant.name, label, constant.options, value)
    with ask.folded("Numbers"):
        return ask.number(constant.name, label, constant.span[0], constant.span[-1], value)
