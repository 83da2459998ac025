"""The Matrix on the sheet and on the board."""

from collections.abc import Iterator

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system import paydata
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.magic import drain
from shadowtable.rulesets.sr6.magic.shelves import named
from shadowtable.rulesets.sr6.matrix import (
    attempts,
    icons,
    moves,
    nodes,
    overwatch,
    persona,
    resonance,
    shelves,
)
from shadowtable.rulesets.sr6.matrix.conditioning import urges
from shadowtable.rulesets.sr6.matrix.paydata import has_copied
from shadowtable.rulesets.sr6.matrix.state import Node
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX


@stats.personal
def sheet(world: World, character: Character) -> list[Section]:
    return [
        Section("Persona", tuple(_persona(world, character)), "tiles"),
        Section("Complex forms", tuple(_forms(world, character))),
        Section("Programs", tuple(_programs(world, character)), gear=True),
        paydata.section(character),
    ]


def _persona(world: World, who: Character) -> Iterator[Item]:
    if not persona.exists(world, who) or not (
        persona.can_hack(world, who) or who.build.force or who.effect(persona.VR)
    ):
        return
    icon, user = icons.of(world, who), not who.build.force
    if user:
        sim = persona.sim(who)
        mode = ("VR" if sim else "AR") if persona.is_online(world, who) else "Offline"
        notes = [f"{sim} sim"] * bool(sim) + ["running silent"] * who.persona.silent
        yield Item("Mode", mode, ", ".join(notes), button=Button("Mode", "matrix-mode", who.id))
    for name, figure in icon.figures.items():
        yield Item(
            MATRIX[name], str(figure), button=Button("Reconfigure", "configure", who.id) if user else None
        )
    yield Item("Matrix Attack Rating", str(attempts.attack_rating(world, who)))
    yield Item("Matrix Defense Rating", str(icons.defense_rating(world, icon)))
    if main := persona.rig(world, who).main:
        yield Item(
            "Matrix damage", f"{who.device(main.key).damage} of {persona.boxes(world, main.rating)}", main.name
        )
    if persona.is_living(who):
        fading = drain.pool(world, who)
        yield Item(fading.title, str(fading.size), explained=fading.dice)
    if who.effect(overwatch.KEY):
        yield Item("Overwatch Score", str(overwatch.score(who)))


def _forms(world: World, who: Character) -> Iterator[Item]:
    for pick in who.build.picked("forms"):
        form, name = world.settings.row(pick), named(world.settings, pick)
        button = Button(name, "thread", who.id, {"form": resonance.key_of(pick)})
        pool = resonance.pool_of(world, who, form).summary
        yield Item(
            name, pool, f"Fading {form.fading}. {form.about}", origin=form.origin_of("about"), button=button
        )


def _programs(world: World, who: Character) -> Iterator[Item]:
    running = persona.running(world, who)
    for pick in who.build.picked("programs"):
        row = world.settings.row(pick)
        state = "crashed" if pick.key in who.persona.crashed else "running" * (pick.key in running)
        button = Button(row.name, "configure", who.id) if row.runs else None
        yield Item(
            shelves.program_name(world, pick), state, row.about, origin=row.origin_of("about"), button=button
        )


def board(world: World, seat: Seat) -> list[Section]:
    urged = tuple(
        Item(who.name, "", behavior, button=Button(f"Trigger {behavior}", "trigger", who.id, {"status": key}))
        for who in (world.characters.values() if seat.gm else ())
        for key, behavior in urges(world, who).items()
    )
    network = tuple(
        item
        for key, node in world.nodes.items()
        if node.known or seat.gm
        for item in _node(world, seat, key, node)
    )
    sections = (Section("Conditioning to trigger", urged), Section("The Matrix", network, "network"))
    return [each for each in sections if each.items]


def _node(world: World, seat: Seat, key: str, node: Node) -> Iterator[Item]:
    me, icon = world.characters.get(seat.character or ""), icons.of_node(world, key)
    inside = [each for each in world.characters.values() if each.persona.host == key]
    holders = (each for each in world.characters.values() if key in each.persona.access and seat.reads(each))
    notes = [f"{each.name} is {icons.LEVELS[each.persona.access[key].level]}" for each in holders]
    notes += ["on alert"] * node.alarmed + ["offline"] * (not icons.is_up(world, node))
    if seat.gm:
        notes += ["/".join(map(str, icon.figures.values()))] if node.host else []
        notes += [f"IC: {listed(world.settings.ic[each].name for each in node.ic)}"] if node.ic else []
        notes += [f"{counted(node.damage, 'box', 'boxes')} of damage"] if node.damage else []
    gate = world.nodes.get(node.behind)
    yield Item(
        node.name,
        f"Rating {node.rating}" if seat.gm else "Host" if node.host else "Device",
        "; ".join(notes),
        button=_gm_button(world, key) if seat.gm else moves.next_step(world, me, icon) if me else None,
        spot=Spot(
            key,
            tuple(each.id for each in inside),
            node.behind if gate and (gate.known or seat.gm) else "",
            "server" if node.host else "cctv",
            secret=not node.known,
            alarmed=node.alarmed,
        ),
    )
    for name, file in node.files.items() if seat.gm or (me and icons.access(world, me, icon)) else ():
        note = f"Data bomb {file.bomb}" if file.bomb and (seat.gm or (me and me.id == file.bomber)) else ""
        state = (f"Encryption {file.encryption}" if seat.gm else "Encrypted") if file.encryption else "Open"
        state += ", copied" * bool(me and has_copied(me, file))
        hack, label = moves.step_for(file)
        button = moves.hack_button(world, me, hack, f"{key}/{name}", label) if me else None
        yield Item(
            file.name,
            state,
            note,
            button=button,
            spot=Spot(f"{key}/{name}", behind=key, icon="file-lock" if file.encryption else "file"),
        )


def _gm_button(world: World, key: str) -> Button:
    hunters = nodes.ic_in(world, key)
    if hunters and not world.fight:
        who = ",".join(each.id for each in (*nodes.intruders(world, key), *hunters))
        return Button("Start a fight", "start-fight", values={"who": who})
    return Button("Change", "edit-node", values={"node": key})
