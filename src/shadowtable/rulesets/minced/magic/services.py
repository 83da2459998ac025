"""The tasks that spirits and sprites owe."""

from shadowtable.engine import stage
from shadowtable.engine.actions import Actions
from shadowtable.engine.explained import counted
from shadowtable.engine.frozen import replace
from shadowtable.engine.seats import numbers_audience
from shadowtable.engine.widgets import Button, Item
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.magic import gifts
from shadowtable.rulesets.minced.magic.state import Aura, Service
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions()


def service_of(servant: Character) -> Service:
    """One that the GM brought in owes as many tasks as its Force, to nobody at the table."""
    return servant.aura.service or Service("", servant.build.level or 1, tasks=servant.build.level or 1)


def servants(world: World, master: Character) -> list[Character]:
    serving = (each for each in world.characters.values() if each.aura.service and not each.dead)
    return sorted(
        (each for each in serving if service_of(each).master == master.id), key=lambda each: each.arrived
    )


def unbound(world: World, master: Character) -> list[Character]:
    return [each for each in servants(world, master) if not service_of(each).bound]


def call_up(scene: Scene, master: Character, name: str, kind: Kind, service: Service) -> None:
    servant = Character(
        name=name,
        npc=master.npc,
        hidden=master.hidden,
        owner=master.id,
        build=Build(kind=kind, level=service.force),
        aura=Aura(service=replace(service, master=master.id), acclimation=master.aura.acclimation),
    )
    servant = stage.arrive(scene, servant)
    scene.say(f"{servant.name} appears.", servant)
    _tell(scene, servant)
    if scene.now.fighting(master):
        scene.schedule("initiative", who=servant.id)


def owe(scene: Scene, servant: Character, more: int, *, bind: bool = False) -> None:
    """With no task left, it leaves."""
    service = service_of(scene.current(servant))
    if service.tasks + more <= 0:
        release(scene, servant)
        return
    gifts.change_aura(
        scene, servant, service=replace(service, tasks=service.tasks + more, bound=service.bound or bind)
    )
    _tell(scene, scene.current(servant))


def release(scene: Scene, servant: Character) -> None:
    scene.say(f"{servant.name} is gone.", servant)
    had_the_turn = scene.now.is_current(servant)
    stage.depart(scene, servant)
    if had_the_turn:
        stage.pass_turn(scene)


def _tell(scene: Scene, servant: Character) -> None:
    service = service_of(servant)
    scene.say(
        f"{servant.name}, Force {service.force}, owes {counted(service.tasks, 'task')}.",
        servant,
        audience=numbers_audience(servant),
    )


def item(master: Character, servant: Character) -> Item:
    service = service_of(servant)
    stays = "registered" if servant.build.kind is Kind.SPRITE else "bound"
    return Item(
        servant.name,
        counted(service.tasks, "task"),
        f"Force {service.force}" + (f", {stays}" if service.bound else ""),
        button=Button("Set a task", "task", master.id, {"servant": servant.id}),
    )


@action("task", "Set a task", group="Magic", offered=servants, topic="spirits")
def task(scene: Scene) -> None:
    servant = scene.ask.character("servant", "For", servants(scene.world, scene.actor))
    what = scene.ask.text("task", "The task")
    scene.ask.note("It leaves after its last task. A fight is counted by itself, when it ends.")
    scene.declare(
        f"{scene.actor.name} sets {servant.name} a task{f': {what}' if what else ''}", about=[servant]
    )
    owe(scene, servant, -1)


@action("dismiss", "Dismiss", group="Magic", offered=servants, topic="spirits")
def dismiss(scene: Scene) -> None:
    servant = scene.ask.character("servant", "Whom", servants(scene.world, scene.actor))
    scene.declare(f"{scene.actor.name} dismisses {servant.name}", about=[servant])
    release(scene, servant)


def after_the_fight(scene: Scene) -> None:
    fight = scene.now.fight
    assert fight is not None
    scene.change_fight(current="")
    for each in scene.everyone():
        if each.id in fight.turns and each.aura.service and each.aura.service.master and not each.dead:
            owe(scene, each, -1)


def after_sleep(scene: Scene, master: Character) -> None:
    for servant in unbound(scene.now, master):
        release(scene, servant)
