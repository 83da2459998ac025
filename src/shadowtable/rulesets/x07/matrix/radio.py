"""A character's own signals: wireless modes, personas, distress calls and jammers."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.x07.build import SIMLINKS, Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.legwork.signature import JAMMING
from shadowtable.rulesets.x07.matrix import attempts, icons, presence
from shadowtable.rulesets.x07.matrix.attempts import GROUP, METRES_PER_LEVEL
from shadowtable.rulesets.x07.matrix.icons import CABLED, LEVELLED_GEAR, REBOOTING
from shadowtable.rulesets.x07.matrix.state import Visit, Wireless
from shadowtable.rulesets.x07.rigging import fleet
from shadowtable.rulesets.x07.rigging.driving import FOIL
from shadowtable.rulesets.x07.rigging.state import Link
from shadowtable.rulesets.x07.settings import ROUND
from shadowtable.rulesets.x07.state import Character, Scene, World

MODES = {Wireless.OPEN: "Open", Wireless.DIRECTIONAL: "Directional", Wireless.OFF: "Off"}
MEANINGS = {
    Wireless.OPEN: "Gear and implants can be scanned and decked from anywhere.",
    Wireless.DIRECTIONAL: "Gear is off the air, and implants can be decked only from inside their beam.",
    Wireless.OFF: "Nothing can be decked, and nothing reaches the matrix or a drone.",
}

action = Actions(Faculty.MATRIX)


@action("wireless", "Wireless", group=GROUP, offered=icons.is_equipped, topic="wireless")
def set_wireless(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    before = actor.persona.wireless
    modes = {
        mode.value: name
        for mode, name in MODES.items()
        if mode is not Wireless.DIRECTIONAL or actor.build.has_simlink
    }
    mode = Wireless(ask.one("mode", "Mode", modes, before))
    cabled = ask.switch(
        "cabled", "Gear is cabled: safe, but +2 harder on all skill tests", bool(actor.effect(CABLED))
    )
    ask.note(MEANINGS[mode])
    if mode is Wireless.DIRECTIONAL and actor.effect(FOIL):
        scene.disallow("Faraday foil rules out directional mode.")
    scene.declare(f"{actor.name}'s wireless: {MODES[mode].lower()}", costs.primary("switching wireless"))
    scene.edit(actor).persona = replace(actor.persona, wireless=mode)
    scene.lift(actor, CABLED)
    if cabled:
        scene.affect(actor, scene.now.settings.conditions[CABLED].effect())
    if mode is Wireless.OPEN and before is not Wireless.OPEN:
        _reboot(scene, "It can be attacked already.")
    _drop_links(scene)


@action("new-persona", "Change persona", group=GROUP, offered=icons.is_equipped, topic="personas")
def new_persona(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note("It takes a round, and you leave every node. Nobody knows the new persona.")
    scene.declare(
        f"{actor.name} changes persona", costs.primary("rebooting"), audience=attempts.audience(actor)
    )
    presence.evict(scene, lambda visit: visit.who == actor.id)
    traces = (
        replace(each, recognised=False) if each.who == actor.id else each for each in scene.now.matrix.traces
    )
    presence.edit(scene).traces = tuple(traces)
    _reboot(scene, "The new persona is on its way.")


@action("distress-call", "Call for help", group=GROUP, offered=icons.is_equipped, topic="wireless")
def distress_call(scene: Scene) -> None:
    actor = scene.actor
    attempts.needs_a_link(scene)
    scene.declare(f"{actor.name} sends a distress call", costs.secondary)
    muted = actor.id in scene.world.matrix.muted
    news = "The call goes nowhere: the device was tampered with." if muted else "The call gets out."
    # The caller cannot tell whether it was blocked.
    scene.say(
        news, audience=EVERYONE if actor.npc else GM_ONLY, verdict="Call blocked" if muted else "Call gets out"
    )


def _has_jammer(_world: World, actor: Character) -> bool:
    return actor.build.has("gear", "jammer") is not None


@action("jammer", "Jammer on or off", group=GROUP, offered=_has_jammer, topic="wireless")
def switch_jammer(scene: Scene) -> None:
    actor, running = scene.actor, scene.actor.effect(JAMMING)
    level = max(pick.level for pick in actor.build.picked("gear") if pick.key == "jammer")
    does = f"wireless +{level} harder within {level * METRES_PER_LEVEL} m"
    scene.ask.note(f"While it is on: {does}, and it is {level} easier to detect.")
    scene.ask.verb = "Switch it off" if running else "Switch it on"
    scene.declare(f"{actor.name} switches the jammer {'off' if running else 'on'}", costs.secondary)
    if running:
        scene.lift(actor, JAMMING)
    else:
        loud = Modifier("concealment", -1, per_level=True)
        scene.affect(actor, Effect(JAMMING, "Jamming", (loud,), level, doing=does))


def _is_plain_npc(_world: World, actor: Character) -> bool:
    return actor.kind in (Kind.LEVELLED, Kind.HENCHMAN)


@action("fit-radio", "Matrix kit", by=By.GM, group=GROUP, offered=_is_plain_npc, topic="wireless")
def fit_radio(scene: Scene) -> None:
    actor, settings = scene.actor, scene.world.settings
    fitted = []
    for pick in (*(Pick("ware", key) for key in SIMLINKS), *(Pick("gear", key) for key in LEVELLED_GEAR)):
        row, had, least = settings.row(pick), actor.build.has(pick.table, pick.key), int(pick.key == "comlink")
        if level := scene.ask.scale(
            pick.key, row.name, range(least, row.levels + 1), had.level if had else least
        ):
            fitted.append(replace(pick, level=level))
    scene.declare(f"{actor.name}'s matrix kit", audience=GM_ONLY)
    kept = (pick for pick in actor.build.picks if pick.key not in (*SIMLINKS, *LEVELLED_GEAR))
    scene.edit(actor).build = replace(actor.build, picks=(*kept, *fitted))


def _reboot(scene: Scene, meanwhile: str) -> None:
    """Outside a fight, a round is no time at all."""
    if scene.now.fighting(scene.actor):
        about = f"The link can be used next round. {meanwhile}"
        scene.affect(
            scene.actor, Effect(REBOOTING, "Link starting up", ends=scene.now.clock + ROUND, about=about)
        )


def _drop_links(scene: Scene) -> None:
    """Whoever was inside something that is off the air now is thrown out."""
    actor = scene.current(scene.actor)
    cut_off = actor.persona.wireless is Wireless.OFF or not (
        actor.persona.wireless is Wireless.OPEN or actor.build.has_deck
    )

    def dropped(visit: Visit) -> bool:
        return (cut_off and visit.who == actor.id) or icons.find(scene.now, visit.device) is None

    for intruder, _device, visit in presence.intrusions(scene.world):
        if visit.detected and intruder.id != actor.id and dropped(visit):
            scene.say(f"{intruder.name} is thrown out.", intruder, verdict="Thrown out", tone=Tone.EFFECT)
    presence.evict(scene, dropped)
    steering = scene.current(actor).rig.steering
    if steering and steering.link is not Link.SEAT and actor.persona.wireless is Wireless.OFF:
        fleet.edit_rig(scene, actor).steering = None
        scene.say("The drone is left to its autopilot.")
