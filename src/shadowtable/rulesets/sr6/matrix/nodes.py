"""Hosts, devices and files as the GM prepares them, and a host's alarm and IC."""

import re
from collections.abc import Mapping

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import NodesCleared
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, in_sight
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.combat import pace
from shadowtable.rulesets.sr6.health.statuses import BEHAVIORS
from shadowtable.rulesets.sr6.magic import servants
from shadowtable.rulesets.sr6.matrix import icons, persona
from shadowtable.rulesets.sr6.matrix.persona import FIREWALL, MENU, PROCESSING
from shadowtable.rulesets.sr6.matrix.state import Access, File, Node, Persona
from shadowtable.rulesets.sr6.matrix.tables import Ic
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX

MOST_NODES, MOST_FILES, HIGHEST_RATING, IC_DICE = 100, 50, 12, 3
KINDS = {"host": "A host", "device": "A device"}
TERMINAL = "Terminal"  # For a file that is on nothing else.
USUAL = Node("", 4, dict(zip(MATRIX, (4, 5, 6, 7), strict=True)), ic=("patrol", "killer", "tar-baby"))

action = Actions()


def key_for(name: str) -> str:
    return "node-" + re.sub(r"\W+", "-", name.casefold())


def put(scene: Scene, key: str, node: Node) -> None:
    scene.edit_world().nodes = {**scene.now.nodes, key: node}


def as_a_device(node: Node) -> Node:
    attributes = dict.fromkeys(MATRIX, 0) | {PROCESSING: node.rating, FIREWALL: node.rating}
    return replace(node, host=False, attributes=attributes, ic=(), spider="")


def _ask_node(scene: Scene, ask: Form, key: str, was: Node) -> Node:
    world = scene.world
    host = ask.one("kind", "It is", KINDS, "host" if was.host else "device") == "host"
    rating = ask.number("rating", "Rating", 1, HIGHEST_RATING, was.rating)
    gates = {
        each: node.name
        for each, node in world.nodes.items()
        if node.host and not _lies_behind(world.nodes, each, key)
    }
    behind = ask.one("behind", "Inside", {"": "No host"} | gates, was.behind) if gates else ""
    known = ask.switch("known", "The players can see it", was.known)
    node = replace(was, host=host, rating=rating, behind=behind, known=known)
    if not host:
        return as_a_device(node)
    usual = was if was.host else USUAL
    with ask.folded("Attributes, above its rating"):
        steps = {
            name: ask.scale(name, title, range(len(MATRIX)), usual.attributes[name] - usual.rating, signs=True)
            for name, title in MATRIX.items()
        }
    if len(set(steps.values())) < len(MATRIX):
        scene.disallow("A host's attributes are its rating +0, +1, +2 and +3, each used once.")
    ic = tuple(ask.many("ic", "IC", {each: row.name for each, row in world.settings.ic.items()}, usual.ic))
    if any(world.settings.ic[each].status == "psychotropic" for each in ic):
        node = replace(node, behavior=ask.one("behavior", "Psychotropic IC plants", BEHAVIORS, was.behavior))
    spiders = ask.names(each for each in scene.everyone() if persona.exists(world, each) and each.living)
    spider = ask.one("spider", "Guarded by", {"": "Nobody"} | spiders, was.spider)
    return replace(node, attributes={name: rating + step for name, step in steps.items()}, ic=ic, spider=spider)


def _lies_behind(nodes: Mapping[str, Node], key: str, gate: str) -> bool:
    while key in nodes and key != gate:
        key = nodes[key].behind
    return key == gate


@action("add-node", "Add a host or device", by=By.TABLE, group=MENU, prepared=True, topic="hosts")
def add_node(scene: Scene) -> None:
    name = scene.ask.name("name", "Name", "Host")
    key = key_for(name)
    node = _ask_node(scene, scene.ask, key, replace(USUAL, name=name))
    if key in scene.world.nodes:
        scene.ask.warn(f"This takes the place of {scene.world.nodes[key].name}.")
    elif len(scene.world.nodes) >= MOST_NODES:
        raise InputError(f"A table holds at most {MOST_NODES} hosts and devices. Remove some first.")
    scene.ask.verb = "Add the host" if node.host else "Add the device"
    scene.declare(f"{name} is in the Matrix", audience=GM_ONLY)
    put(scene, key, node)


def names(world: World) -> dict[str, str]:
    return {key: node.name for key, node in world.nodes.items()}


def _ask_which(scene: Scene) -> str:
    return scene.ask.aimed("node", "Which", names(scene.world))


def _any(world: World, _who: Character | None) -> object:
    return world.nodes


@action("edit-node", "Change a host or device", by=By.TABLE, group=MENU, offered=_any, topic="hosts")
def edit_node(scene: Scene) -> None:
    ask, key = scene.ask, _ask_which(scene)
    was = scene.world.nodes[key]
    if ask.switch("remove", "Remove it, with all access to it"):
        ask.verb = f"Remove {was.name}"
        scene.declare(f"{was.name} leaves the Matrix", audience=GM_ONLY)
        _remove(scene, key)
        return
    # A field keeps what was typed in it, so each node has fields of its own.
    with ask.inner(f"{key}.", {}) as form:
        node = _ask_node(scene, form, key, was)
        node = replace(node, alarmed=form.switch("alarmed", "On alert", was.alarmed))
        if not node.host:
            node = replace(node, damage=form.number("damage", "Boxes of damage", 0, 99, was.damage))
    scene.ask.verb = f"Change {was.name}"
    scene.declare(f"{was.name} is changed", audience=GM_ONLY)
    put(scene, key, node)
    stand_down(scene)


