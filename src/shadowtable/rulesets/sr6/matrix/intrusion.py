"""The Matrix actions that are tests."""

from collections.abc import Iterable
from functools import partial

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.targeting import ask_key
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.system import paydata
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import crew, edge, rolling
from shadowtable.rulesets.sr6.core.events import Sneaked
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.downtime import waiting
from shadowtable.rulesets.sr6.magic import servants
from shadowtable.rulesets.sr6.matrix import attempts, icons, nodes, outcomes, overwatch, passing, persona
from shadowtable.rulesets.sr6.matrix.attempts import ATTACKS, Attempt
from shadowtable.rulesets.sr6.matrix.icons import LEVELS, Icon
from shadowtable.rulesets.sr6.matrix.persona import ATTACK, MENU, SLEAZE
from shadowtable.rulesets.sr6.matrix.state import ADMIN, OUTSIDER
from shadowtable.rulesets.sr6.matrix.tables import Hack
from shadowtable.rulesets.sr6.rigging.garage import ORDERS
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World

TAKING_OVER, SLOW = ("control-device", "spoof"), ("probe", "search")
HARMFUL = (*ATTACKS, "crash-program", "reboot-device")

action = Actions(Faculty.MATRIX)


def open_to(world: World, who: Character) -> list[Hack]:
    if not persona.is_online(world, who) or persona.ic_of(world, who):
        return []
    hacker = persona.can_hack(world, who)
    trained = (
        each
        for each in world.settings.hacks.values()
        if who.build.skills.get(each.skill) or world.settings.skills[each.skill].untrained
    )
    return [each for each in trained if hacker or not (each.illegal or each.skill == "cracking")]


def has_backdoor(world: World, who: Character, icon: Icon) -> bool:
    door = who.persona.backdoors.get(icon.network)
    return door is not None and door.until > world.clock


def fits(world: World, actor: Character, hack: Hack, icon: Icon) -> bool:
    """Whether it is the kind of thing that this action is for."""
    if hack.key in ATTACKS:
        return not (icon.node and icon.node.host)
    if hack.key == "crash-program":
        return bool(icon.who and icon.who.living)
    if hack.on == "network" and icon.who and persona.ic_of(world, icon.who):
        return False
    return has_backdoor(world, actor, icon) if hack.key == "backdoor" else True


def ask_file(scene: Scene, holders: Iterable[Icon]) -> tuple[Icon, str]:
    """What holds it, and its key there."""
    files = {
        f"{icon.key}/{key}": (icon, key, f"{file.name} ({icon.name})")
        for icon in holders
        if icon.node
        for key, file in icon.node.files.items()
    }
    if not files:
        raise IllegalError("No file is in reach: that takes access to what holds it.")
    names = {key: name for key, (_icon, _file, name) in files.items()}
    return files[scene.ask.aimed("target", "File", names, scene.actor.persona.last.get("target"))][:2]


def _ask_targets(scene: Scene, hack: Hack) -> Attempt:
    ask, world, actor = scene.ask, scene.world, scene.actor
    if hack.on == "self":
        return Attempt(hack)
    among = [each for each in icons.in_sight(scene) if fits(world, actor, hack, each)]
    if hack.on == "file":
        icon, file = ask_file(scene, (each for each in among if icons.access(world, actor, each)))
        return Attempt(hack, [icon], file)
    among.sort(key=lambda each: icons.access(world, actor, each) < hack.access)
    by_key = {each.key: each for each in among}
    names = {
        key: f"{each.name}{f' ({LEVELS[held]})' if (held := icons.access(world, actor, each)) else ''}"
        for key, each in by_key.items()
    }
    names |= {"silent": "Whatever runs silent"} if hack.key == "perceive" else {}
    key = ask_key(scene, "Target", names, actor.persona.last.get("target"), harms=hack.key in HARMFUL)
    targets = [by_key[key]] if key in by_key else []
    if hack.key in ATTACKS and "fork" in persona.running(world, actor) and len(names) > 1:
        second = ask.aimed(
            "second",
            "Fork: also at",
            {"": "Nothing"} | {each: name for each, name in names.items() if each != key},
        )
        targets += [by_key[second]] if second else []
    return Attempt(hack, targets)


def ask_attempt(scene: Scene) -> Attempt:
    ask, world, actor = scene.ask, scene.world, scene.actor
    hacks, last = open_to(world, actor), actor.persona.last.get("hack")
    hack = ask.row("hack", "Action", hacks, last if last in ATTACKS else "perceive")
    ask.note(hack.about + " It is illegal." * hack.illegal)
    order = _ask_targets(scene, hack)
    if hack.key == "brute-force" and icons.access(world, actor, order.targets[0]) == OUTSIDER:
        order = order._replace(
            leap=ask.switch("leap", "Straight to Admin: it has 2 more dice and 4 more Defense Rating")
        )
    if hack.key == "search":
        order = order._replace(threshold=ask.number("threshold", "Hits that it takes", 1, 100, 6))
    if hack.key in TAKING_OVER and (drone := order.targets[0].who) and drone.machine:
        order = order._replace(orders=ask.one("orders", "Its new order", ORDERS, "hold"))
    elif label := outcomes.WORDS.get(hack.key):
        order = order._replace(words=ask.text("words", f"{label} (optional)"))
    if hack.key in SLOW:
        order = order._replace(on_the_clock=waiting.ask(scene, brief=True))
    ask.verb = ("Change it" if order.words else "Copy it") if hack.key == "edit-file" else hack.name
    tools = rolling.ask_fitting(scene, attempts.pool_of(world, actor, order))
    with ask.folded(rolling.MORE):
        usual, noise = attempts.ask_noise(scene)
        modifiers = rolling.ask_modifiers(scene)._replace(fitting=tools)
        order = order._replace(noise=noise, usual_noise=usual, modifiers=modifiers)
    pool = attempts.pool_of(world, actor, order)
    read = all(scene.seat.reads(each.who) if each.who else scene.seat.gm for each in order.targets)
    earns = attempts.lead(world, actor, order) >= world.settings.edge_lead
    known = read or not attempts.contested(order)
    with ask.folded("Edge"):
        order = order._replace(
            spend=rolling.ask_earned(scene, pool, rolling.ADD_EDGE, earns=earns, known=known)
        )
    pool = order.spend.on(scene, pool)
    if not (order.targets and hack.resisted_by):
        rolling.show(scene, pool, outcomes.CHECKING if hack.key == "check-os" else 1)
    for icon in order.targets if hack.resisted_by and ask.showing else ():
        damage = attempts.damage_of(world, actor, hack) if hack.key in ATTACKS else None
        guard = attempts.guard_of(world, order, icon)
        ask.forecast(partial(attempts.forecast, scene, pool, icon, guard, damage), about=[actor])
    return order


