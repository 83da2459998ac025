"""This chapter on a sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.clock import time_left
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system import paydata
from shadowtable.engine.system.widgets import Button, Glance, Item, Section, Spot, Track
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.core.passives import ANCHORED
from shadowtable.rulesets.minced.magic import spirits
from shadowtable.rulesets.minced.matrix import attempts, personas, presence, resonance, rules, shelves
from shadowtable.rulesets.minced.matrix.state import Node
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, World

IP, GRID = "ip", "grid"


def glance(world: World, character: Character, plain: Glance) -> Glance:
    if personas.is_technomancer(character) or not (personas.online(character) or character.persona.damage):
        return plain
    most = personas.integrity(world, character)
    track = Track(IP, "IP", max(0, most - character.persona.damage), most, tone="stun", bar=True)
    return replace(plain, tracks=(*plain.tracks, track))


def sheet(world: World, character: Character) -> list[Section]:
    sprites = spirits.servants(world, character) if personas.is_technomancer(character) else []
    return [
        Section("Matrix", tuple(_matrix(world, character))),
        Section(
            "Complex Forms and sprites",
            (*_forms(world, character), *(spirits.item(character, each) for each in sprites)),
        ),
        paydata.section(character),
    ]


def _matrix(world: World, character: Character) -> Iterator[Item]:
    device, run = personas.device(world, character), character.persona.run
    for pick in character.build.picked("programs"):
        program = world.settings.row(pick)
        yield Item(
            program.name,
            "Program" if personas.runs(character, pick.key) else "Crashed",
            shelves.describe_program(world, program),
        )
    if device is None or not (device.attack or personas.online(character)):
        return
    button = Button("Jack in", "jack-in", character.id) if presence.can_jack_in(world, character) else None
    yield Item(device.name, f"Rating {device.rating}", personas.describe(device), button=button)
    if personas.is_technomancer(character):
        yield from shelves.figures(world, character)
        yield Item("Most sprites", str(resonance.sprite_cap(world, character)))
    else:
        most = personas.integrity(world, character)
        yield Item("IP", f"{max(0, most - character.persona.damage)} of {most}")
    for key in ("matrix-attack", "break-firewall", "edit-file"):
        pool = attempts.pool_for(world, character, key)
        yield Item(pool.title, pool.summary, explained=pool.dice)
    if personas.online(character):
        yield Item(
            "Matrix initiative",
            str(personas.initiative(world, character)),
            f"{run.data_stun} data stun" * bool(run.data_stun),
        )


def _forms(world: World, character: Character) -> Iterator[Item]:
    running, threadable = personas.running_forms(world, character), resonance.threadable(world, character)
    for pick in character.build.picked("forms"):
        form = world.settings.row(pick)
        state = "Echo" if pick.grade == ANCHORED else "Running" if form in running else ""
        button = Button("Thread", "thread", character.id, {"form": form.key}) if form in threadable else None
        yield Item(form.name, state, resonance.describe(world, form), origin=form.origin, button=button)


def board(world: World, seat: Seat) -> list[Section]:
    matrix = world.matrix
    items = [_node(world, seat, key, node) for key, node in matrix.nodes.items() if seat.gm or not node.secret]
    items += [_persona(world, each) for each in world.characters.values() if _on_the_board(seat, each)]
    jammed = personas.jammed(world)
    if not (items or matrix.noise or jammed):
        return []
    online = [each for each in world.characters.values() if personas.online(each) and seat.sees(each)]
    alarmed = any(
        seat.reads(each) and each.persona.run.trace >= personas.alarm_at(world, each) for each in online
    )
    grid = Item(
        "The grid",
        f"Noise {matrix.noise}" if matrix.noise else "",
        f"Signals jammed: {time_left(matrix.jammed_until - world.clock, ROUND)}" if jammed else "",
        button=Button("Change", "noise") if seat.gm else None,
        spot=Spot(
            GRID, tuple(each.id for each in online if not seat.reads(each)), icon="network", alarmed=alarmed
        ),
    )
    return [Section("Matrix", (grid, *items), "network")]


def _on_the_board(seat: Seat, character: Character) -> bool:
    return personas.online(character) and seat.sees(character) and seat.reads(character)


def _persona(world: World, character: Character) -> Item:
    trace, alarm = character.persona.run.trace, personas.alarm_at(world, character)
    left = attempts.turns_left(world, character)
    notes = [
        "Full Alarm State" if trace >= alarm else "",
        "Under attack" if personas.under_attack(world, character) else "",
        f"{counted(left, 'Matrix turn')} left" if left else "",
    ]
    return Item(
        character.name,
        "IC" if character.kind is Kind.IC else f"Trace {trace} of {alarm}",
        ". ".join(filter(None, notes)),
        spot=Spot(
            character.id,
            (character.id,),
            GRID,
            "shield" if character.kind is Kind.IC else "user",
            character.hidden,
            trace >= alarm,
        ),
    )


def _node(world: World, seat: Seat, key: str, node: Node) -> Item:
    admins = [
        each
        for id_ in node.admins
        if (each := world.characters.get(id_)) and seat.reads(each) and seat.sees(each)
    ]
    tabbed = any(key in each.persona.tabs and seat.reads(each) for each in world.characters.values())
    most = rules.integrity(world.settings, node.rating)
    notes = [
        "Not found yet" if node.secret else "",
        "Wiped" if node.wiped else "Encrypted" if node.encrypted else "",
        f"Databomb {node.bomb}" if node.bomb and (seat.gm or node.bomb_found) else "",
        f"{most - node.damage} of {most} IP" if node.damage and seat.gm else "",
        f"Crashed: {listed(node.crashed)}" if node.crashed else "",
        f"Admin: {listed(each.name for each in admins)}" if admins else "",
        "Tabbed" if tabbed else "",
    ]
    return Item(
        node.name,
        f"Rating {node.rating}, Firewall {node.firewall}" if seat.gm else "",
        ". ".join(filter(None, notes)),
        button=Button("Change", "node", values={"node": key}) if seat.gm else None,
        spot=Spot(
            key,
            tuple(each.id for each in admins if personas.online(each)),
            GRID,
            "file-lock" if node.encrypted else "server",
            node.secret,
        ),
    )
