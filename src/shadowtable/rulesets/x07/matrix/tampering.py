"""What reading and writing achieve, by the kind of device."""

from collections.abc import Callable
from functools import partial

from shadowtable.engine.actions.forms import MAX_NAME
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.legwork.signature import JAMMING
from shadowtable.rulesets.x07.matrix import paydata, presence
from shadowtable.rulesets.x07.matrix.devices import DRONE, NODE, Device
from shadowtable.rulesets.x07.matrix.state import Paydata
from shadowtable.rulesets.x07.rigging import control, fleet
from shadowtable.rulesets.x07.rigging.state import Link, Steering
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene

Outcome = Callable[[Scene, Device], None]
Writes = dict[str, tuple[str, Outcome]]

FEEDS = {
    "cyberdeck": "sees all that the whole team and its drones see",
    "riggercontrol": "sees all that the rigger and the drones see",
    "simlink": "sees all that its owner sees, and their wireless devices",
    "comlink": "reads its messages and files, which count as plain text",
    DRONE: "sees through its sensors",
}
TO_THE_END_OF_NEXT_ROUND = 2 * ROUND


def ask_read(scene: Scene, device: Device) -> Outcome:
    """Only nodes and comlinks hold files."""
    if device.kind not in (NODE, "comlink"):
        return _read
    paydata.check_for_room(scene.actor)
    return partial(_read, copy=scene.ask.text("copy", "File to copy (optional)", most=MAX_NAME))


def _read(scene: Scene, device: Device, copy: str = "") -> None:
    actor, node = scene.actor, scene.now.matrix.nodes.get(device.key)
    scene.say(f"{actor.name} {FEEDS.get(device.kind, 'reads what is there')}.")
    contents = node.contents if node else ""
    if copy or contents:
        paydata.keep(scene, actor, Paydata(copy or f"Data from {device.name}", contents))
    if contents:
        scene.say(contents, audience=player_of(actor))


def ask_write(scene: Scene, device: Device) -> Outcome:
    """The writes that have a rule of their own, and any other in the player's words."""
    writes = WRITES.get(device.kind, {})
    options = {key: name for key, (name, _outcome) in writes.items()} | {"other": "Something else"}
    chosen = scene.ask.one("write", "So as to", options) if writes else "other"
    if chosen in writes:
        return writes[chosen][1]
    what = scene.ask.text("what", "What it should do (optional)", most=120)
    knows = device.owner is None and scene.actor.build.has("moves", "polterdeck")
    return partial(_other, what=what, polter=bool(knows and scene.ask.switch("polterdeck", "Polterdeck")))


def _other(scene: Scene, device: Device, what: str, *, polter: bool) -> None:
    scene.say(f"{device.name} obeys{f': {what}' if what else '.'}", scene.actor, device.owner)
    nodes = scene.now.matrix.nodes
    if polter and (node := nodes.get(device.key)):
        alike = (each for each in nodes.values() if (each.kind, each.behind) == (node.kind, node.behind))
        names = [each.name for each in alike if each is not node and each.known]
        scene.say(
            f"Polterdeck: the devices like it nearby act up{f', {listed(names)} among them' if names else ''}."
        )


def _owner(device: Device) -> Character:
    assert device.owner is not None
    return device.owner


def _briefly(scene: Scene, victims: list[Character], condition: str, length: int) -> None:
    row = scene.now.settings.matrix_conditions[condition]
    for each in victims:
        scene.affect(each, row.effect(source=scene.actor.id, ends=scene.now.clock + length))
        scene.say(f"{each.name} is {row.name.lower()}.", each)


def _deceive_the_owner(scene: Scene, device: Device) -> None:
    _briefly(scene, [_owner(device)], "deceived", ROUND)


def _deceive_the_team(scene: Scene, device: Device) -> None:
    team = [each for each in scene.everyone() if each.npc == _owner(device).npc and each.kind.living]
    _briefly(scene, team, "deceived", ROUND)


def _give_an_order(scene: Scene, device: Device) -> None:
    """It lasts into the next round, as the drone may have had its turn in this one."""
    owner = _owner(device)
    drones = (
        [owner]
        if device.kind == DRONE
        else [control.steered_by(scene.now, owner), *fleet.launched(scene.now, owner)]
    )
    found = list({each.id: each for each in drones if each and not stats.is_out(scene.now, each)}.values())
    _briefly(scene, found, "hijacked", TO_THE_END_OF_NEXT_ROUND)
    seen = any(map(scene.seat.sees, found))
    scene.say(
        f"{scene.actor.name} says what to do with the next action." if seen else "It steers no drone just now."
    )


def _take_the_wheel(scene: Scene, device: Device) -> None:
    drone = _owner(device)
    if driver := control.driver_of(scene.now, drone):
        fleet.edit_rig(scene, driver).steering = None
    fleet.edit_rig(scene, scene.actor).steering = Steering(drone.id, Link.MATRIX)
    scene.say(f"{scene.actor.name} steers {drone.name} now.", scene.actor, drone)


def _mute(scene: Scene, device: Device) -> None:
    owner = _owner(device)
    presence.edit(scene).muted = tuple(dict.fromkeys((*scene.now.matrix.muted, owner.id)))
    scene.say(f"{owner.name}'s distress calls will go nowhere.", owner)


def _stop_jamming(scene: Scene, device: Device) -> None:
    scene.lift(_owner(device), JAMMING)
    scene.say(f"{device.name} is off.", scene.actor, device.owner)


_MUTE: Writes = {"mute": ("Block distress calls", _mute)}
_ORDER: Writes = {"order": ("Give one order", _give_an_order)}
WRITES: dict[str, Writes] = {
    "cyberdeck": {"deceive": ("Deceive the whole team", _deceive_the_team), **_MUTE},
    "simlink": {"deceive": ("Deceive its owner", _deceive_the_owner), **_MUTE},
    "riggercontrol": _ORDER,
    DRONE: {**_ORDER, "steer": ("Take over the steering", _take_the_wheel)},
    "comlink": _MUTE,
    "jammer": {"off": ("Switch it off", _stop_jamming)},
}
