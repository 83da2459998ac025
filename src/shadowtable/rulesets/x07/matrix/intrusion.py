"""Breaking into a node or a device, reading and writing there, and leaving."""

from dataclasses import replace
from functools import partial

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07.core import crew, pools, rolling
from shadowtable.rulesets.x07.core import rules as checks
from shadowtable.rulesets.x07.matrix import attempts, detection, icons, passing, presence, tampering
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.icons import DRONE, Device
from shadowtable.rulesets.x07.state import Character, Scene, World

MOST_AT_ONCE = 4

action = Actions(Faculty.MATRIX)


@action("enter-node", "Deck into something", group=GROUP, offered=icons.is_equipped, topic="decking")
def enter(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    inside = presence.entered(world, actor)
    outside = {each.key: each for each in icons.targets(world, scene.seat, actor) if each.key not in inside}
    device = outside[scene.ask.aimed("device", "Into", {key: each.name for key, each in outside.items()})]
    # Any drone might be on the beam of someone unseen, so the form asks about every one.
    bounced = (device.beamed or device.kind == DRONE) and scene.ask.switch(
        "bounce", "The signal is bounced from inside their beam"
    )
    driver, reached = device.owner and crew.driver_of(world, device.owner), bounced or not device.beamed
    stays = passing.ask_to_stay(scene, device.key)
    pool = attempts.computer(scene, "implant-attacks" if device.implant else "decking", "System", device.system)
    rolling.show(scene, pool)
    attempts.needs_a_link(scene)
    if not reached and (driver is None or scene.seat.sees(driver)):
        scene.disallow(
            f"{device.name} is directional. Put a drone or a device into the beam, and bounce off it."
        )
    _check_the_route(scene, device)
    scene.declare(
        f"{actor.name} decks into {device.name}",
        attempts.takes_an_action,
        *([partial(attempts.show_up, to=device.owner)] if device.owner and device.implant else []),
        about=[device.owner],
        felt=True,
        audience=EVERYONE if device.implant else attempts.audience(actor),
    )
    hits = rolling.roll(scene, pool)
    if not (reached or scene.seat.gm):
        scene.say(f"{actor.name} is kept out.", verdict="Kept out")
        scene.say(f"{device.name} is steered on a beam, and this was not bounced.", audience=GM_ONLY)
    elif device.implant:
        _force_an_implant(scene, device, hits)
    else:
        _slip_in(scene, device, hits)
    _go_on_in(scene, device, stays)


@action("access", "Read or write", group=GROUP, offered=presence.entered, topic="decking")
def access(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    inside = presence.entered(world, actor)
    device = inside[ask.aimed("device", "In", {key: each.name for key, each in reversed(inside.items())})]
    limits = {"read": settings.read_limit, "write": settings.write_limit}
    deed = ask.one(
        "deed", "To", {deed: f"{deed.capitalize()} (harder by {limit})" for deed, limit in limits.items()}
    )
    outcome = tampering.ask_write(scene, device) if deed == "write" else tampering.ask_read(scene, device)
    stays = passing.ask_to_stay(scene, device.key)
    with ask.folded("More modifiers"):
        times = (
            1
            if world.fighting(actor)
            else ask.scale("times", "Accesses at once", range(1, MOST_AT_ONCE + 1), 1)
        )
    pool = attempts.computer(scene, "decking", deed.capitalize(), limits[deed])
    pool = pool.harder("System", device.system * settings.system_hinders_access)
    rolling.show(scene, pool)
    attempts.needs_a_link(scene)
    visit = presence.visit_of(world, actor, device.key)
    assert visit is not None
    if lockers := list(filter(scene.seat.sees, presence.lockers(world, device, visit))):
        scene.disallow(f"{actor.name} is locked in combat with {listed(each.name for each in lockers)}.")
    scene.ask.verb = deed.capitalize()
    scene.declare(
        f"{actor.name} {deed}s in {device.name}",
        attempts.takes_an_action,
        lambda scene: _go_on_in(scene, device, stays),
        about=[device.owner],
        felt=True,
        audience=EVERYONE if visit.detected else attempts.audience(actor),
    )
    rolled = [rolling.roll(scene, pool) for _ in range(times)]
    stealth, guards = max(0, min(rolled) - 1), presence.guards(world, device)
    # A node's guards look when someone enters, but a team's deckers watch its gear all the time.
    watchers = [] if visit.detected else [detection.sentry(world, device), *(guards if device.owner else ())]
    spotters = detection.who_spots(scene, watchers, actor, device, stealth)
    left = [detection.interfere(scene, guards if visit.detected else spotters, actor, hits) for hits in rolled]
    _leave_a_trace(scene, device, min(rolled), stealth)
    if times > 1:
        scene.say(f"{sum(map(bool, left))} of {times} succeed.")
    if device.key not in presence.entered(scene.now, actor):
        scene.say("The link was lost meanwhile, and nothing comes of it.", verdict="Link lost")
        return
    if any(left):
        outcome(scene, device)
    elif times == 1:
        scene.say("It fails.", verdict="Access fails")
    if spotters:
        detection.raise_the_alarm(scene, actor, device, spotters)


@action("leave-node", "Leave", group=GROUP, offered=presence.entered, topic="personas")
def leave(scene: Scene) -> None:
    actor, inside = scene.actor, presence.entered(scene.world, scene.actor)
    left = scene.ask.many("devices", "Leave", {key: each.name for key, each in inside.items()}, inside)
    if not left:
        scene.ask.mark("Tick at least one.")
    scene.declare(
        f"{actor.name} leaves {listed(inside[key].name for key in left)}",
        attempts.takes_an_action,
        about=[inside[key].owner for key in left],
        audience=attempts.audience(actor),
    )
    presence.evict(scene, lambda visit: visit.who == actor.id and visit.device in left)


def _go_on_in(scene: Scene, device: Device, stays: bool) -> None:
    if presence.visit_of(scene.now, scene.actor, device.key):
        presence.edit_visit(scene, scene.actor, device.key).stays = stays
    passing.act_in(scene, device.key)


def _check_the_route(scene: Scene, device: Device) -> None:
    world, inside = scene.world, presence.entered(scene.world, scene.actor)
    for key in reversed(icons.route(world, device.key)[1:]):
        node = world.matrix.nodes[key]
        if node.secured and key not in inside:
            name = node.name if node.known or scene.seat.gm else "a secured node"
            scene.disallow(f"The way to {device.name} leads through {name}, which must be entered first.")


def _force_an_implant(scene: Scene, device: Device, hits: int) -> None:
    """The owner feels it at once, but bars the way only by fighting back."""
    world, actor, owner = scene.world, scene.actor, device.owner
    assert owner is not None
    hits = detection.interfere(scene, presence.guards(world, device), actor, hits)
    if hits and icons.is_equipped(world, owner):
        will = replace(pools.attributes(world, owner, "wil"), topic="implant-attacks", needs=Faculty.MIND)
        defence = will.harder("Attacker's hits", hits).roller(rolling.defence_verdict)
        hits = checks.resist(scene.play(world.settings, defence=defence), hits, will.check)
    if hits > 0:
        presence.edit_visit(scene, actor, device.key).detected = True
        scene.say(
            f"{actor.name} is in, and {owner.name} feels it.",
            actor,
            owner,
            verdict="In, and felt",
            tone=Tone.GOOD,
        )
    else:
        scene.say(
            f"{actor.name} is kept out, and {owner.name} feels the attempt.", actor, owner, verdict="Kept out"
        )


def _slip_in(scene: Scene, device: Device, hits: int) -> None:
    world, actor = scene.world, scene.actor
    guards, recognised = presence.guards(world, device), presence.trace_of(world, actor, device.key).recognised
    spotters = guards if recognised else detection.who_spots(scene, guards, actor, device, 0)
    if detection.interfere(scene, spotters, actor, hits):
        presence.edit_visit(scene, actor, device.key)
        scene.say(f"{actor.name} is in.", verdict="Gets in", tone=Tone.GOOD)
        _look_around(scene, device.key)
    else:
        scene.say(f"{actor.name} is kept out.", verdict="Kept out")
    if recognised:
        scene.say("This persona is known here.", audience=player_of(actor))
    if spotters or recognised:
        detection.raise_the_alarm(scene, actor, device, spotters)


def _look_around(scene: Scene, key: str) -> None:
    nodes = scene.now.matrix.nodes
    if scene.actor.npc or key not in nodes:
        return
    near = [each for each, node in nodes.items() if key in (each, node.behind) or each == nodes[key].behind]
    if new := [nodes[each].name for each in near if not nodes[each].known and each != key]:
        scene.say(f"From here, {listed(new)} can be seen.")
    for each in near:
        presence.make_known(scene, each)


def _leave_a_trace(scene: Scene, device: Device, hits: int, stealth: int) -> None:
    actor = scene.actor
    before = presence.trace_of(scene.now, actor, device.key).hits
    presence.edit_trace(scene, actor, device.key).hits = hits if before is None else min(before, hits)
    if presence.visit_of(scene.now, actor, device.key):
        presence.edit_visit(scene, actor, device.key).stealth = stealth


def can_access(world: World, who: Character) -> bool:
    """Whether they are inside anything that nobody bars them from."""
    return any(
        intruder.id == who.id and not presence.lockers(world, device, visit)
        for intruder, device, visit in presence.intrusions(world)
    )
