"""A rigger's drones: launching, stowing, slaving and mending them."""

import re
from collections.abc import Iterable

from shadowtable.engine.actions import ledger, stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import drafted, replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build, Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import mishaps, pools, rolling
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.health.hindrances import STANDING_BY
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.matrix.state import Run
from shadowtable.rulesets.minced.rigging.state import Rig
from shadowtable.rulesets.minced.rigging.tables import Drone
from shadowtable.rulesets.minced.state import Character, Harm, Scene, Stowed, World

action = Actions(Faculty.MATRIX)


def edit_rig(scene: Scene, character: Character) -> Rig:
    scene.edit(character).rig, rig = drafted(scene.current(character).rig)
    return rig


def has_rig(character: Character) -> bool:
    return bool(character.build.has("ware", "control-rig"))


def slaved(world: World, rigger: Character) -> list[Character]:
    drones = (each for each in world.characters.values() if each.rig.rigger == rigger.id and not each.dead)
    return sorted(drones, key=lambda each: each.arrived)


def piloted(world: World, rigger: Character) -> Character | None:
    """The drone that they have jumped into."""
    return world.characters.get(rigger.rig.jumped_into) if rigger.effect(stats.JUMPED_IN) else None


def stowed(world: World, keeper: Character) -> dict[str, int]:
    """How many they have of each model that is not on the table."""
    out = [each.rig.model for each in world.characters.values() if each.rig.keeper == keeper.id]
    counts = {pick.key: pick.count - out.count(pick.key) for pick in keeper.build.picked("drones")}
    return {key: count for key, count in counts.items() if count > 0}


