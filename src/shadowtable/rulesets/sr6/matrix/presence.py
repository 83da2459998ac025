"""Getting into the Matrix, about in it, and out of it."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import costs, pace
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.events import Sneaked
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.magic import servants
from shadowtable.rulesets.sr6.magic.rules import half
from shadowtable.rulesets.sr6.matrix import devices, harm, icons, overwatch, persona
from shadowtable.rulesets.sr6.matrix.persona import ATTACK, LIVING, MENU, PROCESSING, SLEAZE, VR
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX

MODES = {"": "Augmented reality", "cold": "VR, cold sim", "hot": "VR, hot sim"}
MINORS = {"sends a message": "Send a message", "changes an icon": "Change an icon"}
SIM_DICE = {"cold": 2, "hot": 3}

action = Actions(Faculty.MATRIX)


def has_a_body(world: World, who: Character) -> bool:
    return who.living and persona.exists(world, who) and not who.effect(persona.REBOOTING)


def is_user(world: World, who: Character) -> bool:
    return has_a_body(world, who) and not who.persona.offline


def _check_unlocked(scene: Scene) -> None:
    if harm.lockers(scene.world, scene.actor):
        scene.disallow(f"{scene.actor.name} is link-locked: only Jack Out escapes.")


def enter_sim(scene: Scene, who: Character, sim: str, **rigging: int | str) -> None:
    """A rigger stays in their `machine`, and on their `cable`, for as long as they stay in VR."""
    before = scene.current(who)
    if sim:
        processing = persona.figures(scene.now, before)[PROCESSING]
        dice = SIM_DICE[sim] + persona.jack_figures(persona.cyberjack(before))[-1]
        held = vr.details if (vr := before.effect(VR)) else {}
        rigging = {name: held[name] for name in ("machine", "cable") if name in held} | rigging
        intuition = stats.value(scene.now, before, "intuition")
        score = intuition + (intuition if rigging.get("cable") else processing)
        scene.affect(who, pace.elsewhere(scene.now, VR, score, dice, sim=sim, on=f"{sim} sim", **rigging))
    else:
        scene.lift(who, VR)
    pace.shift(scene, before)


@action("matrix-mode", "AR or VR", group=MENU, offered=has_a_body, topic="personas")
def switch_mode(scene: Scene) -> None:
    actor, now = scene.actor, persona.sim(scene.actor)
    modes = {key: name for key, name in MODES.items() if key != "cold" or not persona.is_living(actor)}
    others = {key or "ar": name for key, name in modes.items() if key != now or actor.persona.offline}
    chosen = scene.ask.one("mode", "Mode", others, "ar" if now or actor.persona.offline else "hot")
    sim = "" if chosen == "ar" else chosen
    scene.ask.note("In VR the body lies helpless. Biofeedback is Stun in cold sim, and Physical in hot.")
    _check_unlocked(scene)
    scene.ask.verb = f"Go into {sim}-sim VR" if sim else "Leave VR" if now else "Go online"
    scene.declare(f"{actor.name} switches mode", costs.actions(minors=1))
    persona.go_online(scene, actor)
    enter_sim(scene, actor, sim)
    scene.say(f"{actor.name} is online: {MODES[sim]}.", verdict=MODES[sim], tone=Tone.EFFECT)
    for key in stats.devices(scene.world, actor) if actor.persona.offline else ():
        devices.transmit(scene, actor, key)


def _ask_points(scene: Scene) -> dict[str, int]:
    world, actor, resonance = scene.world, scene.actor, persona.rating(scene.world, scene.actor)
    points = {}
    for name, mental in LIVING.items():
        most = min(half(stats.value(world, actor, mental)), world.settings.most_augmentation)
        points[name] = scene.ask.scale(
            name, f"Points on {MATRIX[name]}", range(most + 1), actor.persona.points.get(name, 0)
        )
    if sum(points.values()) > resonance:
        scene.disallow(f"Resonance {resonance} gives {counted(resonance, 'point')} to place.")
    return {name: each for name, each in points.items() if each}


def _ask_sources(scene: Scene) -> tuple[dict[str, str], int]:
    """And the swaps that it takes."""
    actor, given = scene.actor, persona.hardware(scene.world, scene.actor)
    movable = {name: str(figure) for name, figure in given.items() if figure}
    was = {name: actor.persona.sources.get(name, name) for name in movable}
    was = was if set(was.values()) == set(movable) else {name: name for name in movable}
    order, swaps = dict(was), 0
    for name in movable if len(movable) > 1 else ():
        # Taking a figure that another has swaps the two.
        source = scene.ask.one(name, MATRIX[name], movable, order[name])
        if source not in (was[name], order[name]):
            holder = next(each for each in order if order[each] == source)
            order[holder], order[name], swaps = order[name], source, swaps + 1
    hacked_in = any(held.hacked for held in actor.persona.access.values())
    if hacked_in and any(order.get(each) != was.get(each) for each in (ATTACK, SLEAZE)):
        scene.disallow("Attack and Sleaze are fixed while hacked access is held.")
    scene.ask.note(", ".join(f"{MATRIX[name]} {given[source]}" for name, source in order.items()))
    return {name: source for name, source in order.items() if name != source}, swaps


@action("configure", "Attributes and programs", group=MENU, offered=is_user, topic="personas")
def configure(scene: Scene) -> None:
    ask, world, actor, was = scene.ask, scene.world, scene.actor, scene.actor.persona
    if persona.is_living(actor):
        new = replace(was, points=_ask_points(scene))
        minors = int(new.points != was.points)
    else:
        (sources, swaps), owned = _ask_sources(scene), persona.programs(world, actor)
        names = {key: row.name + " (crashed)" * (key in was.crashed) for key, row in owned.items()}
        running = tuple(ask.many("running", "Running", names, was.running)) if owned else ()
        if len(running) > (room := persona.slots(world, actor, [owned[key] for key in running])):
            raise IllegalError(f"{actor.name} can run {counted(room, 'program')} at once.")
        new = replace(was, sources=sources, running=running)
        minors = min(swaps, 1) if "configurator" in persona.running(world, actor) else swaps
        minors = max(minors, set(running) != set(was.running))
    new = replace(new, silent=ask.switch("silent", "Run silent", was.silent))
    scene.ask.verb = "Reconfigure"
    scene.declare(f"{actor.name} reconfigures", costs.actions(minors=minors + (new.silent != was.silent)))
    persona.store(scene, actor, new)
    figures = persona.figures(scene.now, scene.current(actor))
    news = listed(f"{MATRIX[name]} {figure}" for name, figure in figures.items())
    scene.say(
        f"{news}{', running silent' * new.silent}.", audience=numbers_audience(actor), verdict="Reconfigured"
    )
    enter_sim(scene, actor, persona.sim(actor))
    overwatch.change(scene, actor, 0)
    if new.silent and not was.silent:
        scene.tell(Sneaked(actor.id))


def doors(world: World, who: Character) -> dict[str, str]:
    if not world.nodes or persona.ic_of(world, who) or not persona.is_online(world, who):
        return {}
    hosts = (
        each
        for each in icons.in_reach(world, who)
        if each.node and each.node.host and icons.is_spotted(world, who, each)
    )
    found = {each.key: f"Enter {each.name}" for each in hosts if each.key != who.persona.host}
    return found | ({"out": "Leave for the open Matrix"} if who.persona.host else {})


@action("enter-host", "Enter or leave a host", group=MENU, offered=doors, topic="hosts")
def enter_host(scene: Scene) -> None:
    actor = scene.actor
    key = scene.ask.aimed("host", "Where", doors(scene.world, actor))
    host = scene.world.nodes.get(key)
    _check_unlocked(scene)
    named = host.name if host and host.known else "a host"
    scene.ask.verb = f"Enter {named}" if host else "Leave the host"
    scene.declare(f"{actor.name} {f'enters {named}' if host else 'leaves the host'}", costs.actions(minors=1))
    persona.store(scene, actor, replace(actor.persona, host=key if host else ""))
    scene.say(
        f"{actor.name} is {f'in {named}' if host else 'in the open Matrix'}.",
        verdict="Inside" if host else "Outside",
    )
    if host is None:
        harm.end_confrontation(scene, actor)
    elif not any(due.values.get("node") == key for due in scene.now.queue):
        scene.schedule("patrol-due", after=MINUTE, node=key)


def _is_engaged(world: World, who: Character) -> bool:
    return is_user(world, who) and (
        persona.can_hack(world, who) or bool(who.effect(VR) or who.persona.host or harm.lockers(world, who))
    )


@action("jack-out", "Jack out", group=MENU, offered=_is_engaged, topic="matrix-harm")
def jack_out(scene: Scene) -> None:
    world, actor, lockers = scene.world, scene.actor, harm.lockers(scene.world, scene.actor)
    pool, spend = pools.skill(world, actor, "electronics", attribute="willpower"), rolling.NO_EDGE
    if lockers:
        pool, spend = rolling.ask_test(scene, pool)
    scene.ask.note("From VR, that brings dump shock." * bool(actor.effect(VR)))
    scene.declare(f"{actor.name} jacks out", costs.actions(1, fleeing=True), spend.cost)
    if lockers:
        hits = rolling.roll(scene, pool).successes
        guards = (
            icons.guard(world, icons.of(world, each), ("charisma", PROCESSING), (ATTACK, PROCESSING))
            for each in lockers
        )
        if not hits or hits < max(scene.each(guards, lambda guard: guard.roll(scene))):
            scene.say(f"{actor.name} cannot break the lock.", verdict="Still locked")
            return
    scene.say(f"{actor.name} is offline.", verdict="Jacked out", tone=Tone.GOOD)
    harm.dump(scene, actor)


@action("reboot", "Reboot", group=MENU, offered=_is_engaged, topic="overwatch")
def reboot(scene: Scene) -> None:
    scene.ask.note("It clears the Overwatch Score, all access and crashed programs, with no dump shock.")
    _check_unlocked(scene)
    scene.declare(f"{scene.actor.name} reboots", costs.actions(1))
    harm.reboot(scene, scene.actor)


@action("scrambled", "Scrambled", by=By.QUEUE, topic="ic")
def scrambled(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name} is scrambled")
    scene.lift(who, harm.SCRAMBLED)
    if harm.lockers(scene.world, who):
        scene.say(f"The link-lock keeps {who.name} from rebooting.")
    else:
        harm.reboot(scene, who)


@action(overwatch.CONVERGENCE, "Convergence", by=By.QUEUE, topic="overwatch")
def converge(scene: Scene) -> None:
    world, who, infected = scene.world, scene.actor, scene.ask.fixed("device")
    if who.dead or not (infected or overwatch.score(who) >= world.settings.convergence):
        return
    scene.declare(f"Convergence on {who.name}")
    master = world.characters.get(who.bond.master) if who.bond else None
    found = master if master and not master.hidden else who
    scene.say(
        f"With convergence, the authorities know where {found.name} is.",
        found,
        who,
        verdict="Convergence",
        tone=Tone.PHYSICAL,
    )
    device = next(
        (each for each in persona.carried(world, who) if each.key == infected), persona.rig(world, who).main
    )
    if who.build.force:
        servants.send_away(scene, who, "convergence has destroyed it")
    elif device:
        harm.brick(scene, who, device)
    else:
        filling = harm.room(world, icons.of(world, who)) if persona.is_living(who) else 0
        injury.hurt_in_the_matrix(scene, who, max(0, filling))
        harm.dump(scene, who)


@action(
    "set-overwatch",
    "Set the Overwatch Score",
    by=By.GM,
    group=MENU,
    offered=persona.can_hack,
    topic="overwatch",
)
def set_overwatch(scene: Scene) -> None:
    was = overwatch.score(scene.actor)
    new = scene.ask.number("score", "Overwatch Score", 0, 9999, was)
    scene.declare(f"{scene.actor.name}'s Overwatch Score is set", audience=GM_ONLY)
    overwatch.change(scene, scene.actor, new - was)


@action(
    icons.FULL_DEFENSE,
    "Full Matrix Defense",
    group=MENU,
    offered=lambda world, who: (
        world.fighting(who) and persona.is_online(world, who) and not who.effect(icons.FULL_DEFENSE)
    ),
    topic="hacking",
)
def full_defense(scene: Scene) -> None:
    actor = scene.actor
    scene.declare(f"{actor.name} goes on Full Matrix Defense", costs.actions(1, anytime=True))
    effect = Effect(
        icons.FULL_DEFENSE,
        "Full Matrix Defense",
        ends=scene.now.clock + ROUND,
        doing="adds Firewall to Matrix Defense",
    )
    scene.affect(actor, effect)
    scene.say("Firewall counts once more in this round.", verdict="Full Matrix Defense")


@action("matrix-minor", "Send a message or change an icon", group=MENU, offered=is_user, topic="personas")
def minor(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    deed = ask.one("deed", "What", MINORS)
    words = ask.text("words", "What it says or shows (optional)")
    scene.ask.verb = MINORS[deed]
    scene.declare(f"{actor.name} {deed}", costs.actions(minors=1))
    if words:
        scene.say(words, audience=numbers_audience(actor))
