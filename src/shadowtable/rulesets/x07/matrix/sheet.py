"""This chapter on a sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system import paydata
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.matrix import icons, passing, presence, radio, research
from shadowtable.rulesets.x07.matrix.icons import Device
from shadowtable.rulesets.x07.matrix.state import Visit, Wireless
from shadowtable.rulesets.x07.state import Character, World

ICONS = {
    "device": "cpu",
    "camera": "cctv",
    "lock": "lock",
    "comlink": "smartphone",
    "gateway": "router",
    "tower": "radio-tower",
    "drone": "drone",
}


def sheet(world: World, character: Character) -> list[Section]:
    return [*_link(world, character), paydata.section(character)]


def _link(world: World, character: Character) -> list[Section]:
    if node := world.matrix.nodes.get(character.persona.node):
        return [Section("Matrix", (Item("Guards", node.name, "It has one action a round, and never leaves."),))]
    mode = character.persona.wireless
    if character.kind is Kind.IC or (mode is Wireless.OPEN and not character.build.has_deck):
        return []
    button = Button("Wireless", "wireless", character.id) if icons.is_equipped(world, character) else None
    return [Section("Matrix", (Item("Wireless", radio.MODES[mode], radio.MEANINGS[mode], button=button),))]


def board(world: World, seat: Seat) -> list[Section]:
    matrix = world.matrix
    if not (matrix.nodes or matrix.visits or matrix.files):
        return []
    me = world.characters.get(seat.character or "")
    items = (*_nodes(world, seat, me), *_devices(world, seat), *_intrusions(world, seat), *_files(world, me))
    return [Section("Matrix", items, "network")] if items else []


def _known(world: World, seat: Seat) -> list[tuple[Character, Device, Visit]]:
    return [each for each in presence.intrusions(world) if seat.gm or presence.known_to_players(world, *each)]


def _devices(world: World, seat: Seat) -> Iterator[Item]:
    """What someone carries or has implanted is in the picture while an intruder is in it."""
    for key, device in {
        device.key: device for _who, device, _visit in _known(world, seat) if device.owner
    }.items():
        yield Item(device.name, spot=Spot(key, icon=ICONS.get(device.kind, "cpu")))


def _intrusions(world: World, seat: Seat) -> Iterator[Item]:
    for who, device, visit in _known(world, seat):
        lockers = presence.lockers(world, device, visit)
        locked = f"Locked in combat with {listed(each.name for each in lockers)}. " if lockers else ""
        yield Item(
            f"{who.name} in {device.name}",
            "Detected" if visit.detected else "Unnoticed",
            locked + ("Stays inside." if passing.stays(world, visit) else "Fades after an idle round."),
            button=_next_step(world, seat, who, device, visit),
            spot=Spot(f"{who.id}@{device.key}", (who.id,), device.key, alarmed=visit.detected),
        )


def _next_step(world: World, seat: Seat, who: Character, device: Device, visit: Visit) -> Button | None:
    lockers = presence.lockers(world, device, visit)
    if seat.gm and lockers and world.fight is None:
        return Button(
            "Start a fight", "start-fight", values={"who": ",".join(each.id for each in (who, *lockers))}
        )
    if seat.gm and not who.npc:
        return (
            None
            if visit.detected
            else Button("Look again", "linger", values={"visit": f"{who.id}@{device.key}"})
        )
    if not seat.plays(who):
        return None
    if lockers:
        return Button("Matrix attack", "matrix-attack", who.id, {"target": lockers[0].id})
    return Button("Read or write", "access", who.id, {"device": device.key})


def _nodes(world: World, seat: Seat, me: Character | None) -> Iterator[Item]:
    nodes, inside = world.matrix.nodes, presence.entered(world, me) if me else {}
    for device in icons.nodes_known(world, seat):
        node = nodes[device.key]
        before = nodes.get(node.behind)
        notes = ["secured"] * node.secured + (
            [f"behind {before.name}"] if before and (before.known or seat.gm) else []
        )
        button = None
        if seat.gm:
            notes += (
                [f"guarded by {listed(each.name for each in guards)}"]
                if (guards := presence.guards(world, device))
                else []
            )
            notes += [] if node.known else ["unknown to the players"]
            button = Button("Change", "edit-node", values={"node": device.key})
        elif me and icons.is_equipped(world, me) and device.key not in inside and node.keeper != me.id:
            button = Button("Deck in", "enter-node", me.id, {"device": device.key})
        note = ", ".join(notes)
        behind = node.behind if before and (before.known or seat.gm) else ""
        alarmed = any(each.key == device.key and visit.detected for _who, each, visit in _known(world, seat))
        spot = Spot(device.key, (), behind, ICONS.get(node.kind, "server"), not node.known, alarmed)
        yield Item(node.name, f"System {node.system}", note[:1].upper() + note[1:], button=button, spot=spot)


def _files(world: World, me: Character | None) -> Iterator[Item]:
    open_to_me = research.crackable(world, me) if me else {}
    for key, file in world.matrix.files.items():
        failed = [world.characters[each].name for each in file.failed if each in world.characters]
        yield Item(
            file.name,
            "Cracked" if file.cracked else f"Encryption {file.encryption}",
            f"Tried by {listed(failed)}." if failed and not file.cracked else "",
            button=Button("Crack", "decrypt", me.id, {"file": key}) if me and key in open_to_me else None,
            spot=Spot(key, icon="file" if file.cracked else "file-lock"),
        )
