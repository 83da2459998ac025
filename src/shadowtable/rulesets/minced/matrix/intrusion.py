"""Breaking into things on the grid, and working on their data."""

from collections.abc import Callable

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.paydata import Paydata
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience, player_of
from shadowtable.engine.system import paydata
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.matrix import attempts, harm, icons, personas
from shadowtable.rulesets.minced.matrix.attempts import Hack, offer
from shadowtable.rulesets.minced.matrix.icons import Mark, Opposition
from shadowtable.rulesets.minced.matrix.state import Node
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


def _nodes_where(test: Callable[[Node, Character], object]) -> attempts.Among:
    return lambda world, actor: [
        mark for mark in icons.nodes(world, actor) if mark.node and test(mark.node, actor)
    ]


walled = _nodes_where(lambda node, actor: actor.id not in node.admins)
administered = _nodes_where(lambda node, actor: actor.id in node.admins)
encrypted = _nodes_where(lambda node, _: node.encrypted)
readable = _nodes_where(lambda node, _: not node.encrypted)
_mined = _nodes_where(lambda node, actor: node.bomb and (node.bomb_found or actor.npc))
_own_bombs = _nodes_where(lambda node, actor: node.bomb and node.bomber == actor.id)


def _devices(world: World, actor: Character) -> list[Mark]:
    return [*icons.nodes(world, actor), *icons.drones(world, actor)]


def _visible(world: World, actor: Character) -> list[Mark]:
    return [
        *icons.nodes(world, actor, wiped_too=True),
        *icons.drones(world, actor),
        *icons.rivals(world, actor),
    ]


def _untabbed(world: World, actor: Character) -> list[Mark]:
    found = (*_devices(world, actor), *icons.rivals(world, actor))
    return [mark for mark in found if mark.key not in actor.persona.tabs]


def _begin(scene: Scene, key: str, mark: Mark) -> Hack:
    hack = Hack.ask(scene, key, mark)
    hack.declare()
    return hack


def _grant(scene: Scene, mark: Mark, who: Character) -> None:
    if node := scene.now.matrix.nodes.get(mark.key):
        personas.edit_node(scene, mark.key).admins = tuple(dict.fromkeys((*node.admins, who.id)))
        scene.say(f"{who.name} has admin rights there.", who, verdict="Admin rights", tone=Tone.GOOD)


@offer(action, "break-firewall", "Break Firewall", walled)
def break_firewall(scene: Scene) -> None:
    mark = icons.ask(scene, walled(scene.world, scene.actor))
    scene.ask.note("As our stand-in, it gives admin rights.")
    if _begin(scene, "break-firewall", mark).against(mark.by_firewall(scene.world)):
        _grant(scene, mark, scene.actor)


@offer(action, "crack-file", "Crack Encrypted File", encrypted)
def crack_file(scene: Scene) -> None:
    mark = icons.ask(scene, encrypted(scene.world, scene.actor))
    if _begin(scene, "crack-file", mark).against(mark.by_rating()) and not _trips(scene, mark):
        personas.edit_node(scene, mark.key).encrypted = False
        scene.say("The encryption is broken.", verdict="File cracked", tone=Tone.GOOD)


@offer(action, "edit-file", "Copy, Edit or Delete File", readable)
def edit_file(scene: Scene) -> None:
    mark = icons.ask(scene, readable(scene.world, scene.actor))
    deeds = {"copied": "Copy", "edited": "Edit", "deleted": "Delete"}
    done = scene.ask.one("how", "To", deeds)
    scene.ask.verb = f"{deeds[done]} it"
    if done == "copied":
        paydata.check_for_room(scene.actor)
    name = scene.ask.text("file", "Which file")
    if _begin(scene, "edit-file", mark).against(mark.by_firewall(scene.world)) and not _trips(scene, mark):
        scene.say(f"{name or 'The file'} is {done}.", verdict=f"File {done}", tone=Tone.GOOD)
        if done == "copied":
            service = scene.actor.aura.service  # A sprite's copy would leave with it.
            master = scene.now.characters.get(service.master) if service else None
            paydata.keep(scene, master or scene.actor, Paydata(name or "A file", f"From {mark.name}."))


@offer(action, "change-data", "Change Basic Data", administered)
def change_data(scene: Scene) -> None:
    mark = icons.ask(scene, administered(scene.world, scene.actor))
    name = scene.ask.name("name", "Its new name", mark.name)
    scene.declare(f"{scene.actor.name}: Change Basic Data on {mark.name}", costs.free, audience=mark.audience)
    if attempts.keeps_moving(scene, mark):
        personas.edit_node(scene, mark.key).name = name
        scene.say(f"It is now called {name}.")


