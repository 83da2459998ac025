"""The GM sets up a system, a node at a time."""

import re
from collections.abc import Iterable, Iterator

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import NodesCleared
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.names import free_name
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.errors import InputError
from shadowtable.rulesets.sr2.matrix import alarms, grid, presence
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.state import Alert, Colour, File, Known, Node
from shadowtable.rulesets.sr2.matrix.tables import Operation
from shadowtable.rulesets.sr2.state import Scene, World

MOST_NODES, MOST_RATING = 100, 20
ACCOUNTS = File("Accounts", size=40, value=8000)
SMALL_OFFICE = (
    Node("front door", "san", Colour.GREEN, 3, ic="access", ic_rating=3, known=Known.NAME),
    Node("switchboard", "spu", Colour.GREEN, 4, "front door"),
    Node("cameras", "slave", Colour.GREEN, 3, "switchboard"),
    Node("records", "datastore", Colour.ORANGE, 3, "switchboard", "scramble", 3, ACCOUNTS),
    Node("core", "cpu", Colour.ORANGE, 4, "switchboard", "killer", 4),
)

action = Actions()


def key_of(name: str) -> str:
    """It follows from the name, so that a scene's later steps can refer to it."""
    return "node-" + re.sub(r"\W+", "-", name.lower())


def _any_nodes(world: World, _actor: object) -> bool:
    return bool(world.nodes)


def _add(scene: Scene, title: str, *new: Node) -> None:
    nodes = scene.now.nodes
    if len(nodes) + len(new) > MOST_NODES:
        raise InputError(f"A table holds at most {MOST_NODES} nodes. Remove some first.")
    if taken := [each.name for each in new if key_of(each.name) in nodes]:
        raise InputError(f"There is a node called {taken[0]} already. Give this one another name.")
    scene.declare(title, audience=GM_ONLY)
    scene.edit_world().nodes = {**nodes, **{key_of(each.name): each for each in new}}


@action("add-node", "Set up a node", by=By.TABLE, group=MATRIX, topic="nodes", prepared=True)
def add_node(scene: Scene) -> None:
    ask, nodes = scene.ask, scene.world.nodes
    kind = ask.row("kind", "Kind", scene.world.settings.node_kinds.values())
    name = ask.text("name", "Name (optional)", most=60) or free_name(
        kind.name, (each.name for each in nodes.values())
    )
    ask.note(kind.about)
    behind = "" if kind.key == "san" else next(reversed(list(nodes)), "")
    node = _ask_node(ask, scene.world, "", Node(name, kind.key, behind=behind))
    _add(scene, f"A node: {node.name}", node)


@action("add-system", "Set up a small office's system", by=By.TABLE, group=MATRIX, topic="nodes", prepared=True)
def add_system(scene: Scene) -> None:
    name = scene.ask.name("name", "Whose", "Harbour Freight")
    harder = scene.ask.scale("harder", "Every rating raised by", range(5))
    scene.ask.note("Five nodes of our own devising, with Access, Scramble and Killer IC. Each can be changed.")
    with scene.ask.folded("In its datastore"):
        file = _ask_file(scene.ask, ACCOUNTS)
    _add(scene, f"A system: {name}", *_office(name, harder, file))


def _office(name: str, harder: int, file: File | None) -> Iterator[Node]:
    for node in SMALL_OFFICE:
        behind = node.behind and key_of(f"{name} {node.behind}")
        ratings = replace(node, rating=node.rating + harder, ic_rating=node.ic_rating + harder)
        yield replace(ratings, name=f"{name} {node.name}", behind=behind, file=node.file and file)


