"""The deck on a sheet, and systems on the board."""

from collections.abc import Iterator

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.matrix import alarms, decks, grid, intrusion, pools, shelves
from shadowtable.rulesets.sr2.matrix.state import Alert, File, Known, Node
from shadowtable.rulesets.sr2.matrix.tables import PERSONA
from shadowtable.rulesets.sr2.state import Character, World

ICONS = {"san": "door-open", "spu": "git-fork", "cpu": "cpu", "datastore": "database", "slave": "cctv"}


@stats.personal
def sheet(world: World, who: Character) -> list[Section]:
    if who.build.ice:
        kind = grid.kind_of(world, who)
        return [Section("IC", (Item(kind.name, str(grid.rating(world, who)), kind.about, origin=kind.origin),))]
    files = (
        Item(
            file.name,
            _size(file),
            file.contents,
            button=Button(file.name, "part-with-file", who.id, {"file": str(n)}),
        )
        for n, file in enumerate(who.persona.files)
    )
    return [
        Section("Matrix", tuple(_figures(world, who)), "tiles"),
        Section("Deck and programs", tuple(_kit(world, who)), gear=True),
        Section("Files", tuple(files), gear=True),
    ]


def _size(file: File) -> str:
    return f"{file.size} Mp" + f", {yen(file.value)}" * file.priced


def _figures(world: World, who: Character) -> Iterator[Item]:
    own, persona = stats.of(world, who), who.persona
    if not decks.deck(own):
        return
    whole, left = pools.hacking_pool(own), pools.left(world, who)
    yield Item("Hacking Pool", str(whole), f"{left} left" if persona.jacked_in and left < whole else "")
    speed, dice = decks.initiative(
        own, who, cybernetic=persona.cybernetic if persona.jacked_in else decks.has_jack(own)
    )
    yield Item("Matrix initiative", f"{speed.value}+{dice}d6", explained=speed)
    yield Item("MPCP", str(decks.mpcp(own, who)), f"{persona.burned} burned" if persona.burned else "")
    yield from (Item(role.capitalize(), str(decks.rating(own, who, role))) for role in PERSONA)


def _kit(world: World, who: Character) -> Iterator[Item]:
    own, persona = stats.of(world, who), who.persona
    if deck := decks.deck(own):
        button = Button(deck.name, "load" if persona.jacked_in else "jack-in", who.id)
        yield Item(
            deck.name,
            f"{decks.stored(own, who)} Mp stored",
            shelves.figures(deck),
            origin=deck.origin,
            button=button,
        )
    for pick in who.build.picked("programs"):
        loaded = "Loaded" if persona.jacked_in and pick.key in persona.loaded else ""
        yield replace(
            shelves.program_item(world, who, pick), value="Ruined" if pick.key in persona.ruined else loaded
        )


def board(world: World, seat: Seat) -> list[Section]:
    """The players see the nodes that they know of, and icons only where one of them is."""
    icons = [each for each in world.characters.values() if each.persona.jacked_in or each.build.ice]
    if not seat.gm:
        watched = {each.persona.node for each in icons if not each.npc}
        icons = [each for each in icons if each.persona.node in watched]
    shown = {key: node for key, node in world.nodes.items() if seat.gm or node.known}
    if not (shown or icons):
        return []

    def spot(key: str, node: Node) -> Spot:
        alarmed = grid.alert(world, key) is not Alert.NONE and seat.hears(alarms.witnesses(world, key))
        return Spot(
            key or intrusion.ON_THE_GRID,
            tuple(each.id for each in icons if each.persona.node == key),
            (node.behind if node.behind in shown else intrusion.ON_THE_GRID) if key else "",
            ICONS.get(node.kind, "box")
            if key and (seat.gm or node.known >= Known.CODE)
            else "box"
            if key
            else "globe",
            secret=not node.known,
            alarmed=alarmed,
        )

    items = [Item(grid.GRID.name, spot=spot("", grid.GRID))]
    for key, node in shown.items():
        code = node.code if seat.gm or node.known >= Known.CODE else ""
        note, button = _note(world, seat, key), _button(world, seat, key, icons)
        items.append(Item(node.name, code, note, button=button, spot=spot(key, node)))
    return [Section("Matrix", tuple(items), "network")]


def _note(world: World, seat: Seat, key: str) -> str:
    node, settings = world.nodes[key], world.settings
    known = Known.IC if seat.gm else node.known
    notes = [settings.node_kinds[node.kind].name] if known >= Known.CODE else []
    notes += [f"{settings.ic[node.ic].name} {node.ic_rating}"] if node.ic and known is Known.IC else []
    if node.file and (seat.gm or (known >= Known.CODE and node.file.found)):
        notes.append(f"{node.file.name} ({_size(node.file)})")
    if not node.behind and node.alert is not Alert.NONE and seat.hears(alarms.witnesses(world, key)):
        notes.append(f"{node.alert.capitalize()} alert")
    return " · ".join(notes)


def _button(world: World, seat: Seat, key: str, icons: list[Character]) -> Button | None:
    if seat.gm:
        there = [each for each in icons if each.persona.node == key and not each.dead]
        if (
            not world.fight
            and len(there) > 1
            and any(each.build.ice and not each.persona.dormant for each in there)
        ):
            return Button("Start a fight", "start-fight", values={"who": ",".join(each.id for each in there)})
        return Button("Change", "edit-node", values={"node": key})
    me = world.characters.get(seat.character or "")
    if me and key in intrusion.exits(world, me):
        return Button("Enter", "enter-node", me.id, {"node": key})
    if me and me.persona.node == key and intrusion.operations(world, me):
        return Button("Operate", "operate", me.id)
    return None
