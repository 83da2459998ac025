"""What IC does."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.core.events import StatusSet
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import afflictions, editing, statuses
from shadowtable.rulesets.sr6.matrix import attempts, harm, icons, nodes, persona
from shadowtable.rulesets.sr6.matrix.icons import Icon
from shadowtable.rulesets.sr6.matrix.persona import FIREWALL, MENU, SLEAZE
from shadowtable.rulesets.sr6.matrix.tables import Ic
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import MATRIX

action = Actions(Faculty.MATRIX)


def prey(world: World, ic: Character) -> list[Character]:
    return nodes.intruders(world, ic.persona.host) if persona.ic_of(world, ic) else []


def pool_of(world: World, ic: Character) -> Pool:
    return pools.action(world, ic, "Attack").plus("Twice the host's rating", 2 * ic.build.force)


def _has_lost(ic: Character, target: Character) -> bool:
    return ic.id in target.persona.hiding_from and target.id not in ic.persona.spotted


def ask_target(scene: Scene) -> Character:
    world, ic = scene.world, scene.actor
    target, row = scene.ask.character("target", "Target", prey(world, ic)), persona.ic_of(world, ic)
    assert row is not None
    icon = icons.of(world, target)
    guard, damage = icons.guard(world, icon, row.resisted_by), ic.build.force if row.matrix_damage else None
    if _has_lost(ic, target):
        scene.ask.note("It has lost them, so this is a look around.")
        rolling.show(scene, pool_of(world, ic))
    else:
        scene.ask.note(row.about)
        scene.ask.forecast(
            lambda: attempts.forecast(scene, pool_of(world, ic), icon, guard, damage), about=[ic]
        )
    return target


@action.ordered("ic-attack", "IC attack", ask=ask_target, group=MENU, offered=prey, topic="ic")
def attack(scene: Scene, target: Character) -> None:
    world, ic = scene.world, scene.actor
    icon, row = icons.of(world, target), persona.ic_of(world, ic)
    assert row is not None
    looking = _has_lost(ic, target)
    lead = 0 if looking else 2 * ic.build.force - icons.defense_rating(world, icon)
    scene.declare(
        f"{ic.name} {'looks for' if looking else 'attacks'} {target.name}",
        costs.actions(1),
        attempts.edge_award(lead, target),
        about=[target],
        felt=not target.hidden,
    )
    hits = rolling.roll(scene, pool_of(world, ic)).successes
    guard = icons.guard(world, icon, ("willpower", SLEAZE) if looking else row.resisted_by)
    net = net_hits(hits, guard.roll(scene) if hits else 0)
    if net is None:
        scene.say(f"It misses {target.name}.", target, verdict="Miss")
    elif looking:
        persona.note_spotted(scene, ic, target.id)
        scene.say(f"It has found {target.name} again.", target, verdict="Spotted")
    else:
        _strike(scene, row, icon, target, net)


def _strike(scene: Scene, row: Ic, icon: Icon, target: Character, net: int) -> None:
    ic, value, boxes = scene.actor, scene.actor.build.force + net, 0
    if row.matrix_damage:
        harm.damage(scene, icon, value)
    elif not (row.biofeedback and persona.sim(target)):
        news, verdict = _trick(scene, row, target, net)
        scene.say(f"{target.name} {news}.", target, verdict=verdict, tone=Tone.EFFECT)
    if row.biofeedback:
        boxes = harm.biofeedback(scene, target, value, stun=row.biofeedback == "stun")
    if row.locks:
        harm.lock(scene, target, ic)
    if row.trick == "crash":
        harm.crash_a_program(scene, target)
    if row.status and (net if row.status == "cybervirus" else boxes):
        _afflict(scene, row, target, net)


def _trick(scene: Scene, row: Ic, target: Character, net: int) -> tuple[str, str]:
    if row.wears and net:
        harm.wear(scene, target, row.wears, net)
        return f"loses {net} {MATRIX[row.wears]}", f"{MATRIX[row.wears]} −{net}"
    if row.trick == "track":
        return "is tracked: the host knows where the body is", "Located"
    if row.trick == "scramble":
        scene.affect(target, Effect(harm.SCRAMBLED, "Scrambled", doing="reboots on their next turn"))
        if not scene.now.fighting(target):
            scene.schedule("scrambled", target)
        return "is scrambled", "Scrambled"
    if row.biofeedback:
        return "is not in VR, and feels nothing", "No effect"
    return "is hit", "Link-locked" if row.locks else "Hit"


def _afflict(scene: Scene, row: Ic, target: Character, net: int) -> None:
    status, rating = scene.now.settings.statuses[row.status], scene.actor.build.force
    host = scene.now.nodes.get(scene.actor.persona.host)
    if row.status == "cerebropathy":
        effect = statuses.make(status, min(status.highest, max(1, net)), host=rating)
    elif row.status == "psychotropic":
        planted = editing.conditioning(
            scene, status, host.behavior if host else "brand", rating, host.name if host else ""
        )
        effect = replace(planted, secret=True)
    elif device := persona.rig(scene.world, target).main:
        effect = statuses.make(status, 1, device.key, on=device.name, host=rating)
    else:
        return  # A living persona cannot be infected.
    afflictions.inflict(scene, target, effect)
    scene.tell(StatusSet(target.id, effect))


def patrolled(world: World, _who: Character | None = None) -> dict[str, str]:
    return {
        key: node.name
        for key, node in world.nodes.items()
        if not node.alarmed
        and any(world.settings.ic[each].trick == "patrol" for each in node.ic)
        and nodes.intruders(world, key)
    }


@action("patrol", "Patrol IC looks", by=By.TABLE, group=MENU, offered=patrolled, topic="ic")
def patrol(scene: Scene) -> None:
    _look(scene, scene.ask.aimed("node", "Host", patrolled(scene.world)))


@action("patrol-due", "Patrol IC looks", by=By.QUEUE, topic="ic")
def patrol_due(scene: Scene) -> None:
    if (key := scene.ask.fixed("node")) in patrolled(scene.world):
        _look(scene, key)


def _look(scene: Scene, key: str) -> None:
    world, host = scene.world, scene.world.nodes[key]
    scene.declare(f"{host.name}'s Patrol IC looks around", audience=GM_ONLY)
    hits = opposition.by_the_world(
        scene, "Matrix Perception", Part("Twice the host's rating", 2 * host.rating), secret=True
    )
    for who in nodes.intruders(world, key) if hits else ():
        guard = icons.guard(world, icons.of(world, who), ("willpower", SLEAZE), (FIREWALL, SLEAZE))
        if net_hits(hits, guard.roll(scene, secret=True)) is not None:
            scene.say(f"It finds {who.name}, and raises the alarm.", who, verdict="Alarm", tone=Tone.EFFECT)
            nodes.put(scene, key, replace(host, alarmed=True))
            return
    scene.say("It finds nobody.", verdict="All quiet")
    scene.schedule("patrol-due", after=MINUTE, node=key)