def cleared(scene: Scene, event: NodesCleared) -> None:
    for key in event.keys:
        _remove(scene, key)


def _remove(scene: Scene, key: str) -> None:
    left = {each: node for each, node in scene.now.nodes.items() if each != key}
    scene.edit_world().nodes = {
        each: replace(node, behind="") if node.behind == key else node for each, node in left.items()
    }
    for who in scene.now.characters.values():
        was = who.persona
        if not persona.ic_of(scene.now, who) and (icons.is_in(who, key) or key in was.backdoors):
            access = {each: held for each, held in was.access.items() if each != key}
            doors = {each: door for each, door in was.backdoors.items() if each != key}
            persona.store(
                scene, who, replace(was, host=was.host * (was.host != key), access=access, backdoors=doors)
            )
    stand_down(scene)


@action("add-file", "Add a file", by=By.TABLE, group=MENU, prepared=True, topic="files")
def add_file(scene: Scene) -> None:
    ask, nodes = scene.ask, scene.world.nodes
    key = ask.aimed("node", "On", {key: node.name for key, node in nodes.items()} | {"own": "A terminal"})
    key = key_for(TERMINAL) if key == "own" else key
    node = nodes.get(key) or as_a_device(replace(USUAL, name=TERMINAL, rating=2))
    name = ask.name("name", "Name", "Paydata")
    contents = ask.text("contents", "What it says")
    file = File(
        name, contents, ask.number("encryption", "Encryption", 0, 20), ask.number("bomb", "Data bomb", 0, 20)
    )
    if len(node.files) >= MOST_FILES:
        raise InputError(f"{node.name} holds at most {MOST_FILES} files.")
    scene.declare(f"{name} is on {node.name}", audience=GM_ONLY)
    put(scene, key, replace(node, files={**node.files, key_for(name).removeprefix("node-"): file}))


@action(
    "grant-access",
    "Give legal access",
    by=By.GM,
    group=MENU,
    offered=lambda world, who: world.nodes and persona.exists(world, who),
    topic="hacking",
)
def grant_access(scene: Scene) -> None:
    who, icon = scene.actor, icons.of_node(scene.world, _ask_which(scene))
    level = int(
        scene.ask.one("level", "Access", {str(level): name for level, name in enumerate(icons.LEVELS)}, "1")
    )
    scene.declare(f"{who.name} has {icons.LEVELS[level]} access to {icon.name}", audience=GM_ONLY)
    others = {key: held for key, held in who.persona.access.items() if key != icon.network}
    given = {icon.network: Access(level, hacked=False, watched=False)} if level else {}
    persona.store(scene, who, replace(who.persona, access=others | given))


def intruders(world: World, key: str) -> list[Character]:
    """Those who are in a host, or hold access to it, with no right to."""
    host = world.nodes.get(key)
    if host is None:
        return []
    inside = (each for each in world.characters.values() if icons.is_in(each, key) and each.id != host.spider)
    return [
        each
        for each in inside
        if not persona.ic_of(world, each)
        and persona.is_online(world, each)
        and each.persona.access.get(key, Access(0)).hacked
    ]


def ic_in(world: World, key: str) -> list[Character]:
    return [
        each for each in world.characters.values() if each.persona.host == key and persona.ic_of(world, each)
    ]


def alert(scene: Scene, icon: icons.Icon) -> None:
    host = scene.now.nodes.get(icon.network)
    if host and not host.alarmed:
        put(scene, icon.network, replace(host, alarmed=True))
    if not (host and host.alarmed):
        scene.say(f"{host.name if host and host.known else icon.name} is alerted.", icon.who)


def launch(scene: Scene) -> None:
    """Each host on alert sends out its next IC."""
    for key, host in scene.now.nodes.items():
        if not (host.alarmed and icons.is_up(scene.now, host) and (prey := intruders(scene.now, key))):
            continue
        up = {each.build.picks[0].key for each in ic_in(scene.now, key) if not stats.is_out(scene.now, each)}
        rows = (scene.now.settings.ic[each] for each in host.ic if each not in up)
        row = next((each for each in rows if each.trick != "patrol"), None)
        if row and len(up) < host.rating:
            _launch(scene, key, row, hidden=not (host.known and in_sight(prey)))


def _launch(scene: Scene, key: str, row: Ic, *, hidden: bool) -> None:
    host = scene.now.nodes[key]
    for wreck in ic_in(scene.now, key):
        if wreck.build.picks[0].key == row.key:
            servants.send_away(scene, wreck, "it is replaced")
    build = Build(
        attributes={"edge": 0},
        bonuses={"physical_boxes": host.rating // 2},
        picks=(Pick("ic", row.key, host.rating),),
        force=host.rating,
    )
    # Its victim is not to know what a psychotropic one is.
    name = f"{'Black' if row.status == 'psychotropic' else row.name} IC"
    form = pace.elsewhere(scene.now, "matrix-form", 2 * host.attributes[PROCESSING], IC_DICE)
    ic = stage.arrive(
        scene,
        Character(name=name, build=build, npc=True, hidden=hidden, effects=(form,), persona=Persona(host=key)),
    )
    scene.say(f"{host.name} launches {ic.name}.", ic, verdict="IC launched", tone=Tone.EFFECT)
    stage.join_fight(scene, ic)


def stand_down(scene: Scene) -> None:
    """IC with nobody left to hunt goes."""
    for who in scene.now.characters.values():
        if persona.ic_of(scene.now, who):
            host = scene.now.nodes.get(who.persona.host)
            if not (host and host.alarmed):
                servants.send_away(scene, who, "the host stands down")
            elif not intruders(scene.now, who.persona.host):
                servants.send_away(scene, who, "nobody is left to hunt")
