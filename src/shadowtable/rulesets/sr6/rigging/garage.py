"""Sending vehicles and drones out, giving them orders, and putting them away."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted, replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import Stance
from shadowtable.engine.text import counted, listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import crew, edge, pools, rolling
from shadowtable.rulesets.sr6.downtime import waiting
from shadowtable.rulesets.sr6.health.rules import Monitor
from shadowtable.rulesets.sr6.matrix.persona import is_bricked
from shadowtable.rulesets.sr6.matrix.tables import MatrixDevice, Software
from shadowtable.rulesets.sr6.rigging.tables import Vehicle
from shadowtable.rulesets.sr6.settings import Settings
from shadowtable.rulesets.sr6.state import ATTACKING, Character, Machine, Scene, World
from shadowtable.rulesets.sr6.stats import Stats

RIGGING = "Vehicles and drones"
ORDERS = {ATTACKING: "Attack", "follow": "Follow", "watch": "Keep watch", "hold": "Stay put"}
DRONES_A_RATING, LONE_DICE = 3, 2

action = Actions(Faculty.MIND)


class Launch(NamedTuple):
    pick: Pick
    orders: str = ""
    softs: tuple[Pick, ...] = ()


@kept
def console(own: Stats) -> MatrixDevice | None:
    consoles = (
        each for each in map(own.settings.row, own.build.picked("devices")) if each.kind == "rigger console"
    )
    return max(consoles, key=lambda each: each.rating, default=None)


def held(world: World, keeper: Character) -> int:
    """How many drones their console holds while it works."""
    device = console(stats.of(world, keeper).built)
    working = device and keeper.device(device.key).online and not is_bricked(world, keeper, device)
    return DRONES_A_RATING * device.rating if device and working else 0


def garaged(world: World, keeper: Character) -> dict[str, Pick]:
    owned = () if keeper.machine else keeper.build.picked("vehicles")
    out = crew.sent_out(world, keeper) if owned else {}
    return {pick.handle: pick for pick in owned if pick.handle not in out}


def autosofts(world: World, keeper: Character, pick: Pick) -> tuple[list[Pick], int]:
    """Those that it could run, its own first, and how many of them it can."""
    settings, build = world.settings, keeper.build
    softs = (each for each in build.picked("programs") if settings.row(each).kind is Software.AUTOSOFT)
    usable = [each for each in softs if each.host == pick.handle or not fitting.in_a_machine(build, each)]
    device = console(stats.of(world, keeper).built)
    shared = device.data_processing if device and len(crew.sent_out(world, keeper)) < held(world, keeper) else 0
    armed = bool(settings.row(pick).arms) or any(
        each.table == "weapons" for each in fitting.inside(build, pick)
    )
    usable.sort(key=lambda each: (each.host != pick.handle, (each.key == "targeting") != armed))
    return usable, -(-settings.row(pick).pilot // 2) + shared


def build_of(settings: Settings, pick: Pick, fitted: Sequence[Pick]) -> Build:
    row: Vehicle = settings.row(pick)
    payload = [Pick("explosives", row.payload)] if row.payload else []
    # Its Pilot stands for every attribute that a rule might ask for, which also gives its Initiative.
    attributes = dict.fromkeys(("agility", "reaction", "willpower", "logic", "intuition"), row.pilot)
    attributes |= {"body": row.body, "strength": 0, "edge": 0}
    return Build(
        attributes=attributes,
        bonuses={"initiative_dice": LONE_DICE},
        picks=(pick, *fitted, *payload),
        machine=True,
    )


@kept
def _build(own: Stats, handle: str, *softs: int) -> Build:
    """`softs` are places among the keeper's picks."""
    build = own.build
    pick = next(each for each in build.picked("vehicles") if each.handle == handle)
    fitted = [each for each in fitting.inside(build, pick) if each.table != "programs"]
    fitted += [part for each in fitted for part in fitting.inside(build, each)]
    return build_of(own.settings, pick, [*fitted, *(build.picks[place] for place in softs)])


