"""Devices, and what a Cybervirus does on them."""

from shadowtable.dice.sums import Handful, Total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.engine.text import counted
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core.events import StatusSet
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.matrix import harm, overwatch, persona
from shadowtable.rulesets.sr6.state import Character, Scene

COPIES, CONVERGES = 2, 3

action = Actions()


def _raise(scene: Scene, owner: Character, virus: Effect, by: int) -> None:
    key = statuses.instance_of(virus)
    if virus.secret:
        afflictions.note_down(scene, owner, virus.key, overwatch=afflictions.number(virus, "overwatch") + by)
    else:
        was = scene.current(owner).device(key)
        persona.store_device(scene, owner, key, replace(was, overwatch=was.overwatch + by))


def _tell(scene: Scene, owner: Character, virus: Effect, news: str) -> None:
    audience = GM_ONLY if virus.secret else numbers_audience(owner)
    scene.say(f"{owner.name}'s {virus.details.get('on', 'device')}: {news}.", owner, audience=audience)


def transmit(scene: Scene, owner: Character, key: str) -> None:
    """What the virus does once it has both its level and a connection."""
    now = scene.current(owner)
    virus = now.effect(f"cybervirus:{key}")
    if virus is None or now.persona.offline or not now.device(key).online:
        return
    if virus.level >= CONVERGES:
        _raise(scene, now, virus, max(0, scene.now.settings.convergence - overwatch.on_device(now, key)))
        _tell(scene, now, virus, "convergence. The host has its location and its data")
        if not virus.secret:  # A bricked device would give it away.
            scene.schedule(overwatch.CONVERGENCE, now, device=key)
    else:
        _tell(scene, now, virus, f"the virus sends its location{' and its data' * (virus.level >= COPIES)}")


@action("device", "Devices", group="Matrix", offered=stats.devices, needs=Faculty.NONE, topic="matrix")
def device(scene: Scene) -> None:
    ask, actor, names = scene.ask, scene.actor, stats.devices(scene.world, scene.actor)
    key = ask.aimed("device", "Device", names)
    was = actor.device(key)
    online = ask.switch(f"online_{key}", "Online", was.online)
    if online != was.online:
        costs.check_able(scene, actor, Faculty.MATRIX, "switch it")
    row = next(each for each in persona.carried(scene.world, actor) if each.key == key)
    if online and persona.is_bricked(scene.world, actor, row):
        raise IllegalError(f"{row.name} is bricked, and must be repaired first.")
    pulled = not online and row in persona.rig(scene.world, actor)
    if pulled and harm.lockers(scene.world, actor):
        scene.disallow(f"{actor.name} is link-locked: only Jack Out escapes.")
    title = f"{actor.name}'s {names[key]} is {'online' if online else 'offline'}"
    scene.declare(title, audience=numbers_audience(actor))
    persona.store_device(scene, actor, key, replace(was, online=online))
    if pulled and (actor.effect(persona.VR) or actor.persona.access or actor.persona.host):
        harm.dump(scene, actor)
    if not was.online:
        transmit(scene, actor, key)


@action("virus-incubates", "Cybervirus", by=By.QUEUE, topic="matrix")
def virus_incubates(scene: Scene) -> None:
    owner, key = scene.actor, scene.ask.fixed("status")
    scene.declare(f"{owner.name}'s Cybervirus incubates", audience=GM_ONLY)
    roller = Roller(
        None, "Until it grows", verdict=lambda hours: counted(hours, "hour"), unasked=True, secret=True
    )
    scene.schedule("virus-grows", owner, scene.roll(roller, Total((Handful(1),))) * HOUR, status=key)


@action("virus-grows", "Cybervirus", by=By.QUEUE, topic="matrix")
def virus_grows(scene: Scene) -> None:
    owner = scene.actor
    virus = owner.effect(scene.ask.fixed("status"))
    if virus and virus.level < CONVERGES:
        scene.declare(f"{owner.name}'s Cybervirus grows", audience=afflictions.audience(virus))
        afflictions.set_level(scene, owner, virus, virus.level + 1)
        transmit(scene, owner, statuses.instance_of(virus))
        afflictions.set_timers(scene, owner)


@action("virus-leaks", "Cybervirus", by=By.QUEUE, topic="matrix")
def virus_leaks(scene: Scene) -> None:
    """On each of the owner's turns. As an action of its own, a secret one leaves no mark in a player's log."""
    owner = scene.actor
    virus = owner.effect(scene.ask.fixed("status"))
    if virus and owner.device(statuses.instance_of(virus)).online and not owner.persona.offline:
        scene.declare(f"{owner.name}'s Cybervirus calls home", audience=afflictions.audience(virus))
        _raise(scene, owner, virus, 1)
        _tell(scene, owner, virus, "the virus adds 1 to the Overwatch Score")
        if not virus.secret:
            overwatch.change(scene, owner, 0)


def infect(scene: Scene, event: StatusSet) -> None:
    if statuses.kind_of(event.status) == "cybervirus":
        transmit(scene, scene.now.characters[event.who], statuses.instance_of(event.status))


def call_home(scene: Scene, owner: Character) -> None:
    for virus in statuses.of_kind(owner.effects, "cybervirus"):
        scene.schedule("virus-leaks", owner, status=virus.key)
