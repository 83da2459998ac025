"""What each Matrix action does when it works."""

from collections.abc import Callable

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, MINUTE, duration
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience, player_of
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.matrix import attempts, harm, icons, nodes, overwatch, paydata, persona
from shadowtable.rulesets.sr6.matrix.attempts import Attempt
from shadowtable.rulesets.sr6.matrix.icons import LEVELS, Icon
from shadowtable.rulesets.sr6.matrix.persona import PROCESSING
from shadowtable.rulesets.sr6.matrix.state import ADMIN, Access, Backdoor
from shadowtable.rulesets.sr6.rigging import garage
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Scene
from shadowtable.rulesets.sr6.vocabulary import MATRIX

CHECKING, BACKDOOR_HOURS, SEARCH_INTERVAL = 4, 10, 10 * MINUTE
NEED_A_NET_HIT = ("disarm-bomb", "set-bomb")
WORDS = {
    "control-device": "To do what",
    "spoof": "The order",
    "edit-file": "What it says from now on",
    "search": "For what",
}


def land(scene: Scene, order: Attempt, icon: Icon, net: int | None) -> None:
    key, actor = order.hack.key, scene.actor
    if icon.node and icon.key not in scene.now.nodes:
        return
    if order.stored and not (key == "disarm-bomb" and net):
        paydata.touch(scene, order)
    if net is None or (key in NEED_A_NET_HIT and not net):
        scene.say(
            f"{icon.name} holds.", actor, icon.who, verdict="Miss" if key in attempts.ATTACKS else "It holds"
        )
        if key == "backdoor":
            now = scene.current(actor).persona
            doors = {each: door for each, door in now.backdoors.items() if each != icon.network}
            persona.store(scene, actor, replace(now, backdoors=doors))
            scene.say("The backdoor is closed.")
    elif scene.current(actor).persona.offline:  # A data bomb has dumped them.
        return
    elif order.stored and key in paydata.RESULTS:
        paydata.work_on(scene, order, net)
    else:
        RESULTS.get(key, _as_written)(scene, order, icon, net)


def _say(scene: Scene, icon: Icon, news: str, verdict: str) -> None:
    scene.say(news, scene.actor, icon.who, verdict=verdict, tone=Tone.GOOD)


def _as_written(scene: Scene, order: Attempt, icon: Icon, net: int) -> None:
    news = (
        f"{icon.name} {order.hack.success}"
        if order.hack.success
        else f"It works, with {counted(net, 'net hit')}"
    )
    _say(scene, icon, f"{news}{f': {order.words}' if order.words else ''}.", "It works")


def _take_over(scene: Scene, order: Attempt, icon: Icon, net: int) -> None:
    if icon.who and order.orders:
        garage.edit_machine(scene, icon.who).orders = order.orders
        _say(scene, icon, f"{icon.name} has a new order: {garage.ORDERS[order.orders].lower()}.", "It obeys")
    else:
        _as_written(scene, order, icon, net)


def _get_in(scene: Scene, order: Attempt, icon: Icon, _net: int) -> None:
    actor, quietly = scene.actor, order.hack.key == "backdoor"
    level = ADMIN if quietly or order.leap else icons.access(scene.world, actor, icon) + 1
    now = scene.current(actor).persona
    persona.store(
        scene, actor, replace(now, access={**now.access, icon.network: Access(level, watched=not quietly)})
    )
    _say(
        scene,
        icon,
        f"{actor.name} has {LEVELS[level]} access to {icon.name}.",
        "In, unnoticed" if quietly else f"{LEVELS[level]} access",
    )


def _probe(scene: Scene, _order: Attempt, icon: Icon, net: int) -> None:
    now, hours = scene.current(scene.actor).persona, max(1, BACKDOOR_HOURS - icon.rating)
    doors = {key: door for key, door in now.backdoors.items() if door.until > scene.now.clock}
    doors[icon.network] = Backdoor(net, scene.now.clock + hours * HOUR)
    persona.store(scene, scene.actor, replace(now, backdoors=doors))
    _say(
        scene,
        icon,
        f"A backdoor into {icon.name} is open, worth {counted(net, 'die', 'dice')}.",
        "Backdoor found",
    )


def _attack(scene: Scene, order: Attempt, icon: Icon, net: int) -> None:
    world, actor, who = scene.world, scene.actor, icon.who
    value = attempts.damage_of(world, actor, order.hack) + net
    used = attempts.programs_used(world, actor, order)
    if who and persona.sim(who) and used.keys() & {"biofeedback", "blackout"}:
        boxes = harm.biofeedback(scene, who, value, stun="blackout" in used)
    else:
        boxes = harm.damage(scene, icon, value)
    if who and boxes and "lockdown" in used:
        harm.lock(scene, who, actor)
    if order.hack.key == "tarpit":
        if who:
            harm.wear(scene, who, PROCESSING, value, harm.TARPIT)
        else:
            node = scene.now.nodes[icon.key]
            tarred = node.tarred + value + 1  # This round's end takes 1.
            nodes.put(scene, icon.key, replace(node, tarred=tarred))
        scene.say(f"{icon.name} loses {value} Data Processing.", who)


