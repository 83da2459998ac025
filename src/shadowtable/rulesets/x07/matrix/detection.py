"""Noticing an intruder, and getting in their way."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, pools, rolling
from shadowtable.rulesets.x07.core.cover import Realm
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.legwork.people import stranger
from shadowtable.rulesets.x07.matrix import icons, presence
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.icons import Device
from shadowtable.rulesets.x07.state import Character, Scene, World

TOPIC = "matrix-detection"
MOST_MINUTES = 30

action = Actions(Faculty.MATRIX)


def sentry(world: World, device: Device) -> Character:
    """The most perceptive node on the route, as something that can roll."""
    on_the_way = (icons.of_node(key, world.matrix.nodes[key]) for key in icons.route(world, device.key))
    sharpest = max(on_the_way, key=lambda each: each.system, default=device)
    return stranger(sharpest.name, sharpest.system, Kind.IC)


def perception(world: World, who: Character) -> Pool:
    return pools.skill(world, who, "perception.matrix", topic=TOPIC)


def who_spots(
    scene: Scene, watchers: Iterable[Character], intruder: Character, device: Device, stealth: int
) -> list[Character]:
    """They roll in secret, so that a roll that fails tells nobody that there was one."""
    node = scene.world.matrix.nodes.get(device.key)
    masked = cover.current(scene.now, scene.current(intruder), Realm.MATRIX)

    def spots(watcher: Character) -> bool:
        pool = perception(scene.world, watcher).harder("Cover", masked).harder("Hits after the first", stealth)
        hops = node.hops if node and node.keeper == watcher.id else 0
        return rolling.roll(scene, pool.harder("Hops away", hops), secret=True) > 0

    return [each for each in watchers if spots(each)]


def interfere(scene: Scene, aware: Iterable[Character], intruder: Character, hits: int) -> int:
    """The hits that are left once each decker who knows of the attempt has had the chance to disrupt it."""
    world = scene.world
    for decker in aware:
        if not (hits and decker.build.has_deck and costs.can_disrupt(world, decker)):
            continue
        price = f" (−{costs.DISRUPTION} initiative)" if world.fighting(decker) else ""
        options = {"defend": f"Defend with Computer{price}", "pass": "Let it be"}
        if not decker.npc:
            # They know of it, so it is theirs to answer.
            scene.audience = EVERYONE
        question = f"{'Someone' if intruder.hidden else intruder.name} is decking the team"
        if scene.choose(decker, question, options, "defend", needs=Faculty.MATRIX, unable="pass") == "defend":
            costs.disrupt(scene, decker)
            pool = replace(pools.skill(world, decker, "computer"), topic="matrix-defence", needs=Faculty.MATRIX)
            removed = min(hits, rolling.roll(scene, pool, secret=decker.hidden))
            scene.say(f"{decker.name} takes away {counted(removed, 'hit')}.", decker)
            hits -= removed
    return hits


def raise_the_alarm(scene: Scene, intruder: Character, device: Device, spotters: Sequence[Character]) -> None:
    """Those who spotted the intruder lock them in combat, and so does the IC of a node that has."""
    ic = presence.ic_in(scene.now, device.key)
    fighters = {each.id: each for each in (*spotters, *ic) if each.id in scene.now.characters}
    presence.edit_trace(scene, intruder, device.key).recognised = True
    visit = presence.visit_of(scene.now, intruder, device.key)
    facing = [intruder, *(fighters.values() if visit else ())]
    heard = any(each and not each.npc for each in (intruder, device.owner, *spotters))
    for each in facing if heard else ():
        scene.edit(each).hidden = False
    if visit:
        opponents = tuple(dict.fromkeys((*visit.opponents, *fighters)))
        intrusion = presence.edit_visit(scene, intruder, device.key)
        intrusion.detected, intrusion.opponents = True, opponents
    news = f"{intruder.name} is detected {'in' if visit else 'at'} {device.name}"
    if visit and fighters:
        news += f", and locked in combat with {listed(each.name for each in fighters.values())}"
        stage.join_fight(scene, intruder, *fighters.values())
    about = ",".join(each.id for each in (*facing, device.owner) if each)
    scene.schedule("alarm", news=f"{news}.", about=about, audience=EVERYONE if heard else GM_ONLY)


@action("alarm", "Alarm", by=By.QUEUE, topic=TOPIC)
def alarm(scene: Scene) -> None:
    """An entry of its own, as the attempt that set it off may have been secret."""
    news, about = scene.ask.fixed("news"), scene.ask.fixed("about").split(",")
    scene.declare("An alarm in the matrix", audience=Audience(scene.ask.fixed("audience", EVERYONE)))
    scene.say(news, *map(scene.world.characters.get, about), verdict="Detected", tone=Tone.PHYSICAL)


def _undetected(world: World, _actor: object = None) -> dict[str, tuple[Character, Device, int]]:
    return {
        f"{who.id}@{device.key}": (who, device, visit.stealth)
        for who, device, visit in presence.intrusions(world)
        if not visit.detected
    }


@action("linger", "A node looks again", by=By.TABLE, group=GROUP, offered=_undetected, topic=TOPIC)
def linger(scene: Scene) -> None:
    lingering = _undetected(scene.world)
    names = {key: f"{who.name} in {device.name}" for key, (who, device, _stealth) in lingering.items()}
    intruder, device, stealth = lingering[scene.ask.one("visit", "For", names)]
    minutes = scene.ask.number("minutes", "Minutes that they linger", 1, MOST_MINUTES, 1)
    scene.declare(f"{intruder.name} lingers in {device.name}", about=[intruder, device.owner], audience=GM_ONLY)
    for minute in range(1, minutes + 1):
        if spotters := who_spots(scene, [sentry(scene.world, device)], intruder, device, stealth):
            scene.say(f"It notices in minute {minute}.", verdict="Noticed", tone=Tone.PHYSICAL)
            raise_the_alarm(scene, intruder, device, spotters)
            return
    scene.say("It notices nothing.", verdict="Unnoticed")


@action("sweep-devices", "Check for intruders", group=GROUP, offered=icons.is_equipped, topic=TOPIC)
def sweep_devices(scene: Scene) -> None:
    """The roll is made at the owner's own limit, which would otherwise tell them that someone is there."""
    world, actor = scene.world, scene.actor
    pool = rolling.circumstances(scene, ())(perception(world, actor))
    rolling.show(scene, pool)
    cost = [] if actor.build.has_deck else [costs.primary("checking for intruders")]
    scene.declare(f"{actor.name} checks for intruders", *cost)
    hits, found = rolling.roll(scene, pool), False
    for intruder, device, stealth in _undetected(world).values():
        theirs = any(each.id == actor.id for each in presence.defenders(world, device))
        if theirs and hits > stealth + cover.current(world, intruder, Realm.MATRIX):
            raise_the_alarm(scene, intruder, device, [actor])
            found = True
    if not found:
        scene.say("Nobody is found.", verdict="Nobody found")
