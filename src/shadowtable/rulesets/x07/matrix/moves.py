"""The buttons that this chapter offers."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.matrix import console, devices, intrusion, presence
from shadowtable.rulesets.x07.state import Character, World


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