def build_of(model: Drone) -> Build:
    """Its attributes and skills are each half of its autopilot's pool."""
    weapons = (Pick("weapons", model.weapon),) if model.weapon else ()
    return Build(kind=Kind.DRONE, level=model.autopilot // 2, hp=model.hp, armor=model.armor, picks=weapons)


def stand_by(scene: Scene, drone: Character, why: str, *modifiers: Modifier) -> None:
    scene.affect(drone, Effect(STANDING_BY, why, modifiers))


def jump_out(scene: Scene, rigger: Character) -> None:
    rigger = scene.current(rigger)
    if not rigger.rig.jumped_into:
        return
    if drone := scene.now.characters.get(rigger.rig.jumped_into):
        scene.lift(drone, STANDING_BY)
        if not drone.dead:
            scene.say(f"{drone.name} is on autopilot.", drone)
    scene.lift(rigger, stats.JUMPED_IN)
    edit_rig(scene, rigger).jumped_into = ""
    personas.edit_persona(scene, rigger).jacked_in = 0


def _cut_off(scene: Scene, drone: Character) -> None:
    rigger = scene.now.characters.get(drone.rig.rigger)
    if rigger and rigger.rig.jumped_into == drone.id:
        jump_out(scene, rigger)


def slave(scene: Scene, drone: Character, rigger: Character | None) -> None:
    """Hand a drone to a rigger, or leave it free for anyone."""
    _cut_off(scene, drone)
    rig = edit_rig(scene, drone)
    rig.rigger, rig.free = rigger.id if rigger else "", rigger is None
    if rigger:
        taken = scene.edit(drone)
        taken.owner, taken.npc, taken.stance = rigger.id, rigger.npc, rigger.stance
        scene.lift(drone, STANDING_BY)
        scene.say(
            f"{drone.name} is slaved to {rigger.name}.", drone, rigger, verdict="Drone slaved", tone=Tone.GOOD
        )
    else:
        stand_by(scene, drone, "Without a rigger")
        scene.say(f"{drone.name} answers to nobody.", drone, verdict="Drone cut loose", tone=Tone.EFFECT)


def fallen(scene: Scene, character: Character) -> None:
    """A rigger drops out of their drone. A wreck is lost to its keeper."""
    jump_out(scene, character)
    if character.kind is not Kind.DRONE or not character.dead:
        return
    _cut_off(scene, character)
    if keeper := scene.now.characters.get(character.rig.keeper):
        if model := keeper.build.has("drones", character.rig.model):
            scene.edit(keeper).build = keeper.build.less(model)
        edit_rig(scene, character).keeper = ""


def garage(keeper: Character) -> list[Stowed]:
    """Their stowed drones that are not as new. Of some, only the HP lost is on record."""
    dented = (Stowed(model, Harm(lost)) for model, each in keeper.rig.dents.items() for lost in each)
    return [*dented, *keeper.garage]


def _with_garage(keeper: Character, kept: Iterable[Stowed]) -> Character:
    return replace(keeper, garage=tuple(kept), rig=replace(keeper.rig, dents={}))


def after_parting(keeper: Character, before: Build) -> Character:
    """A drone that they have parted with takes its damage along. The worst of a model goes first."""
    kept = garage(keeper)
    for model in {each.model for each in kept}:
        had, has = (
            sum(pick.count for pick in build.picked("drones") if pick.key == model)
            for build in (before, keeper.build)
        )
        used = [each for each in kept if each.model == model]
        as_new = [Stowed(model)] * (had - len(used))
        worst_first = sorted(
            [*as_new, *used], key=lambda each: (each.harm.hp_lost, each.harm.armor_lost), reverse=True
        )
        for gone in worst_first[: max(0, len(worst_first) - min(had, has))]:
            if gone in kept:
                kept.remove(gone)
    return keeper if kept == garage(keeper) else _with_garage(keeper, kept)


def _stowing(world: World, keeper: Character, drone: Character) -> Character:
    model, build = world.settings.drones[drone.rig.model], drone.build
    renamed = not re.fullmatch(rf"{re.escape(model.name)}( \d+)?", drone.name)
    kept = Stowed(
        model.key,
        drone.harm,
        drone.name if renamed else "",
        build.attributes,
        build.skills,
        build.armor - model.armor,
        drone.fired,
    )
    return keeper if kept == Stowed(model.key) else _with_garage(keeper, (*garage(keeper), kept))


def packed(world: World, character: Character) -> Character:
    """Back in the flesh, with all their drones stowed."""
    for drone in world.characters.values():
        if drone.rig.keeper == character.id:
            character = _stowing(world, character, drone)
    persona = replace(character.persona, run=Run(), jacked_in=0)
    rig = replace(character.rig, jumped_into="", fleeing=False, behind=0)
    return replace(character.without(stats.JUMPED_IN, stats.ONLINE, stats.PROJECTING), persona=persona, rig=rig)


def _put_away(scene: Scene, drone: Character, keeper: Character) -> None:
    _cut_off(scene, drone)
    scene.put(_stowing(scene.now, scene.current(keeper), scene.current(drone)))
    stage.depart(scene, drone)


def leaving(scene: Scene, character: Character) -> None:
    """A drone goes back to its keeper as it is, unless the keeper leaves with it."""
    jump_out(scene, character)
    _cut_off(scene, character)
    for each in list(scene.now.characters.values()):
        keeper = scene.now.characters.get(each.rig.keeper)
        if character.id in (each.id, each.owner) and keeper and keeper.id != character.id:
            scene.say(f"{each.name} goes back to {keeper.name}, as it is.", each, keeper)
            _put_away(scene, each, keeper)


def lifted(scene: Scene, event: EffectLifted) -> None:
    if event.effect.key == stats.JUMPED_IN:
        jump_out(scene, scene.character(event.who))


def reload_the_stowed(scene: Scene) -> None:
    for keeper in scene.now.characters.values():
        if keeper.garage:
            scene.edit(keeper).garage = tuple(replace(drone, fired={}) for drone in keeper.garage)


def ask_model(scene: Scene) -> Drone:
    models = scene.world.settings.drones
    return scene.ask.row("model", "Which", (models[key] for key in stowed(scene.world, scene.actor)))


@action.ordered("launch", "Launch", ask=ask_model, group="Rigging", offered=stowed, topic="rigging")
def launch(scene: Scene, model: Drone) -> None:
    actor, counts = scene.actor, stowed(scene.world, scene.actor)
    scene.declare(f"{actor.name} launches: {model.name}", costs.move)
    kept = garage(scene.current(actor))
    used = [each for each in kept if each.model == model.key]
    as_new = [Stowed(model.key)] if len(used) < counts[model.key] else []
    best = min([*used, *as_new], key=lambda each: each.harm.hp_lost)
    scene.put(_with_garage(scene.current(actor), (each for each in kept if each is not best)))
    armor = max(0, model.armor + best.extra_armor)
    drone = Character(
        name=best.name or model.name,
        build=replace(build_of(model), attributes=best.attributes, skills=best.skills, armor=armor),
        harm=best.harm,
        fired=best.fired if scene.now.fight else {},
        rig=Rig(model=model.key, rigger=actor.id, keeper=actor.id),
    )
    drone = stage.call_up(scene, drone, actor)
    scene.say(f"{drone.name} is on autopilot.", drone, verdict="Drone launched", tone=Tone.GOOD)
    if scene.now.fighting(actor):
        stage.join_fight(scene, drone)


def _stowable(world: World, actor: Character) -> list[Character]:
    own = (each for each in slaved(world, actor) if each.rig.keeper == actor.id)
    return [each for each in own if not world.is_current(each)]


@action("stow", "Stow a drone", group="Rigging", offered=_stowable, topic="rigging")
def stow(scene: Scene) -> None:
    actor = scene.actor
    drone = scene.ask.character("drone", "Which", _stowable(scene.world, actor))
    scene.declare(f"{actor.name} stows {drone.name}", costs.move, about=[drone])
    _put_away(scene, drone, actor)


@action("switch-drone", "Switch a drone off or on", group="Rigging", offered=slaved, topic="rigging")
def switch(scene: Scene) -> None:
    drone = scene.ask.character("drone", "Which", slaved(scene.world, scene.actor))
    scene.ask.verb = "Switch it on" if drone.rig.off else "Switch it off"
    scene.declare(f"{scene.actor.name} switches {drone.name} {'on' if drone.rig.off else 'off'}", about=[drone])
    _cut_off(scene, drone)
    edit_rig(scene, drone).off = not drone.rig.off
    if drone.rig.off:
        scene.lift(drone, STANDING_BY)
    else:
        stand_by(scene, drone, "Switched off", Modifier("dodge", 1, "fails"))


def _damaged(world: World, actor: Character) -> list[Character]:
    drones = (each for each in world.characters.values() if each.kind is Kind.DRONE and each.stands_with(actor))
    at_leisure = actor.kind is Kind.PERSON and not world.fighting(actor)
    return [each for each in drones if at_leisure and each.harm.hp_lost and not each.dead]


@action(
    "repair-drone", "Repair a drone", group="Rigging", needs=Faculty.BODY, offered=_damaged, topic="rigging"
)
def repair(scene: Scene) -> None:
    world, actor, settings = scene.world, scene.actor, scene.world.settings
    drone = scene.ask.character("drone", "Which", _damaged(world, actor))
    pool = rolling.ask_modifiers(scene, pools.skill(world, actor, "hardware").titled("Hardware", "rigging"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} repairs {drone.name}",
        ledger.price(f"Parts for {drone.name}", nuyen=settings.repair_nuyen),
        about=[drone],
    )
    mishaps.take_time(scene, pool, 0)
    successes = rolling.roll(scene, pool)
    if not successes:
        scene.say("The parts are wasted.", verdict="No repair")
    injury.heal(scene, drone, settings.repair_hp * successes)
