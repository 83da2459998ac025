"""One vehicle getting away from others."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import crew, pools, rolling, skills
from shadowtable.rulesets.sr2.rigging import driving
from shadowtable.rulesets.sr2.rigging.tables import Terrain
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Chase, Scene, World

MOST_METRES = 10_000

action = Actions()


def _vehicles(world: World) -> list[Character]:
    found = (
        each for each in world.characters.values() if each.build.vehicle and not (each.dead or each.hidden)
    )
    return sorted(found, key=lambda each: each.arrived)


def field(world: World) -> dict[str, int]:
    """Each one's metres behind the quarry, while there is a chase left to run."""
    if not world.chase:
        return {}
    running = {each.id for each in _vehicles(world)}
    behind = {key: metres for key, metres in world.chase.behind.items() if key in running}
    return {world.chase.quarry: 0, **behind} if behind and world.chase.quarry in running else {}


@action(
    "start-chase",
    "Start a chase",
    by=By.TABLE,
    group="The scene",
    offered=lambda world, _: len(_vehicles(world)) > 1 and not field(world),
    topic="chases",
)
def start_chase(scene: Scene) -> None:
    ask, vehicles = scene.ask, _vehicles(scene.world)
    quarry = ask.character("quarry", "Who flees", vehicles)
    others = [each for each in vehicles if each.id != quarry.id]
    pursuers = ask.characters("pursuers", "Who gives chase", others, filter(quarry.opposes, others))
    gap = ask.number("gap", "Metres of head start", 0, MOST_METRES, 100)
    terrain = ask.row("terrain", "Terrain", scene.world.settings.terrains.values(), "normal")
    scene.declare(f"{quarry.name} runs for it", about=[quarry])
    scene.edit_world().chase = Chase(quarry.id, {each.id: gap for each in pursuers}, terrain.key)
    for vehicle in (quarry, *pursuers):
        scene.edit(vehicle).terrain = terrain.key


@action(
    "chase-turn",
    "A turn of the chase",
    by=By.TABLE,
    group="The scene",
    offered=lambda world, _: field(world),
    topic="chases",
)
def chase_turn(scene: Scene) -> None:
    world, chase, places = scene.world, scene.world.chase, field(scene.world)
    assert chase is not None
    terrain = scene.ask.row("terrain", "Terrain", world.settings.terrains.values(), chase.terrain)
    quarry, *pursuers = vehicles = [scene.character(key) for key in places]
    scene.declare("The chase goes on")
    ahead, *theirs = scene.each(vehicles, lambda vehicle: _position(scene, vehicle, terrain))
    behind, covered = {}, ahead * driving.cruising(world, quarry)
    for pursuer, successes in zip(pursuers, theirs, strict=True):
        gap = behind[pursuer.id] = max(
            0, places[pursuer.id] + covered - successes * driving.cruising(world, pursuer)
        )
        news = f"{gap:,} m behind" if gap else "alongside"
        scene.say(f"{pursuer.name} is {news}.", pursuer, verdict=news[0].upper() + news[1:])
    gone = ahead > max(theirs) and not _keeps_in_sight(scene, pursuers, ahead - max(theirs), terrain)
    scene.edit_world().chase = None if gone else replace(chase, behind=behind, terrain=terrain.key)
    if gone:
        scene.say(f"{quarry.name} gets away.", quarry, verdict="Gets away", tone=Tone.GOOD)
    if not world.fight:
        stage.advance_clock(scene, COMBAT_TURN)


@action(
    "end-chase",
    "End the chase",
    by=By.TABLE,
    group="The scene",
    offered=lambda world, _: world.chase,
    topic="chases",
)
def end_chase(scene: Scene) -> None:
    scene.declare("The chase is over")
    stop_everything(scene)


def stop_everything(scene: Scene) -> None:
    if scene.now.chase:
        scene.edit_world().chase = None
    for vehicle in [each for each in scene.now.characters.values() if each.terrain]:
        scene.edit(vehicle).terrain = ""


def _position(scene: Scene, vehicle: Character, terrain: Terrain) -> int:
    world, ground = scene.world, Part(terrain.name, terrain.driving)
    pool = driving.handling(world, vehicle, *driving.at_the_wheel(world, vehicle), "Position", ground)
    result = rolling.roll(scene, driving.with_control(scene, pool, "gain ground"))
    scene.edit(vehicle).terrain = terrain.key
    if result.fumble:
        scene.schedule("crash-due", vehicle)
    return result.successes


def _keeps_in_sight(scene: Scene, pursuers: list[Character], lead: int, terrain: Terrain) -> bool:
    world = scene.world
    crews = (who for each in pursuers for who in crew.linked(world, each) if not stats.is_out(who))
    lookout = max([*crews] or pursuers, key=lambda who: stats.of(world, who).values["intelligence"])
    route = skills.attribute(world, lookout, "intelligence")
    pool = pools.pool_for(
        world, lookout, "Keeping them in sight", route, Part("The quarry's lead", lead), topic="chases"
    )
    return (
        rolling.roll(scene, pool.harder(terrain.name, terrain.escape)._replace(needs=Faculty.LIFE)).successes
        > 0
    )


def board(world: World, seat: Seat) -> list[Section]:
    """From the last pursuer up to the quarry."""
    if not (world.chase and (places := field(world))):
        return []
    quarry, items = world.chase.quarry, []
    for metres in sorted(set(places.values()), reverse=True):
        here = [world.characters[key] for key, each in places.items() if each == metres]
        who = tuple(
            each.id for vehicle in here for each in (vehicle, *crew.aboard(world, vehicle)) if seat.sees(each)
        )
        go_on = Button("Next turn of the chase", "chase-turn") if seat.gm and not metres else None
        label = f"{metres:,} m behind" if metres else "The quarry" if len(here) == 1 else "Side by side"
        spot = Spot(f"chase-{metres}", who, icon="flag" if quarry in who else "car")
        items.append(Item(label, button=go_on, spot=spot))
    return [
        Section(
            f"Chase: {world.settings.terrains[world.chase.terrain].name.lower()} terrain", tuple(items), "road"
        )
    ]
