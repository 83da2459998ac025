"""The tests that are a tap away outside a fight."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    return (
        [] if world.fighting(actor) else [Button("Test", "test", actor.id), Button("Sneak", "sneak", actor.id)]
    )
