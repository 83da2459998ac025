"""Switching all the house rules at once."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.rulesets.sr2.settings import BASE_GAME
from shadowtable.rulesets.sr2.state import Scene

action = Actions()


@action("all-house-rules", "All house rules on or off", by=By.TABLE, group="Campaign", topic="house-rules")
def all_house_rules(scene: Scene) -> None:
    on = scene.ask.one("play", "Play", {"house": "With every house rule", "base": "The base game"}) == "house"
    scene.ask.note("House rules has a switch for each.")
    scene.ask.verb = "Switch them on" if on else "Switch them off"
    scene.declare("The table plays with every house rule" if on else "The table plays the base game")
    others = {name: value for name, value in scene.now.house_rules.items() if name not in BASE_GAME}
    scene.edit_world().house_rules = others if on else others | BASE_GAME