def ask_launch(scene: Scene) -> Launch:
    ask, world, keeper = scene.ask, scene.world, scene.actor
    waiting = garaged(world, keeper)
    pick = waiting[
        ask.one("what", "What", {key: fitting.title(world.settings, each) for key, each in waiting.items()})
    ]
    usual = ATTACKING if world.fight else "follow"
    orders = ask.one("orders", "Its order", ORDERS, usual) if world.settings.row(pick).drone else ""
    softs, room = autosofts(world, keeper, pick)
    names = {str(place): f"{world.settings.row(each).name} {each.level}" for place, each in enumerate(softs)}
    with ask.folded(f"Autosofts (it runs {room})"):
        running = ask.many(f"softs_{pick.handle}", "Running", names, list(names)[:room]) if softs else []
    if len(running) > room:
        scene.disallow(f"It runs only {counted(room, 'autosoft')}.")
    return Launch(pick, orders, tuple(softs[int(place)] for place in running))


@action.ordered("launch", "Send out", ask=ask_launch, group=RIGGING, offered=garaged, topic="drones")
def launch(scene: Scene, order: Launch) -> None:
    world, keeper, pick = scene.world, scene.actor, order.pick
    name = fitting.title(world.settings, pick)
    scene.declare(f"{keeper.name} sends out {name}", costs.actions(minors=1))
    machine = Character(
        name=name,
        ground=keeper.ground,
        build=_build(stats.of(world, keeper).built, pick.handle, *map(keeper.build.picks.index, order.softs)),
        monitor=Monitor(keeper.wear.get(pick.handle, 0)),
        machine=Machine(keeper.id, pick.handle, orders=order.orders),
    )
    machine = stage.call_up(scene, machine, keeper)
    scene.say(f"{machine.name} is out.", keeper, machine, verdict="Sent out", tone=Tone.GOOD)
    _muster(scene, [machine] if order.orders else [])


def _muster(scene: Scene, machines: Sequence[Character]) -> None:
    joining = [each for each in machines if not (scene.now.fighting(each) or stats.is_out(scene.now, each))]
    stage.join_fight(scene, *joining)


def listening(world: World, keeper: Character) -> list[Character]:
    out = crew.sent_out(world, keeper).values()
    return [each for each in out if not (stats.is_out(world, each) or stats.driver(world, each))]


@action("order-drones", "Order drones", group=RIGGING, offered=listening, topic="drones")
def order_drones(scene: Scene) -> None:
    world, keeper = scene.world, scene.actor
    able = listening(world, keeper)
    drones = [each for each in able if stats.of(world, each).vehicle.drone]
    machines = scene.ask.characters("who", "Which", able, drones or able)
    orders = scene.ask.one("orders", "Order", ORDERS)
    minors = max(1, len(machines) - max(0, held(world, keeper) - 1))
    title = f"{keeper.name} orders {listed(each.name for each in machines)}: {ORDERS[orders].lower()}"
    scene.declare(title, costs.actions(minors=minors), about=machines)
    for each in machines:
        edit_machine(scene, each).orders = orders
    _muster(scene, machines)


def edit_machine(scene: Scene, machine: Character) -> Machine:
    state = scene.current(machine).machine
    assert state is not None
    scene.edit(machine).machine, draft = drafted(state)
    return draft


def leave_undriven(scene: Scene, machine: Character) -> None:
    idle = edit_machine(scene, machine)
    idle.driver, idle.jumped_in = "", False


@action("put-away", "Put away", group=RIGGING, offered=crew.sent_out, needs=Faculty.NONE, topic="drones")
def put_away(scene: Scene) -> None:
    machine = scene.ask.character("who", "Which", crew.sent_out(scene.world, scene.actor).values())
    cost = costs.actions(minors=1) if scene.world.fighting(machine) else costs.free
    scene.declare(f"{scene.actor.name} puts {machine.name} away", cost, about=[machine])
    had_the_turn = scene.now.is_current(machine)
    on_leaving(scene, scene.current(machine))
    if had_the_turn:
        stage.pass_turn(scene)


