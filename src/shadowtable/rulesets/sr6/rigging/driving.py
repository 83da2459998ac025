"""Getting in, speed, stunts, crashes and rams."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, attacks, costs, grenades, reactions
from shadowtable.rulesets.sr6.combat.attack_form import ask_attack
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import crew, edge, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.rigging import garage, rules
from shadowtable.rulesets.sr6.rigging.garage import RIGGING
from shadowtable.rulesets.sr6.state import Character, Machine, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ATTACK, SIGHT

action = Actions(Faculty.MIND)


def state_of(machine: Character) -> Machine:
    assert machine.machine is not None
    return machine.machine


def steered(world: World, who: Character) -> Character | None:
    """The machine that they drive. One that nobody drives steers itself."""
    if who.machine:
        return None if stats.driver(world, who) else who
    return crew.driven(world, who)


def _steered(scene: Scene) -> Character:
    machine = steered(scene.world, scene.actor)
    assert machine is not None
    return machine


def with_room(world: World, who: Character) -> list[Character]:
    machines = (each for each in world.characters.values() if each.machine and not stats.is_out(world, each))
    roomy = (
        each
        for each in machines
        if len(garage.aboard(world, each)) < stats.of(world, each).vehicle.seats or each.id == who.aboard
    )
    wanted = (each for each in roomy if each.id != who.aboard or not stats.driver(world, each))
    return sorted(wanted, key=lambda each: not each.stands_with(who)) if who.living else []


@action(
    "get-in",
    "Get in, or take the wheel",
    group=RIGGING,
    offered=with_room,
    needs=Faculty.BODY,
    topic="vehicles",
)
def get_in(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    machine = scene.ask.character("vehicle", "Vehicle", with_room(world, actor))
    drives = not stats.driver(world, machine) and scene.ask.switch("drives", "Take the wheel", True)
    if machine.opposes(actor):
        scene.disallow(f"{machine.name} is the other side's. The GM says whether it can be taken.")
    deed = "takes the wheel of" if drives else "gets into"
    scene.ask.verb = "Take the wheel" if drives else "Get in"
    scene.declare(f"{actor.name} {deed} {machine.name}", costs.actions(minors=1, fleeing=True), about=[machine])
    scene.edit(actor).aboard = machine.id
    if drives:
        take_over(scene, machine, jumped_in=False)


def take_over(scene: Scene, machine: Character, *, jumped_in: bool) -> None:
    """Nobody drives two at once."""
    for each in scene.now.characters.values():
        if each.machine and each.machine.driver == scene.actor_id:
            garage.leave_undriven(scene, each)
    driven = garage.edit_machine(scene, machine)
    driven.driver, driven.jumped_in = scene.actor_id, jumped_in


@action(
    "get-out",
    "Get out",
    group=RIGGING,
    offered=lambda world, who: who.aboard in world.characters,
    needs=Faculty.BODY,
    topic="vehicles",
)
def get_out(scene: Scene) -> None:
    actor, machine = scene.actor, scene.character(scene.actor.aboard)
    harm = Harm(rules.crash_damage(state_of(machine).speed))
    if harm.damage:
        scene.ask.warn(f"{machine.name} is moving, so {actor.name} must soak {harm.code}.")
    scene.declare(
        f"{actor.name} gets out of {machine.name}", costs.actions(minors=1, fleeing=True), about=[machine]
    )
    scene.edit(actor).aboard = ""
    if state_of(machine).driver == actor.id:
        garage.leave_undriven(scene, machine)
    if harm.damage:
        injury.soak_and_suffer(scene, actor, harm)


@action("drive", "Change speed", group=RIGGING, offered=steered, topic="vehicles")
def drive(scene: Scene) -> None:
    ask, world, machine = scene.ask, scene.world, _steered(scene)
    row, state = stats.of(world, machine).vehicle, state_of(machine)
    step = row.acceleration if world.fight else row.top_speed
    most = 0 if machine.effect("immobilized") else min(row.top_speed, state.set_off + step)
    least = min(most, max(0, state.set_off - step))
    speed = ask.number(
        "speed", f"Metres a round, from {least} to {most}", least, most, min(most, max(least, state.speed))
    )
    off_road = bool(row.off_road) and ask.switch("off_road", "Off the road", state.off_road)
    lost = speed // row.interval if row.interval else 0
    ask.note(f"That is {round(speed * 1.2)} km/h. Piloting, its Defense and attacks from it lose {lost} dice.")
    scene.declare(f"{machine.name} changes speed", costs.actions(fleeing=True), about=[machine])
    moving = garage.edit_machine(scene, machine)
    moving.speed, moving.set_off, moving.off_road = speed, state.set_off if world.fight else speed, off_road
    scene.say(
        f"{machine.name} is doing {speed} m a round.",
        machine,
        verdict=f"{speed} m a round" if speed else "Stopped",
    )


def roll_on(scene: Scene) -> None:
    for each in scene.now.characters.values():
        if (state := each.machine) and (state.speed or state.set_off):
            metres = state.metres + rules.covered(state.set_off, state.speed)
            moving = garage.edit_machine(scene, each)
            moving.metres, moving.set_off = metres, state.speed


def end_of_the_road(scene: Scene) -> None:
    for each in scene.now.characters.values():
        if each.machine and each.machine.metres:
            garage.edit_machine(scene, each).metres = 0


def stop(scene: Scene, machine: Character) -> None:
    if machine.machine:
        stopped = garage.edit_machine(scene, machine)
        stopped.speed, stopped.set_off = 0, 0


def handling(world: World, machine: Character) -> int:
    """The threshold of a stunt."""
    row = stats.of(world, machine).vehicle
    listed = row.off_road if state_of(machine).off_road and row.off_road else row.handling
    return rules.threshold(listed, machine.monitor.physical, crew.rig(world, machine))


def _ask_steering(scene: Scene, machine: Character, *tags: str) -> Pool:
    return rolling.ask_more(scene, pools.steering(scene.world, machine, tags=(SIGHT, *tags)))


@action("stunt", "Stunt", group=RIGGING, offered=steered, topic="vehicles")
def stunt(scene: Scene) -> None:
    ask, world, machine = scene.ask, scene.world, _steered(scene)
    what, needed = ask.text("what", "What (optional)", most=100), handling(world, machine)
    pool = _ask_steering(scene, machine)
    with ask.folded("Edge"):
        spend = rolling.ask_edge(scene, pool, rolling.ADD_EDGE, gaining=bool(crew.rig(world, machine)))
    rolling.show(scene, spend.on(scene, pool), needed)
    ask.note("If it fails, a second roll decides whether it crashes.")
    title = f"{machine.name}: {what or 'a stunt'}"
    scene.declare(
        title, costs.actions(1, fleeing=True), edge.from_the_rig(machine), spend.cost, about=[machine]
    )
    if rolling.roll(scene, spend.on(scene, pool), needed).successes >= needed:
        scene.say("It comes off.", machine, verdict="It comes off", tone=Tone.GOOD)
    elif rolling.roll(scene, pool._replace(title="Crash test"), needed).successes >= needed:
        scene.say(f"It fails, but {machine.name} stays under control.", machine, verdict="Fails, no crash")
    else:
        scene.say(f"{machine.name} crashes.", machine, verdict="It crashes", tone=Tone.PHYSICAL)
        harm = Harm(rules.crash_damage(state_of(machine).speed))
        _shake(scene, [*garage.aboard(world, machine), machine], harm)
        stop(scene, machine)


def _shake(scene: Scene, victims: list[Character], harm: Harm) -> None:
    scene.each(victims if harm.damage else (), lambda who: injury.soak_and_suffer(scene, who, harm))


@action("ram", "Ram", group=RIGGING, offered=steered, topic="vehicles")
def ram(scene: Scene) -> None:
    ask, world, machine = scene.ask, scene.world, _steered(scene)
    among = (each for each in aiming.targets(scene) if machine.id not in (each.id, each.aboard))
    target, own = ask_victim(scene, among), stats.of(world, machine)
    intervals = crew.intervals(world, machine)
    blow = Blow(
        _ask_steering(scene, machine, ATTACK),
        stats.piloting(world, machine).amount + own.vehicle.sensor,
        pools.defense(world, target),
        stats.defense_rating(world, target).value,
        Harm(rules.impact(own.ratings["body"], intervals)),
    )
    with ask.folded("Edge"):
        spend = blow.ask_edge(scene, rolling.ADD_EDGE)
    rolling.show(scene, pool := spend.on(scene, blow.attack))
    ask.note(f"It deals {blow.harm.code}, and {machine.name} is hit back. Net hits add nothing.")
    scene.declare(
        f"{machine.name} rams {target.name}",
        costs.actions(1),
        blow.edge_award,
        edge.from_the_rig(machine),
        spend.cost,
        about=[machine, target],
        felt=not target.hidden,
    )
    hits = rolling.roll(scene, pool).successes
    if net_hits(*reactions.defend(scene, blow.defense, machine, hits, melee=False) if hits else (0, 0)) is None:
        scene.say(f"It misses {target.name}.", target, verdict="Miss")
        return
    body = stats.value(world, target, "body")
    _shake(scene, [target], blow.harm)
    _shake(scene, [machine], Harm(rules.impact(body, intervals) if target.machine else -(-body // 4)))
    if target.machine:
        speed = max(state_of(machine).speed, state_of(target).speed)
        _shake(scene, garage.aboard(world, target), Harm(rules.crash_damage(speed)))


gunnery = action.ordered(
    "gunnery",
    "Fire a mounted weapon",
    ask=lambda scene: ask_attack(scene, _steered(scene)),
    group=RIGGING,
    offered=crew.armed_mount,
    topic="rigging",
)(attacks.attack.carry_out)


def launchable(world: World, who: Character) -> dict[str, grenades.Missile]:
    machine = None if who.machine else crew.driven(world, who)
    return grenades.mounted(world, machine) if machine else {}


action.ordered(
    "mounted-launcher",
    "Fire a mounted launcher",
    ask=lambda scene: grenades.ask_throw(scene, launchable(scene.world, scene.actor)),
    group=RIGGING,
    offered=launchable,
    topic="grenades",
)(grenades.grenade.carry_out)
