"""What this chapter adds to the table."""

from collections.abc import Sequence

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.matrix import (
    console,
    cybercombat,
    detection,
    devices,
    fading,
    intrusion,
    nodes,
    pages,
    paydata,
    presence,
    radio,
    research,
)
from shadowtable.rulesets.x07.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if not console.ready(world, actor):
        return []
    duels, inside = presence.duels(world, actor), presence.entered(world, actor)
    linked, fighting = not devices.why_offline(actor), world.fighting(actor)
    online = linked and devices.is_equipped(world, actor)
    invaded = any(each.implant and each.owner and each.owner.id == actor.id for _who, each in duels.values())
    known = any(node.known and key not in inside for key, node in world.matrix.nodes.items())
    offers = (
        (duels, Button("Matrix attack", "matrix-attack", actor.id)),
        (invaded, Button("Cut wireless", "wireless", actor.id, {"mode": "off"}, at_once=True)),
        (linked and intrusion.can_access(world, actor), Button("Read or write", "access", actor.id)),
        (inside, Button("Leave", "leave-node", actor.id)),
        (
            online and devices.has_deck(actor) and (fighting or known) and not duels,
            Button("Deck", "enter-node", actor.id),
        ),
        (
            online and actor.build.skills.get("computer") and not (fighting or inside),
            Button("Search", "search", actor.id),
        ),
    )
    return [button for offered, button in offers if offered]


def tactic(world: World, actor: Character, _foes: Sequence[Character]) -> list[Button]:
    """IC and deckers fight whomever they face in the matrix. Everyone else has better things to do."""
    if not world.matrix.visits or not (actor.kind is Kind.IC or devices.has_deck(actor)):
        return []
    duels = presence.duels(world, actor) if console.ready(world, actor) else {}
    return [Button("Matrix attack", "matrix-attack", actor.id, {"target": key}) for key in duels]


def new_night(scene: Scene) -> None:
    presence.change(scene, muted=())


_MODULES = (research, intrusion, cybercombat, detection, radio, nodes, paydata, fading)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves,
    pages.sheet,
    pages.board,
    tactic,
    fading.elapse,
    new_night,
)