@action("edit-node", "Change a node", by=By.TABLE, group=MATRIX, offered=_any_nodes, topic="nodes")
def edit_node(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    key = ask.one("node", "Node", {key: node.name for key, node in world.nodes.items()})
    # Each node has fields of its own, so that choosing another brings its values.
    with ask.inner(f"{key}.", {}) as form:
        node = _ask_node(form, world, key, was := world.nodes[key])
        alerts = {each.value: each.capitalize() for each in Alert}
        alert = Alert(form.one("alert", "The system's alert", alerts, grid.alert(world, key)))
    scene.declare(f"The GM changes {node.name}", audience=GM_ONLY)
    scene.edit_world().nodes = {**scene.now.nodes, key: node}
    if alert is not grid.alert(scene.now, key):
        alarms.calm(scene, key)
        if alert is not Alert.NONE:
            alarms.raise_alert(scene, key, alert)
    if (node.ic, node.ic_rating) != (was.ic, was.ic_rating):
        presence.recall(scene, [key])
        if inside := [each for each in grid.deckers(scene.now, key) if each.persona.node == key]:
            alarms.post(scene, key, seen=any(not each.npc for each in inside))


@action("remove-nodes", "Remove nodes", by=By.TABLE, group=MATRIX, offered=_any_nodes, topic="nodes")
def remove_nodes(scene: Scene) -> None:
    ticked = scene.ask.many("nodes", "Which, with all that lie behind them", names(scene.world))
    scene.ask.want(ticked, "Tick at least one node.")
    scene.declare("The GM removes nodes", audience=GM_ONLY)
    _remove(scene, ticked)


def names(world: World) -> dict[str, str]:
    return {key: node.name for key, node in world.nodes.items()}


def cleared(scene: Scene, event: NodesCleared) -> None:
    _remove(scene, event.keys)


def _remove(scene: Scene, keys: Iterable[str]) -> None:
    world, ticked = scene.now, set(keys)
    gone = [key for key in world.nodes if ticked.intersection(grid.route(world, key))]
    for each in scene.everyone():
        if each.persona.node in gone:
            grid.edit_persona(scene, each).node = each.persona.post
    scene.edit_world().nodes = {key: node for key, node in world.nodes.items() if key not in gone}
    presence.recall(scene, gone)


def _ask_node(ask: Form, world: World, key: str, node: Node) -> Node:
    settings = world.settings
    colour = ask.member("colour", "Colour", Colour, node.colour)
    rating = ask.number("rating", "Rating", 2, MOST_RATING, node.rating)
    before = {each: other.name for each, other in world.nodes.items() if key not in grid.route(world, each)}
    behind = ask.one("behind", "Reached from", {"": "The grid"} | before, node.behind)
    kinds = {"": "None"} | {each: row.name for each, row in settings.ic.items()}
    ic = "" if colour is Colour.BLUE else ask.one("ic", "IC", kinds, node.ic)
    ic_rating = (
        ask.number("ic_rating", "The IC's rating", 1, MOST_RATING, node.ic_rating) if ic else node.ic_rating
    )
    operations = settings.node_kinds[node.kind].operations
    file = _ask_file(ask, node.file or File("", size=20)) if Operation.READ in operations else None
    about = (
        ask.text("about", "What its sensors show (optional)", node.about)
        if Operation.READ_SENSORS in operations
        else ""
    )
    known = ask.switch("known", "The players know of it", bool(node.known) if key else not behind)
    return replace(
        node,
        colour=colour,
        rating=rating,
        behind=behind,
        ic=ic,
        ic_rating=ic_rating,
        file=file,
        about=about,
        known=max(node.known, Known.NAME) if known else Known.NOTHING,
    )


def _ask_file(ask: Form, file: File) -> File | None:
    name = ask.text("file", "The file that matters (optional)", file.name, most=60)
    contents = ask.text("contents", "What it says", file.contents)
    size, value = (
        ask.number("size", "Its size in Mp", 1, 50_000, file.size),
        ask.number("value", "Its worth in nuyen", 0, 100_000_000, file.value),
    )
    found = not ask.switch("buried", "It takes Browse to find", not file.found)
    return File(name or "The file", contents, size, value, found, file.priced) if name or contents else None
