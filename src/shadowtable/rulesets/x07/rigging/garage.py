"""Launching a vehicle, arming it, and putting it away again."""

from collections.abc import Mapping
from dataclasses import replace

from shadowtable.engine.actions import ledger, stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.names import numbered
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError, InputError
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.health.rules import Monitor
from shadowtable.rulesets.x07.rigging import explosives, fleet, models, severing
from shadowtable.rulesets.x07.rigging.design import ask_extras
from shadowtable.rulesets.x07.rigging.state import Parked
from shadowtable.rulesets.x07.state import Character, Scene, World

GROUP = "Drones and vehicles"
HANDLING = "handling a drone"

action = Actions()


def can_launch(world: World, actor: Character) -> bool:
    return not actor.draft and bool(fleet.garage(world, actor))


def mountable(world: World, owner: Character, vehicle: Character) -> dict[str, Pick]:
    """What is mounted already, then what the owner has that would fit."""
    model = models.model_of(vehicle.build)
    picks = (*vehicle.build.picked("weapons"), *owner.build.picked("weapons"))
    return {
        each.key: fleet.one(each)
        for each in picks
        if models.can_mount(world.settings, model, world.settings.row(each))
    }


def parked_by_key(world: World, owner: Character) -> dict[str, Parked]:
    return {f"{each.model.key}:{place}": each for place, each in enumerate(fleet.garage(world, owner))}


def parked_names(world: World, among: Mapping[str, Parked]) -> dict[str, str]:
    """Those of one model are numbered."""
    names = numbered([world.settings.row(each.model).name for each in among.values()], ())
    return {
        key: f"{name} ({counted(each.damage, 'box', 'boxes')} of damage)" if each.damage else name
        for name, (key, each) in zip(names, among.items(), strict=True)
    }


def _can_tinker(world: World, actor: Character) -> bool:
    return actor.playable and not world.fighting(actor) and can_launch(world, actor)


@action("launch", "Launch", group=GROUP, offered=can_launch, topic="drones")
def launch(scene: Scene) -> None:
    world, owner = scene.world, scene.actor
    parked = _ask_parked(scene, parked_by_key(world, owner))
    name = world.settings.row(parked.model).name
    scene.ask.note(f"{models.summary(world.settings, parked.model)}.")
    scene.declare(f"{owner.name} brings out {name}", costs.primary(HANDLING))
    build = models.vehicle_build(world.settings, parked.model)
    machine = Character(name=name, build=build, monitor=Monitor(parked.damage), keeps_rolls=owner.keeps_rolls)
    vehicle = stage.call_up(scene, machine, owner)
    scene.say(f"{vehicle.name} is out, on autopilot.", vehicle, verdict="Launched", tone=Tone.GOOD)
    fleet.repark(scene, owner, parked, None)
    if again := [pick for key, pick in mountable(world, owner, vehicle).items() if key in parked.weapons]:
        _mount(scene, owner, vehicle, again)
    if world.fighting(owner):
        stage.join_fight(scene, vehicle)


@action("arm", "Arm a drone", group=GROUP, offered=fleet.launched, topic="mounts")
def arm(scene: Scene) -> None:
    ask, world, owner = scene.ask, scene.world, scene.actor
    vehicle = ask.character("vehicle", "Which", fleet.launched(world, owner))
    frame = models.frame_of(world.settings, models.model_of(vehicle.build))
    fitting = mountable(world, owner, vehicle)
    ask.note(frame.about)
    options = {key: world.settings.row(pick).name for key, pick in fitting.items()} | {"": "Nothing"}
    had = [pick.key for pick in vehicle.build.picked("weapons")] or list(options)[:1]
    chosen = [
        ask.one(
            f"mount_{n + 1}",
            f"Mount {n + 1}" if frame.mounts > 1 else "Weapon",
            options,
            had[n] if n < len(had) else "",
        )
        for n in range(frame.mounts)
    ]
    keys = list(filter(None, chosen))
    if len(set(keys)) < len(keys):
        raise InputError("Put a different weapon on each mount.")
    kilograms = explosives.ask_load(scene, owner, vehicle)
    scene.declare(f"{owner.name} works on {vehicle.name}", costs.primary(HANDLING), about=[vehicle])
    _mount(scene, owner, vehicle, [fitting[key] for key in keys])
    explosives.load(scene, owner, vehicle, kilograms)


@action("put-away", "Put away", group=GROUP, offered=fleet.launched, topic="drones")
def put_away(scene: Scene) -> None:
    world, owner = scene.world, scene.actor
    vehicle = scene.ask.character("vehicle", "Which", fleet.launched(world, owner))
    if world.is_current(vehicle):
        raise IllegalError(f"End {vehicle.name}'s turn first.")
    scene.ask.note("It keeps its damage, and its weapon goes back on at the next launch.")
    scene.declare(f"{owner.name} puts {vehicle.name} away", costs.primary(HANDLING), about=[vehicle])
    severing.stow(scene, vehicle)


@action("refit", "Fit extras", group=GROUP, offered=_can_tinker, topic="design")
def refit(scene: Scene) -> None:
    settings, owner = scene.world.settings, scene.actor
    parked = _ask_parked(scene, parked_by_key(scene.world, owner))
    old, new = parked.model, ask_extras(scene.ask, settings, parked.model)
    added = [each for each in models.extras_of(settings, new) if each not in models.extras_of(settings, old)]
    scene.ask.want(new != old, "Tick an extra to fit, or untick one to take it out.")
    title = f"Extras for {settings.row(old).name}"
    scene.declare(
        f"{owner.name} refits {settings.row(old).name}",
        ledger.price(title, nuyen=sum(models.extra_price(settings, new, each) for each in added)),
    )
    fleet.give(scene, owner, old, -1)
    fleet.give(scene, owner, new, 1)
    fleet.repark(scene, owner, parked, replace(parked, model=new))


def _damaged(world: World, owner: Character) -> dict[str, Parked]:
    return {key: each for key, each in parked_by_key(world, owner).items() if each.damage}


@action("scrap", "Scrap", group=GROUP, offered=_damaged, needs=Faculty.NONE, topic="repairs")
def scrap(scene: Scene) -> None:
    owner, parked = scene.actor, _ask_parked(scene, _damaged(scene.world, scene.actor))
    scene.declare(f"{owner.name} scraps {scene.world.settings.row(parked.model).name}")
    fleet.repark(scene, owner, parked, None)
    fleet.give(scene, owner, parked.model, -1)


def _ask_parked(scene: Scene, among: Mapping[str, Parked]) -> Parked:
    return among[scene.ask.one("which", "Which", parked_names(scene.world, among))]


def _mount(scene: Scene, owner: Character, vehicle: Character, weapons: list[Pick]) -> None:
    """A mounted weapon leaves its owner's hands, and one that is taken off comes back."""
    mounted = vehicle.build.picked("weapons")
    for pick in (
        *(each for each in mounted if each not in weapons),
        *(each for each in weapons if each not in mounted),
    ):
        count = 1 if pick in weapons else -1
        fleet.give(scene, vehicle, pick, count)
        fleet.give(scene, owner, pick, -count)
    names = [scene.world.settings.row(pick).name for pick in weapons]
    scene.say(
        f"{vehicle.name} mounts {listed(names) if names else 'no weapon'}.",
        vehicle,
        verdict="Armed" if names else "Unarmed",
    )
