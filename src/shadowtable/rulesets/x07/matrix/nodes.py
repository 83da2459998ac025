"""The GM sets up nodes, and the IC in them."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import NodesCleared
from shadowtable.engine.content.columns import key_for
from shadowtable.engine.model.names import free_name
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.errors import InputError
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.matrix import icons, presence
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.state import Node, Persona
from shadowtable.rulesets.x07.state import Character, Scene, World

SYSTEMS = range(1, 7)
MOST_NODES = 50
MOST_HOPS = 10

action = Actions()


@action("add-node", "Set up a node", by=By.TABLE, group=GROUP, topic="nodes", prepared=True)
def add_node(scene: Scene) -> None:
    ask, nodes = scene.ask, scene.world.matrix.nodes
    kind = ask.row("kind", "Kind", scene.world.settings.node_kinds.values())
    name = ask.text("name", "Name (optional)", most=60) or kind.name
    ask.note(kind.about)
    # Each kind has fields of its own, so that choosing another brings its defaults.
    start = Node(free_name(name, (each.name for each in nodes.values())), kind.key, kind.system, kind.secured)
    node, ic = _ask_node(scene, "", start, f"_{kind.key}")
    if len(nodes) >= MOST_NODES:
        raise InputError(f"A table holds at most {MOST_NODES} nodes. Remove some first.")
    scene.declare(f"A node: {node.name}", audience=GM_ONLY)
    _set_up(scene, _key_for(scene.now, node.name), node, ic)


def _key_for(world: World, name: str) -> str:
    """It follows from the name, so that a node that is prepared can lie behind another."""
    keys = (f"node-{key_for(name, ())}{f'-{number}' if number > 1 else ''}" for number in count(1))
    return next(key for key in keys if key not in world.matrix.nodes)


def _any_nodes(world: World, _actor: object) -> bool:
    return bool(world.matrix.nodes)


@action("edit-node", "Change a node", by=By.TABLE, offered=_any_nodes, topic="nodes")
def edit_node(scene: Scene) -> None:
    ask, nodes = scene.ask, scene.world.matrix.nodes
    key = ask.fixed("node", next(iter(nodes)))
    if key not in nodes:
        raise InputError("That node is no longer there.")
    node, ic = _ask_node(scene, key, replace(nodes[key], name=ask.name("name", "Name", nodes[key].name)))
    scene.declare(f"The GM changes {node.name}", audience=GM_ONLY)
    _set_up(scene, key, node, ic)


@action("remove-nodes", "Remove nodes", by=By.TABLE, group=GROUP, offered=_any_nodes, topic="nodes")
def remove_nodes(scene: Scene) -> None:
    gone = scene.ask.many("nodes", "Which, with their IC", names(scene.world))
    scene.ask.want(gone, "Tick at least one node.")
    scene.declare("The GM removes nodes", audience=GM_ONLY)
    _remove(scene, gone)


def names(world: World) -> dict[str, str]:
    return {key: node.name for key, node in world.matrix.nodes.items()}


def cleared(scene: Scene, event: NodesCleared) -> None:
    _remove(scene, event.keys)


def _remove(scene: Scene, gone: Collection[str]) -> None:
    matrix = scene.now.matrix
    presence.evict(scene, lambda visit: visit.device in gone)
    remaining = presence.edit(scene)
    remaining.nodes = {
        key: replace(node, behind="") if node.behind in gone else node
        for key, node in matrix.nodes.items()
        if key not in gone
    }
    remaining.traces = tuple(each for each in matrix.traces if each.device not in gone)
    stage.send_away(scene, *(each for each in scene.everyone() if each.persona.node in gone))


def _ask_node(scene: Scene, key: str, node: Node, suffix: str = "") -> tuple[Node, int]:
    """The node, and the System of new IC in it."""
    ask, world = scene.ask, scene.world
    system = ask.scale(f"system{suffix}", "System", SYSTEMS, node.system)
    ic = int(ask.one("ic", "Add IC of System", {"0": "None"} | {str(each): str(each) for each in SYSTEMS}))
    known = ask.switch("known", "The players know of it", node.known)
    contents = ask.text("contents", "What reading it reveals (optional)", node.contents)
    with ask.folded("Route and guard"):
        before = {
            each: other.name
            for each, other in world.matrix.nodes.items()
            if key not in icons.route(world, each)
        }
        behind = ask.one("behind", "Reached through", {"": "The open matrix"} | before, node.behind)
        secured = ask.switch(f"secured{suffix}", "Secured: passing through it takes a test", node.secured)
        deckers = {each.id: each.name for each in scene.everyone() if each.build.has_deck}
        keeper = ask.one("keeper", "Watched by", {"": "No decker"} | deckers, node.keeper)
        hops = ask.number("hops", "From this many hops away", 0, MOST_HOPS, node.hops) if keeper else 0
    return Node(node.name, node.kind, system, secured, behind, known, contents, keeper, hops), ic


def _set_up(scene: Scene, key: str, node: Node, ic: int) -> None:
    presence.edit(scene).nodes = {**scene.now.matrix.nodes, key: node}
    if ic:
        guard = Character(
            name="IC", npc=True, hidden=True, build=Build(Kind.IC, level=ic), persona=Persona(node=key)
        )
        stage.arrive(scene, guard)
