"""How IC and deckers fight when nobody plays them."""

from collections.abc import Sequence

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.matrix import console, devices, presence
from shadowtable.rulesets.x07.state import Character, World


def tactic(world: World, actor: Character, _foes: Sequence[Character]) -> list[Button]:
    """IC and deckers fight whomever they face in the matrix. Everyone else has better things to do."""
    if not world.matrix.visits or not (actor.kind is Kind.IC or devices.has_deck(actor)):
        return []
    duels = presence.duels(world, actor) if console.ready(world, actor) else {}
    return [Button("Matrix attack", "matrix-attack", actor.id, {"target": key}) for key in duels]