def _perceive(scene: Scene, _order: Attempt, icon: Icon, net: int) -> None:
    actor, facts = scene.actor, [f"rating {icon.rating}"] * (net > 0)
    if net > 1:
        facts += [f"{MATRIX[name]} {figure}" for name, figure in icon.figures.items()]
        facts += [each.name for each in persona.running(scene.world, icon.who).values()] if icon.who else []
        if icon.node and icons.access(scene.world, actor, icon):
            facts += [f"a data bomb on {each.name}" for each in icon.node.files.values() if each.bomb]
    _say(scene, icon, f"{actor.name} has {icon.name} in sight.", "Spotted")
    if facts:
        scene.say(f"{icon.name}: {listed(facts)}.", actor, icon.who, audience=player_of(actor))
    persona.note_spotted(scene, actor, icon.key)


def hide_from(scene: Scene, icon: Icon, audience: Audience = EVERYONE) -> None:
    actor, host = scene.actor, scene.now.nodes.get(icon.network)
    now = scene.current(actor).persona
    persona.store(
        scene,
        actor,
        replace(now, hiding_from=(*(each for each in now.hiding_from if each != icon.key), icon.key)),
    )
    if icon.who:
        persona.note_spotted(scene, icon.who, actor.id, spotted=False)
    elif host:
        nodes.put(scene, icon.network, replace(host, alarmed=False))
        nodes.stand_down(scene)
        scene.schedule("patrol-due", after=MINUTE, node=icon.network)
    news = f"{icon.name} has lost {actor.name}."
    scene.say(news, actor, icon.who, audience=audience, verdict="Hidden", tone=Tone.GOOD)


def _reboot(scene: Scene, _order: Attempt, icon: Icon, _net: int) -> None:
    if icon.who and harm.lockers(scene.now, icon.who):
        scene.say(f"A link-lock keeps {icon.name} from rebooting.", icon.who, verdict="It holds")
    elif icon.who:
        harm.reboot(scene, icon.who)
    else:
        nodes.put(
            scene, icon.key, replace(scene.now.nodes[icon.key], offline_until=scene.now.clock + 2 * ROUND)
        )
        _say(scene, icon, f"{icon.name} is offline until the next round ends.", "Rebooted")


def _crash(scene: Scene, _order: Attempt, icon: Icon, _net: int) -> None:
    if icon.who:
        harm.crash_a_program(scene, icon.who)


RESULTS: dict[str, Callable[[Scene, Attempt, Icon, int], None]] = {
    "brute-force": _get_in,
    "backdoor": _get_in,
    "probe": _probe,
    "data-spike": _attack,
    "tarpit": _attack,
    "perceive": _perceive,
    "hide": lambda scene, _order, icon, _net: hide_from(scene, icon),
    "reboot-device": _reboot,
    "crash-program": _crash,
    "control-device": _take_over,
    "spoof": _take_over,
}


def alone(scene: Scene, order: Attempt, hits: int) -> None:
    """An action with no target."""
    actor, key = scene.actor, order.hack.key
    if key == "perceive":
        _look_around(scene, order, hits)
    elif not hits or (key == "check-os" and hits < CHECKING):
        scene.say(f"{order.hack.name} comes to nothing.", verdict="It fails")
    elif key == "check-os":
        score = overwatch.score(actor)
        scene.say(f"The Overwatch Score is {score}.", audience=player_of(actor), verdict=f"Overwatch {score}")
    elif key == "jam":
        jam = Effect("jamming", f"Jamming {hits}", (Modifier("jamming", hits),), hits, actor.id, kept_up=True)
        scene.affect(actor, replace(jam, doing="noise within 100 m, until a reboot"))
        scene.say(f"Noise is {hits} within 100 m.", verdict=f"Jamming {hits}", tone=Tone.EFFECT)
    else:
        scene.say(f"It works, with {counted(hits, 'hit')}.", verdict="It works", tone=Tone.GOOD)


def _look_around(scene: Scene, order: Attempt, hits: int) -> None:
    """What is not found must leave no trace, so it resists in secret."""
    world, actor, found = scene.world, scene.actor, []
    for icon in icons.in_reach(world, actor) if hits else ():
        if (
            icons.is_spotted(world, actor, icon)
            or net_hits(hits, attempts.guard_of(world, order, icon).roll(scene, secret=True)) is None
        ):
            continue
        persona.note_spotted(scene, actor, icon.key)
        if icon.who and icon.who.hidden:
            scene.say(
                f"{actor.name} has spotted {icon.name}'s icon, which stays hidden until you reveal it.",
                icon.who,
                audience=GM_ONLY,
            )
            continue
        found.append(icon)
        if node := scene.now.nodes.get(icon.key):
            nodes.put(scene, icon.key, replace(node, known=True))
    if found:
        scene.say(
            f"{actor.name} spots {listed(each.name for each in found)}.",
            actor,
            *(each.who for each in found),
            verdict="Spotted",
            tone=Tone.GOOD,
        )
    else:
        scene.say("Nothing shows.", verdict="Nothing found")


def search(scene: Scene, order: Attempt, pool: Pool) -> int:
    """The time that it takes."""
    total, rolls = rolling.extended(scene, pool, order.threshold)
    taken = rolls * SEARCH_INTERVAL
    topic = f" on {order.words}" if order.words else ""
    if total >= order.threshold:
        scene.say(
            f"After {duration(taken)}, the GM tells what turns up{topic}.", verdict="Found", tone=Tone.GOOD
        )
    else:
        scene.say(f"After {duration(taken)}, the trail runs out.", verdict="Nothing found")
    return taken
