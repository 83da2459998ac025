"""Who flees, who follows, and how far behind."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section, Spot
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.state import Character, Scene, World

STRETCHES = {1: "Alongside", 2: "Close behind", 3: "In sight", 4: "Far behind"}

action = Actions()


def in_it(character: Character) -> bool:
    return character.rig.fleeing or character.rig.behind > 0


@action("chase", "Chase", by=By.TABLE, group="Scene", topic="chases")
def set_chase(scene: Scene) -> None:
    ask = scene.ask
    drivers = [each for each in scene.everyone() if each.kind in (Kind.PERSON, Kind.DRONE) and not each.dead]
    fleeing = ask.characters(
        "fleeing", "Who flees", drivers, (each for each in drivers if each.rig.fleeing), required=False
    )
    others = [each for each in drivers if each not in fleeing]
    following = ask.characters(
        "following", "Who follows", others, (each for each in others if each.rig.behind), required=False
    )
    start = int(
        ask.one("start", "New pursuers start", {str(gap): name for gap, name in STRETCHES.items()}, "2")
    )
    ask.note("Tick the drivers. With nobody ticked, the chase is over.")
    concerned = [each for each in scene.everyone() if in_it(each) or each in fleeing or each in following]
    scene.declare(
        "A chase" if fleeing or following else "The chase is over", about=stats.if_all_hidden(concerned)
    )
    for each in concerned:
        rig = garage.edit_rig(scene, each)
        rig.fleeing, rig.behind = each in fleeing, (each.rig.behind or start) if each in following else 0


def gain_ground(scene: Scene, driver: Character) -> None:
    """A Catch-Up closes one stretch, and a Breakaway opens one on every pursuer."""
    rig = scene.current(driver).rig
    if rig.behind:
        _place(scene, driver, max(1, rig.behind - 1))
    elif rig.fleeing:
        for each in list(scene.now.characters.values()):
            if each.rig.behind:
                _place(scene, each, each.rig.behind + 1)


def _place(scene: Scene, pursuer: Character, behind: int) -> None:
    stretch = STRETCHES.get(behind, "Shaken off")
    garage.edit_rig(scene, pursuer).behind = behind if behind in STRETCHES else 0
    scene.say(f"{pursuer.name} is {stretch.lower()}.", pursuer, verdict=stretch, tone=Tone.EFFECT)


def board(world: World, seat: Seat) -> list[Section]:
    seen = [each for each in world.characters.values() if in_it(each) and seat.sees(each) and not each.dead]
    if not seen:
        return []
    road = [
        Item(name, spot=Spot(str(gap), tuple(each.id for each in seen if each.rig.behind == gap)))
        for gap, name in reversed(STRETCHES.items())
    ]
    ahead = Spot("ahead", tuple(each.id for each in seen if each.rig.fleeing), icon="car")
    return [
        Section(
            "Chase",
            (*road, Item("Fleeing", button=Button("Change", "chase") if seat.gm else None, spot=ahead)),
            "road",
        )
    ]
