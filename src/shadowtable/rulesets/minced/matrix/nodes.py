"""The GM's side of the Matrix: what is on the grid, its noise, and its IC."""

from collections.abc import Collection

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import NodesCleared
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.errors import InputError, StaleError
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.matrix import personas, resonance
from shadowtable.rulesets.minced.matrix.state import Node
from shadowtable.rulesets.minced.state import Character, Scene, World

HIGHEST, MOST_NODES = 20, 40

action = Actions()


@action("node", "Put something on the grid", by=By.TABLE, group="Scene", topic="matrix", prepared=True)
def set_node(scene: Scene) -> None:
    ask, nodes, key = scene.ask, scene.world.matrix.nodes, scene.ask.fixed("node")
    if key and key not in nodes:
        raise StaleError("That is no longer on the grid.")
    if not key and len(nodes) >= MOST_NODES:
        raise InputError(f"The grid holds at most {MOST_NODES} things. Remove some first.")
    old = nodes.get(key, Node("Host", 4, 4))
    node = replace(
        old,
        name=ask.name("name", "A host, device or file called", old.name),
        rating=ask.number("rating", "Device Rating", 1, HIGHEST, old.rating),
        firewall=ask.number("firewall", "Firewall", 0, HIGHEST, old.firewall),
        bomb=ask.number("bomb", "Rating of its databomb", 0, 200, old.bomb),
        encrypted=ask.switch("encrypted", "Encrypted", old.encrypted),
        secret=ask.switch("secret", "The players have not found it yet", old.secret),
    )
    if old.wiped and ask.switch("restore", "Restore it"):
        node = replace(node, wiped=False, damage=0, crashed=())
    if hackers := [each for each in scene.everyone() if personas.device(scene.world, each)]:
        admins = ask.characters(
            "admins",
            "Admin rights",
            hackers,
            (each for each in hackers if each.id in old.admins),
            required=False,
        )
        node = replace(node, admins=tuple(each.id for each in admins))
    if key and ask.switch("remove", "Take it off the grid"):
        scene.declare(f"{old.name} leaves the grid", audience=GM_ONLY if old.secret else EVERYONE)
        _remove(scene, [key])
        return
    news = not node.secret and (not key or old.secret)
    scene.declare(f"On the grid: {node.name}", audience=EVERYONE if news else GM_ONLY)
    personas.put_node(
        scene, key or scene.new_id(), replace(node, bomb_found=node.bomb_found and bool(node.bomb))
    )


def names(world: World) -> dict[str, str]:
    return {key: node.name for key, node in world.matrix.nodes.items()}


def cleared(scene: Scene, event: NodesCleared) -> None:
    _remove(scene, event.keys)


def _remove(scene: Scene, keys: Collection[str]) -> None:
    left = {key: each for key, each in scene.now.matrix.nodes.items() if key not in keys}
    scene.edit_world().matrix = replace(scene.now.matrix, nodes=left)


@action("noise", "Noise", by=By.TABLE, group="Scene", topic="matrix-conditions", prepared=True)
def set_noise(scene: Scene) -> None:
    matrix = scene.world.matrix
    noise = scene.ask.number("noise", "Noise here", 0, HIGHEST, matrix.noise)
    clears = personas.jammed(scene.world) and scene.ask.switch("clear", "The jamming is left behind")
    scene.declare(f"The noise is {noise}")
    scene.edit_world().matrix = replace(
        scene.now.matrix, noise=noise, jammed_until=0 if clears else matrix.jammed_until
    )


@action("deploy-ic", "Deploy IC", by=By.TABLE, group="Scene", topic="matrix-conditions", prepared=True)
def deploy_ic(scene: Scene) -> None:
    row = scene.ask.row("kind", "IC", (row for row in scene.world.settings.sprites.values() if row.ice))
    rating = scene.ask.number("rating", "Rating", 1, HIGHEST, 4)
    scene.ask.note(resonance.describe_sprite(row))
    scene.declare("The grid deploys IC")
    build = Build(
        kind=Kind.IC,
        level=rating,
        picks=(*(Pick("programs", key) for key in row.programs), Pick("sprites", row.key)),
    )
    ice = stage.arrive(scene, Character(name=row.name, npc=True, build=build))
    scene.say(f"{ice.name} appears.", ice, verdict="IC deployed", tone=Tone.EFFECT)
    stage.join_fight(scene, ice)
