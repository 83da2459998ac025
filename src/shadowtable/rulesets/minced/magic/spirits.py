"""The tasks that spirits and sprites owe."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import GONE
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.widgets import Button, Item
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.magic import talent
from shadowtable.rulesets.minced.magic.state import Aura, Service
from shadowtable.rulesets.minced.matrix import harm
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MIND)


def service_of(servant: Character) -> Service:
    """One that the GM brought in owes as many tasks as its Force, to nobody at the table."""
    kind, force = next((pick.key for pick in servant.build.picked("spirits")), ""), servant.build.level or 1
    return servant.aura.service or Service(kind, force, tasks=force)


def servants(world: World, master: Character) -> list[Character]:
    serving = (each for each in world.characters.values() if each.aura.service and not each.dead)
    return sorted(
        (each for each in serving if service_of(each).master == master.id), key=lambda each: each.arrived
    )


def unbound(world: World, master: Character) -> list[Character]:
    return [each for each in servants(world, master) if not service_of(each).bound]


def call_up(scene: Scene, master: Character, name: str, kind: Kind, service: Service, *picks: Pick) -> None:
    servant = Character(
        name=name,
        build=Build(
            kind=kind,
            level=service.force,
            picks=(Pick("spirits" if kind is Kind.SPIRIT else "sprites", service.kind), *picks),
        ),
        aura=Aura(service=replace(service, master=master.id), acclimation=master.aura.acclimation),
    )
    servant = stage.call_up(scene, servant, master)
    scene.say(f"{servant.name} appears.", servant, verdict="It answers", tone=Tone.GOOD)
    _tell(scene, servant)
    if scene.now.fighting(master):
        stage.join_fight(scene, servant)


def owe(scene: Scene, servant: Character, more: int, *, bind: bool = False) -> None:
    """With no task left, it leaves."""
    service = service_of(scene.current(servant))
    if service.tasks + more <= 0:
        release(scene, servant, "it owes no more tasks")
        return
    talent.edit_aura(scene, servant).service = replace(
        service, tasks=service.tasks + more, bound=service.bound or bind
    )
    _tell(scene, scene.current(servant))


def release(scene: Scene, servant: Character, why: str = "") -> None:
    scene.say(f"{servant.name} is gone{f': {why}' if why else ''}.", servant)
    harm.disengage(scene, servant)
    stage.vanish(scene, servant, scene.now.characters.get(service_of(servant).master))


def _tell(scene: Scene, servant: Character) -> None:
    service = service_of(servant)
    debt = f"owes {counted(service.tasks, 'task')}" if service.tasks else "is on its last task"
    scene.say(f"{servant.name}, Force {service.force}, {debt}.", servant, audience=numbers_audience(servant))


def item(master: Character, servant: Character) -> Item:
    service = service_of(servant)
    stays = "registered" if servant.build.kind is Kind.SPRITE else "bound"
    return Item(
        servant.name,
        counted(service.tasks, "task") if service.tasks else "On its last task",
        f"Force {service.force}" + (f", {stays}" if service.bound else ""),
        button=Button("Set a task", "task", master.id, {"servant": servant.id}) if service.tasks else None,
    )


def owing(world: World, master: Character) -> list[Character]:
    return [each for each in servants(world, master) if service_of(each).tasks]


@action("task", "Set a task", group="Magic", offered=owing, topic="spirits")
def task(scene: Scene) -> None:
    servant = scene.ask.character("servant", "For", owing(scene.world, scene.actor))
    what = scene.ask.text("task", "The task")
    scene.ask.note("On its last task it stays until a fight ends or time passes. A fight is counted by itself.")
    scene.declare(
        f"{scene.actor.name} sets {servant.name} a task{f': {what}' if what else ''}", about=[servant]
    )
    service = service_of(scene.current(servant))
    talent.edit_aura(scene, servant).service = replace(service, tasks=service.tasks - 1)
    _tell(scene, scene.current(servant))


@action("dismiss", "Dismiss", group="Magic", offered=servants, topic="spirits")
def dismiss(scene: Scene) -> None:
    servant = scene.ask.character("servant", "Whom", servants(scene.world, scene.actor))
    scene.declare(f"{scene.actor.name} dismisses {servant.name}", about=[servant])
    release(scene, servant)


def after_the_fight(scene: Scene) -> None:
    fight = scene.now.fight
    assert fight is not None
    scene.edit_fight().current = ""
    for each in scene.everyone():
        service = each.aura.service
        fought = (turn := fight.turns.get(each.id)) and (turn.fought or turn.acted)
        if service and service.master and not each.dead and (fought or not service.tasks):
            owe(scene, each, -1)


def time_passes(scene: Scene) -> None:
    for each in list(scene.now.characters.values()):
        service = each.aura.service
        master = scene.now.characters.get(service.master) if service else None
        if service is None or master is None or each.dead or each.effect(GONE.key):
            continue
        if not service.tasks:
            release(scene, each, "its last task is done")
        elif master.dead and not service.bound:
            release(scene, each, "whoever called it is dead")


def after_sleep(scene: Scene, master: Character) -> None:
    for servant in unbound(scene.now, master):
        release(scene, servant, "whoever called it has slept")
