"""What building and repairing have in common: a Mechatronic test, and parts that are paid only if it works."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07.state import Character, Scene, World


def at_leisure(world: World, actor: Character) -> bool:
    return actor.kind.living and not actor.draft and not world.fighting(actor)


def quote(scene: Scene, nuyen: int) -> None:
    """Name the price on the form. An NPC keeps no accounts."""
    actor = scene.actor
    if actor.playable:
        scene.ask.note(f"It costs {ledger.yen(nuyen)}, paid if the work succeeds.")
        if nuyen > max(0, actor.nuyen):
            scene.disallow(f"{actor.name} is {ledger.yen(nuyen - actor.nuyen)} short.")


def pay(scene: Scene, note: str, nuyen: int) -> None:
    if scene.actor.playable:
        ledger.book(scene, scene.actor, note, nuyen=-nuyen)
        scene.say(f"It costs {ledger.yen(nuyen)}.", audience=numbers_audience(scene.actor))