@offer(
    action,
    "invite",
    "Invite Persona",
    lambda world, actor: icons.rivals(world, actor) and administered(world, actor),
)
def invite(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    mark = icons.ask(scene, administered(world, actor), "Into")
    guest = scene.ask.character("guest", "Whom", (each.who for each in icons.rivals(world, actor) if each.who))
    scene.declare(
        f"{actor.name} invites {guest.name} into {mark.name}",
        attempts.matrix_turn,
        about=[guest],
        audience=mark.audience,
    )
    if attempts.keeps_moving(scene, mark):
        _grant(scene, mark, guest)


@offer(action, "matrix-perception", "Matrix Perception", _visible)
def matrix_perception(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    mark = icons.ask(scene, _visible(world, actor))
    if not _begin(scene, "matrix-perception", mark).against(mark.by_rating()):
        return
    found = [f"Device Rating {mark.rating}", f"Firewall {mark.firewall}"]
    if node := mark.node:
        found.append(f"a databomb of rating {node.bomb}" if node.bomb else "no databomb")
        personas.edit_node(scene, mark.key).bomb_found = bool(node.bomb)
    scene.say(f"It has {listed(found)}.", audience=player_of(actor), verdict="Laid open", tone=Tone.GOOD)


@offer(action, "tab-device", "Tab Device", _untabbed)
def tab_device(scene: Scene) -> None:
    actor = scene.actor
    mark = icons.ask(scene, _untabbed(scene.world, actor))
    if _begin(scene, "tab-device", mark).against(mark.by_firewall(scene.world)):
        personas.edit_persona(scene, actor).tabs += (mark.key,)
        scene.say("It is tabbed, and can be found again without a test.", verdict="Now tabbed", tone=Tone.GOOD)


@offer(action, "intercept", "Intercept Traffic", icons.nodes)
def intercept(scene: Scene) -> None:
    mark = icons.ask(scene, icons.nodes(scene.world, scene.actor))
    factors = Part("Outside factors", scene.ask.number("factors", "Dice that the GM adds against it", -10, 20))
    if net := _begin(scene, "intercept", mark).against(mark.by_rating(factors)):
        scene.say(
            f"The traffic is open to {scene.actor.name}, with {net} net. The GM says what it carries.",
            verdict="Traffic tapped",
            tone=Tone.GOOD,
        )


@offer(action, "spoof-command", "Spoof Command", _devices)
def spoof_command(scene: Scene) -> None:
    mark = icons.ask(scene, _devices(scene.world, scene.actor))
    frees = mark.who and scene.ask.switch("free", "The command: drop its rigger", True)
    command = "" if frees else scene.ask.text("command", "The command")
    if not _begin(scene, "spoof-command", mark).against(mark.by_firewall(scene.world)):
        return
    if frees and mark.who:
        garage.slave(scene, mark.who, None)
    else:
        scene.say(f"It obeys{f': {command}' if command else ''}.", verdict="It obeys", tone=Tone.GOOD)


@offer(action, "databomb", "Databomb", icons.nodes)
def databomb(scene: Scene) -> None:
    actor = scene.actor
    mark = icons.ask(scene, icons.nodes(scene.world, actor))
    successes, net = _begin(scene, "databomb", mark).contest(mark.by_rating())
    if not net:
        scene.say("It fails.", verdict="Hack fails")
    elif not _trips(scene, mark):
        rating = net if scene.world.settings.net_matrix_successes else successes
        node = personas.edit_node(scene, mark.key)
        node.bomb, node.bomber, node.bomb_found = rating, actor.id, not actor.npc
        scene.say(
            f"A databomb of rating {rating} is set.",
            audience=numbers_audience(actor),
            verdict="Databomb set",
            tone=Tone.GOOD,
        )


@offer(action, "disarm-databomb", "Disarm Databomb", _mined)
def disarm_databomb(scene: Scene) -> None:
    mark = icons.ask(scene, _mined(scene.world, scene.actor))
    bomb = Opposition("Databomb", (Part("Rating", mark.node.bomb if mark.node else 0),))
    if _begin(scene, "disarm-databomb", mark).against(bomb):
        node = personas.edit_node(scene, mark.key)
        node.bomb, node.bomber, node.bomb_found = 0, "", False
        scene.say("The databomb is disarmed.", verdict="Databomb disarmed", tone=Tone.GOOD)


@offer(action, "detonate", "Set off a databomb", _own_bombs)
def detonate(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    mark = icons.ask(scene, _own_bombs(world, actor))
    there = [each for each in scene.others() if personas.online(each)]
    admins = (each for each in there if mark.node and each.id in mark.node.admins)
    caught = (
        scene.ask.characters("caught", "Who is in that grid", there, admins, required=False) if there else []
    )
    scene.declare(
        f"{actor.name} sets off the databomb on {mark.name}",
        attempts.matrix_turn,
        audience=mark.audience,
        felt=any(not each.hidden for each in caught),
    )
    damage = _explode(scene, mark, caught)
    if not scene.seat.gm and _lurking(world):
        scene.schedule("databomb-spreads", damage=str(damage))


def _lurking(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.hidden and personas.online(each)]


@action("databomb-spreads", "Databomb", by=By.QUEUE, topic="matrix-actions")
def databomb_spreads(scene: Scene) -> None:
    """A player cannot name the hidden among those who are caught."""
    damage = int(scene.ask.fixed("damage"))
    scene.declare("The databomb, and those out of sight", audience=GM_ONLY)
    for lurker in stage.caught_unseen(scene, "the databomb", _lurking(scene.world)):
        _burn(scene, lurker, damage)


def _trips(scene: Scene, mark: Mark) -> bool:
    """Whether working on the data sets off someone else's bomb."""
    armed = bool(mark.node and mark.node.bomb and mark.node.bomber != scene.actor.id)
    if armed:
        _explode(scene, mark, [scene.actor])
    return armed


def _explode(scene: Scene, mark: Mark, caught: list[Character]) -> int:
    assert mark.node is not None
    damage = scene.roll(Roller(None, "Databomb", unasked=True, topic="matrix-actions"), total(mark.node.bomb))
    scene.say(
        f"A databomb goes off for {damage} biofeedback, and wipes the data.",
        verdict="Databomb goes off",
        tone=Tone.PHYSICAL,
    )
    node = personas.edit_node(scene, mark.key)
    node.bomb, node.bomber, node.bomb_found = 0, "", False
    node.wiped, node.encrypted = True, False
    for victim in caught:
        _burn(scene, victim, damage)
    return damage


def _burn(scene: Scene, victim: Character, damage: int) -> None:
    harm.biofeedback(scene, victim, damage)
    harm.check_grip(scene, victim)
