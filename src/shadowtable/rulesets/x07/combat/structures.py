"""Walls in a fight. A patch of wall on the table is a character whose boxes are its Strength."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.rigging.tables import Wall
from shadowtable.rulesets.x07.state import Character, Scene
from shadowtable.rulesets.x07.tables import Weapon

action = Actions()


def patch_of(wall: Wall) -> Character:
    build = Build(Kind.STRUCTURE, attributes={"str": wall.strength}, level=1, armor=wall.armor)
    return Character(id=wall.key, name=wall.name, build=build)


@kept
def _plain_walls(anyone: stats.Stats) -> list[Character]:
    return [patch_of(row) for row in anyone.settings.walls.values() if not row.armor]


def pierces(weapon: Weapon) -> bool:
    """Bullets, darts and arrows go through a wall and leave it standing. A missile does not."""
    return weapon.ranged and not (weapon.fixed and weapon.skill == "heavy_weapons")


def ask_wall(scene: Scene, target: Character, *, shot: bool) -> Character | None:
    """The wall that an attack must pass. A shot leaves it be, so for a shot it need not be on the table."""
    world = scene.world
    standing = (
        each for each in scene.others() if each.kind is Kind.STRUCTURE and not stats.is_out(world, each)
    )
    walls = [each for each in standing if each.id != target.id and scene.seat.sees(each)]
    names = {each.name for each in walls}
    if shot:
        walls += [each for each in _plain_walls(stats.of(world, target)) if each.name not in names]
    return scene.ask.character_or_none("wall", "Through a wall", walls, "No") if walls else None


@action("place-wall", "Place a wall", by=By.TABLE, group="Fight", topic="structures", prepared=True)
def place_wall(scene: Scene) -> None:
    wall = scene.ask.row("wall", "Kind", scene.world.settings.walls.values())
    name = scene.ask.text("name", "Name, such as Back door", most=60) or wall.name
    scene.ask.note(f"Strength {wall.strength}, armor {wall.armor}. It stands for the spot that is attacked.")
    scene.declare("A wall is in the way")
    patch = stage.arrive(scene, Character(name=name, npc=True, build=patch_of(wall).build))
    scene.say(f"{patch.name} can be attacked now.", patch)