def _check(scene: Scene, order: Attempt) -> None:
    world, actor, hack, file = scene.world, scene.actor, order.hack, order.stored
    attempts.check_connection(scene, order.noise)
    if hack.linked and not persona.figures(world, actor)[ATTACK if hack.linked == "attack" else SLEAZE]:
        scene.disallow(f"{hack.name} needs some {hack.linked.capitalize()}.")
    if hack.key in SLOW and world.fighting(actor):
        scene.disallow(f"{hack.name} takes minutes, and a round only seconds.")
    if file and file.encryption and hack.key == "edit-file":
        raise IllegalError(f"{file.name} is encrypted: crack it first.")
    if hack.key == "edit-file" and not order.words:
        paydata.check_for_room(actor)
    for icon in order.targets:
        held = icons.access(world, actor, icon)
        if held < hack.access:
            scene.disallow(f"{hack.name} takes {LEVELS[hack.access]} access to {icon.name}.")
        if hack.key == "brute-force" and held == ADMIN:
            raise IllegalError(f"{actor.name} has Admin access to {icon.name} already.")
        if hack.key in TAKING_OVER and icon.who and crew.rig(world, icon.who):
            scene.disallow(f"Someone is jumped into {icon.name}.")
        if hack.key == "hide" and icon.who and actor.id in icon.who.persona.access:
            scene.disallow(f"There is no hiding from {icon.name}, who has access.")


def _remember(order: Attempt) -> Cost:
    def note(scene: Scene) -> None:
        target = "/".join(filter(None, (order.targets[0].key, order.file))) if order.targets else ""
        now = scene.current(scene.actor).persona
        persona.store(
            scene,
            scene.actor,
            replace(now, noise=order.usual_noise, last={"hack": order.hack.key, "target": target}),
        )

    return note


@action.ordered("hack", "Matrix action", ask=ask_attempt, group=MENU, offered=open_to, topic="hacking")
def hack(scene: Scene, order: Attempt) -> None:
    world, actor, row, targets = scene.world, scene.actor, order.hack, order.targets
    used = attempts.programs_used(world, actor, order)
    pool = order.spend.on(scene, attempts.pool_of(world, actor, order))
    _check(scene, order)
    glance = (
        row.key == "perceive"
        and not targets
        and (persona.can_hack(world, actor) or persona.cyberjack(actor) > 0)
    )
    loud = row.linked == "attack" and all(not (each.who and each.who.hidden) for each in targets)
    scene.declare(
        f"{actor.name}: {row.name}{f' on {listed(each.name for each in targets)}' if targets else ''}",
        costs.actions(not glance, glance),
        _remember(order),
        attempts.edge_award(
            attempts.lead(world, actor, order),
            icons.keeper(world, targets[0]) if targets else None,
            *used.values(),
        ),
        edge.earning(pool),
        order.spend.cost,
        about=[each.who for each in targets],
        felt=loud and any(each.who for each in targets),
        audience=GM_ONLY if any(each.node and not each.node.known for each in targets) else EVERYONE,
    )
    if row.key == "search":
        taken, held = outcomes.search(scene, order, pool), 0
    else:
        rolled = rolling.roll(scene, pool)
        taken = MINUTE * (row.key == "probe")
        quiet = actor.hidden and not loud
        held = sum(scene.each(targets, lambda icon: _meet(scene, order, icon, rolled.successes, quiet=quiet)))
        if not targets:
            outcomes.alone(scene, order, rolled.successes)
        if row.linked == "attack" or (row.key == "probe" and rolled.glitch is not Glitch.NONE):
            for icon in targets:
                nodes.alert(scene, icon)
    if gained := held * row.illegal + attempts.draws_overwatch(used):
        overwatch.change(scene, actor, gained)
    if row.linked == "sleaze" or row.key == "hide":
        scene.tell(Sneaked(actor.id))
    servants.serve(scene, actor)
    if taken:
        passing.after_minutes(scene, taken, on_the_clock=order.on_the_clock)
    elif not glance:
        passing.after_a_major(scene)


def _meet(scene: Scene, order: Attempt, icon: Icon, hits: int, *, quiet: bool) -> int:
    """The defender's hits, which count toward Overwatch whoever wins."""
    held = attempts.guard_of(scene.world, order, icon).roll(scene, order.spend, secret=quiet)
    outcomes.land(scene, order, icon, net_hits(hits, held))
    return held
