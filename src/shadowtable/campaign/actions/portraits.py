"""A character's portrait. No seat can name a picture for it, or a player could lay claim to any."""

from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.system.system import TableScene


def portraying(character: str, picture: str) -> Action:
    def perform(scene: TableScene) -> None:
        who = scene.character(character)
        scene.declare(f"{who.name} has {'a new' if picture else 'no'} portrait", about=[who])
        scene.edit(who).portrait = picture

    return Action("portrait", "Set the portrait", perform, By.TABLE, quiet=True)
