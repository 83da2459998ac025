"""What reading and writing achieve, by the kind of device."""

from collections.abc import Callable
from functools import partial

from shadowtable.engine.actions.forms import MAX_NAME
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.paydata import Paydata
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.system import paydata
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health.hindrances import HIJACKED
from shadowtable.rulesets.x07.legwork.signature import JAMMING
from shadowtable.rulesets.x07.matrix import hijacking, presence
from shadowtable.rulesets.x07.matrix.icons import DRONE, NODE, Device
from shadowtable.rulesets.x07.rigging import fleet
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


def ask_read(scene: Scene, device: Device) -> Outcome:
    """Only nodes and comlinks hold files."""
    if device.kind not in (NODE, "comlink"):
        return _read
    paydata.check_for_room(scene.actor)
    return partial(_read, copy=scene.ask.text("copy", "File to copy (optional)", most=MAX_NAME))


def _read(scene: Scene, device: Device, copy: str = "") -> None:
    actor, node = scene.actor, scene.now.matrix.nodes.get(device.key)
    scene.say(
        f"{actor.name} {FEEDS.get(device.kind, 'reads what is there')}.", verdict="Reads it", tone=Tone.GOOD
    )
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
    if chosen == "order":
        return partial(_give_an_order, victim=hijacking.ask_victim(scene, device))
    if chosen in writes:
        return writes[chosen][1]
    what = scene.ask.text("what", "What it should do (optional)", most=120)
    knows = device.owner is None and scene.actor.build.has("moves", "polterdeck")
    return partial(_other, what=what, polter=bool(knows and scene.ask.switch("polterdeck", "Polterdeck")))


def _other(scene: Scene, device: Device, what: str, *, polter: bool) -> None:
    scene.say(
        f"{device.name} obeys{f': {what}' if what else '.'}",
        scene.actor,
        device.owner,
        verdict="It obeys",
        tone=Tone.GOOD,
    )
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
        scene.say(f"{each.name} is {row.name.lower()}.", each, verdict=row.name, tone=Tone.EFFECT)


def _deceive_the_owner(scene: Scene, device: Device) -> None:
    _briefly(scene, [_owner(device)], "deceived", ROUND)


def _deceive_the_team(scene: Scene, device: Device) -> None:
    team = [each for each in scene.everyone() if each.stands_with(_owner(device)) and each.kind.living]
    _briefly(scene, team, "deceived", ROUND)


def _give_an_order(scene: Scene, device: Device, victim: Character | None = None) -> None:
    """The drones obey at once, and that was their next action."""
    owner = _owner(device)
    drones = (
        [owner]
        if device.kind == DRONE
        else [crew.steered_by(scene.now, owner), *fleet.launched(scene.now, owner)]
    )
    found = {each.id: each for each in drones if each and not stats.is_out(scene.now, each)}.values()
    for drone in found:
        turn = scene.now.turn(crew.mind(scene.now, drone))
        obeyed = drone.effect(HIJACKED)
        _briefly(scene, [drone], HIJACKED, 2 * ROUND if turn and turn.done else ROUND)
        if victim and victim.id != drone.id and not obeyed:
            scene.schedule(hijacking.OBEY, drone, target=victim.id)
    if not any(map(scene.seat.sees, found)):
        scene.say("It steers no drone just now.", verdict="No drone")


def _take_the_wheel(scene: Scene, device: Device) -> None:
    drone = _owner(device)
    if driver := crew.driver_of(scene.now, drone):
        fleet.edit_rig(scene, driver).steering = None
    fleet.edit_rig(scene, scene.actor).steering = Steering(drone.id, Link.MATRIX)
    scene.say(
        f"{scene.actor.name} steers {drone.name} now.",
        scene.actor,
        drone,
        verdict="Taken over",
        tone=Tone.EFFECT,
    )


def _mute(scene: Scene, device: Device) -> None:
    owner = _owner(device)
    presence.edit(scene).muted = tuple(dict.fromkeys((*scene.now.matrix.muted, owner.id)))
    scene.say(
        f"{owner.name}'s distress calls will go nowhere.", owner, verdict="Calls blocked", tone=Tone.EFFECT
    )


def _stop_jamming(scene: Scene, device: Device) -> None:
    scene.lift(_owner(device), JAMMING)
    scene.say(f"{device.name} is off.", scene.actor, device.owner, verdict="Jammer off", tone=Tone.GOOD)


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