def on_leaving(scene: Scene, machine: Character) -> None:
    """Those aboard get out. One that somebody keeps goes back to them, with its damage."""
    if machine.machine is None:
        return
    for each in aboard(scene.now, machine):
        scene.edit(each).aboard = ""
    if keeper := scene.now.characters.get(machine.machine.keeper):
        scene.put(_stored(keeper, machine))
        stage.depart(scene, machine)


def _stored(keeper: Character, machine: Character) -> Character:
    assert machine.machine is not None
    wear = {**keeper.wear, machine.machine.handle: machine.monitor.physical}
    return replace(keeper, wear={key: boxes for key, boxes in wear.items() if boxes})


def packed(world: World, keeper: Character) -> Character:
    for machine in crew.sent_out(world, keeper).values():
        keeper = _stored(keeper, machine)
    return replace(keeper, aboard="")


def aboard(world: World, machine: Character) -> list[Character]:
    return [each for each in world.characters.values() if each.aboard == machine.id]


def damaged(world: World, keeper: Character) -> dict[str, Pick]:
    return (
        {}
        if world.fight
        else {key: pick for key, pick in garaged(world, keeper).items() if keeper.wear.get(key)}
    )


@action(
    "repair-machine", "Repair a vehicle", group=RIGGING, offered=damaged, needs=Faculty.BODY, topic="vehicles"
)
def repair(scene: Scene) -> None:
    world, keeper = scene.world, scene.actor
    names = {key: fitting.title(world.settings, each) for key, each in damaged(world, keeper).items()}
    key = scene.ask.one("what", "What", names)
    pool, spend = rolling.ask_test(scene, pools.skill(world, keeper, "engineering"))
    scene.ask.note(
        f"It has {counted(keeper.wear[key], 'box', 'boxes')}. An hour's work mends one for each hit."
    )
    on_the_clock = waiting.ask(scene)
    scene.declare(f"{keeper.name} works on {names[key]}", edge.earning(pool), spend.cost)
    mended = min(keeper.wear[key], rolling.roll(scene, pool).successes)
    wear = {**scene.current(keeper).wear, key: keeper.wear[key] - mended}
    scene.edit(keeper).wear = {name: boxes for name, boxes in wear.items() if boxes}
    scene.say(f"{counted(mended, 'box is', 'boxes are')} mended.", verdict=f"{mended} mended", tone=Tone.GOOD)
    waiting.spend(scene, HOUR * on_the_clock)


@action("add-vehicle", "Add a vehicle or a drone", by=By.TABLE, group="NPCs", prepared=True, topic="vehicles")
def add_vehicle(scene: Scene) -> None:
    ask, settings = scene.ask, scene.world.settings
    row = ask.row("vehicle", "Kind", settings.vehicles.values())
    guns = {key: each.name for key, each in settings.weapons.items() if each.modes and not each.launches}
    gun = ask.one("weapon", "Mounted weapon", {"": "None"} | guns)
    stance = ask.member("stance", "Side", Stance, Stance.FOE)
    name = ask.text("name", "Name (optional)", most=60) or row.name
    hidden = ask.switch("hidden", "Hidden from the players")
    ask.note(f"{row.about} Its autosofts are as high as its Pilot.")
    scene.declare(f"{name} arrives", audience=GM_ONLY if hidden else EVERYONE)
    softs = [Pick("programs", key, row.pilot) for key in ("clearsight", "evasion", "maneuvering", "targeting")]
    build = build_of(settings, Pick("vehicles", row.key), [*[Pick("weapons", gun)] * bool(gun), *softs])
    state = Machine(orders=ATTACKING)
    machine = stage.arrive(
        scene, Character(name=name, npc=True, stance=stance, hidden=hidden, build=build, machine=state)
    )
    _muster(scene, [machine] if row.drone and not hidden else [])
