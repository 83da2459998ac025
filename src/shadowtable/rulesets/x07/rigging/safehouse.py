"""Building the walls of the team's safehouse, and fitting it out."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.rigging import workshop
from shadowtable.rulesets.x07.rigging.explosives import GROUP
from shadowtable.rulesets.x07.rigging.state import Work
from shadowtable.rulesets.x07.rigging.tables import Fitting, Wall
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

LABOUR_FACTOR = 2
MOST_AREA = 10_000

action = Actions()


def name_of(settings: Settings, what: Pick) -> str:
    row: Wall | Fitting = settings.row(what)
    name = f"{row.name} {what.level}" if isinstance(row, Fitting) and row.levels > 1 else row.name
    if isinstance(row, Wall) or row.by_area:
        return f"{name}, {what.count:,} m²"
    return f"{name} × {what.count}" if what.count > 1 else name


def _can_build(world: World, actor: Character) -> bool:
    return actor.playable and workshop.at_leisure(world, actor)


@action("build-wall", "Build a wall", group=GROUP, offered=_can_build, topic="safehouses")
def build_wall(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    wall = ask.row("wall", "Kind", world.settings.walls.values())
    area = ask.number("area", "Square metres", 1, MOST_AREA, 10)
    work = Work(Pick("walls", wall.key, count=area), ask.text("place", "Where", most=60))
    name, materials = name_of(world.settings, work.what), wall.price * area
    ask.note(f"Strength {wall.strength}, armor {wall.armor}, availability {wall.availability}.")
    if ask.switch("hired", "Hire skilled labour, at twice the price"):
        scene.declare(
            f"{actor.name} has a wall built: {name}", ledger.price(name, nuyen=materials * LABOUR_FACTOR)
        )
        _add(scene, work)
        return
    pool = rolling.circumstances(scene)(pools.skill(world, actor, "mechatronic.building", topic="safehouses"))
    rolling.show(scene, pool)
    workshop.quote(scene, materials)
    scene.declare(f"{actor.name} builds: {name}")
    if hits := rolling.roll(scene, pool):
        scene.say(
            f"At {hits} m² an hour, it takes {duration(area * HOUR // hits)}.",
            verdict="Wall built",
            tone=Tone.GOOD,
        )
        workshop.pay(scene, name, materials)
        _add(scene, work)
    else:
        scene.say("It will not stand.", verdict="Will not stand")


@action("fit-safehouse", "Fit the safehouse", group=GROUP, offered=_can_build, topic="safehouses")
def fit_safehouse(scene: Scene) -> None:
    ask, settings = scene.ask, scene.world.settings
    fitting = ask.row("fitting", "With", settings.fittings.values())
    level = ask.scale("level", "Level", range(1, fitting.levels + 1), 1) if fitting.levels > 1 else 1
    count = ask.number("count", "Square metres" if fitting.by_area else "How many", 1, MOST_AREA, 1)
    work = Work(Pick("fittings", fitting.key, level, count=count), ask.text("place", "Where", most=60))
    name = name_of(settings, work.what)
    ask.note(f"{fitting.about} Availability {fitting.availability * level}.")
    scene.declare(
        f"{scene.actor.name} fits the safehouse: {name}",
        ledger.price(name, nuyen=fitting.price * level * count),
    )
    _add(scene, work)


@action(
    "tear-out",
    "Tear out",
    group=GROUP,
    offered=lambda world, actor: world.road.safehouse and _can_build(world, actor),
    topic="safehouses",
)
def tear_out(scene: Scene) -> None:
    settings = scene.world.settings
    names = {
        key: " · ".join(filter(None, (name_of(settings, work.what), work.place)))
        for key, work in scene.world.road.safehouse.items()
    }
    key = scene.ask.one("work", "What", names)
    scene.declare(f"Gone from the safehouse: {names[key]}")
    road = scene.now.road
    scene.edit_world().road = replace(
        road, safehouse={each: work for each, work in road.safehouse.items() if each != key}
    )


def _add(scene: Scene, work: Work) -> None:
    road = scene.now.road
    scene.edit_world().road = replace(road, safehouse={**road.safehouse, scene.new_id(): work})
