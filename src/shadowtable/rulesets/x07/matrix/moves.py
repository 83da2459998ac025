"""The buttons that this chapter offers."""

from functools import partial

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.core import pools
from shadowtable.rulesets.x07.matrix import attempts, icons, intrusion, presence
from shadowtable.rulesets.x07.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if not attempts.ready(world, actor):
        return []
    duels, inside = presence.duels(world, actor), presence.entered(world, actor)
    linked, fighting = not icons.why_offline(actor), world.fighting(actor)
    online = linked and icons.is_equipped(world, actor)
    invaded = any(each.implant and each.owner and each.owner.id == actor.id for _who, each in duels.values())
    known = any(node.known and key not in inside for key, node in world.matrix.nodes.items())
    settings, computer = world.settings, partial(pools.skill, world, actor, "computer")
    found = []
    if duels:
        foe, device = next(iter(duels.values()))
        note = f"{foe.name} in {device.name}"
        found.append(
            Button("Matrix attack", "matrix-attack", actor.id, icon="zap", note=note, pool=computer().summary)
        )
    if invaded:
        found.append(
            Button("Cut wireless", "wireless", actor.id, {"mode": "off"}, at_once=True, icon="wifi-off")
        )
    if linked and intrusion.can_access(world, actor):
        device = next(reversed(inside.values()))
        reading = computer().harder(
            "Read", settings.read_limit + device.system * settings.system_hinders_access
        )
        found.append(
            Button(
                "Read or write",
                "access",
                actor.id,
                icon="file-pen",
                note=f"In {device.name}",
                pool=reading.summary,
            )
        )
    if online and actor.build.has_deck and (fighting or known) and not duels:
        found.append(
            Button(
                "Deck",
                "enter-node",
                actor.id,
                icon="terminal",
                note="Against its System",
                pool=computer().summary,
            )
        )
    if inside:
        found.append(Button("Leave", "leave-node", actor.id, icon="log-out"))
    if online and actor.build.skills.get("computer") and not (fighting or inside):
        found.append(Button("Search", "search", actor.id, icon="search"))
    return found
