"""At the controls: maneuvers, ramming, gunnery, and getting a stricken vehicle going again."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Kind
from shadowtable.rulesets.d20.combat import arms, attacks, costs, grenades
from shadowtable.rulesets.d20.core import planes, pools, rolling
from shadowtable.rulesets.d20.core.pools import Check
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.rigging import rules
from shadowtable.rulesets.d20.rigging.garage import GROUP
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.stats import Stats
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import DISADVANTAGE, REELING, STUNNED, Harm

REROUTE_DC = 15
COUNTER_DICE = 2
_SHAKEN = Effect("", "The vehicle is Reeling", (Modifier("any", 1, DISADVANTAGE),))

action = Actions()


def control_check(scene: Scene, vehicle: Character) -> Check:
    world, actor, block = scene.world, scene.actor, vehicle.build.block
    assert block is not None
    check = pools.skill_check(world, actor, block.skill, rolling.ask_circumstances(scene, [actor]))
    if stats.of(world, vehicle).incapacitated:
        scene.disallow(f"{vehicle.name} cannot move under control.")
    check = check.plus(block.size.capitalize(), rules.size_penalty(block.size))._replace(topic="vehicles")
    return check.hindered(_SHAKEN.name * bool(vehicle.effect(REELING)))


@action("maneuver", "Control check", group=GROUP, offered=stats.operated_by, topic="vehicles")
def maneuver(scene: Scene) -> None:
    actor = scene.actor
    vehicle = scene.ask.character("vehicle", "Of", stats.operated_by(scene.world, actor))
    dc, check = scene.ask.scale("dc", "DC", range(5, 35, 5), 15), control_check(scene, vehicle)
    rolling.show_against(scene, check, dc)
    scene.declare(f"{actor.name} maneuvers {vehicle.name}, DC {dc}", about=[vehicle])
    if rolling.passes(scene, check, dc):
        scene.say(f"{vehicle.name} holds its line.", vehicle, verdict="In control", tone=Tone.GOOD)
    else:
        scene.say(f"{vehicle.name} does not make it.", vehicle, verdict="Loses control")


@action("ram", "Ram", group=GROUP, offered=stats.operated_by, topic="vehicles")
def ram(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    vehicle = ask.character("vehicle", "With", stats.operated_by(world, actor))
    others = (each for each in scene.others() if each.id != vehicle.id and not each.dead)
    solid = (each for each in others if planes.reaches(world, actor, each, mana=False))
    target = ask_victim(scene, likeliest_first(scene, solid))
    counters = bool(stats.of(world, actor).ranks["counter-maneuver"]) and ask.switch(
        "counter",
        "Counter Maneuver: they have just rammed or struck it",
        not world.is_up(actor) and world.fighting(actor),
    )
    check = control_check(scene, vehicle)
    dice = rules.collision(stats.of(world, vehicle).size, COUNTER_DICE * counters)
    ask.note(
        f"Reaching their AC does {dice}, of which {vehicle.name} takes {'a quarter' if counters else 'half'}."
    )
    rolling.show(scene, check)
    title = f"{actor.name} rams {target.name} with {vehicle.name}"
    scene.declare(
        title, costs.reaction if counters else costs.action, about=[vehicle, target], felt=not target.hidden
    )
    if not rolling.passes(scene, check, stats.of(world, target).armor_class.value):
        scene.say("A miss.", target, verdict="Miss")
        return
    rolled = scene.roll(Roller(actor, "Collision", topic="vehicles"), dice)
    injury.hurt(scene, vehicle, Blow(rolled // (4 if counters else 2), Harm.BLUDGEONING))
    scene.say(f"{target.name} is rammed.", target, verdict="Rammed", tone=Tone.PHYSICAL)
    injury.hurt(scene, target, Blow(rolled, Harm.BLUDGEONING))


def armed(world: World, who: Character) -> list[Character]:
    return [each for each in stats.operated_by(world, who) if each.build.picked("weapons")]


@kept
def _mounted(own: Stats) -> list[Weapon]:
    return [replace(each, mounted=True, two_handed=False) for each in arms.weapons(own)]


@action("gunnery", "Fire a vehicle's weapon", group=GROUP, offered=armed, topic="vehicles")
def gunnery(scene: Scene) -> None:
    vehicle = scene.ask.character("vehicle", "Of", armed(scene.world, scene.actor))
    weapon = scene.ask.row("weapon", "Weapon", _mounted(stats.of(scene.world, vehicle)))
    scene.ask.note(f"{arms.rounds_left(vehicle, weapon)} rounds are left." if weapon.rounds else "")
    if weapon.radius:
        grenades.explosive.carry_out(
            scene, grenades.ask_throw_of(scene, weapon, vehicle)._replace(mount=vehicle.id)
        )
        return
    shot = attacks.ask_shot(scene, attacks.ask_target(scene), weapon, vehicle)
    given = shot.given._replace(effects=(*shot.given.effects, *[_SHAKEN] * bool(vehicle.effect(REELING))))
    attacks.attack.carry_out(scene, shot._replace(mount=vehicle.id, given=given))


def stricken(world: World, who: Character) -> list[Character]:
    vehicles = (
        each for each in world.characters.values() if each.build.kind is Kind.VEHICLE and each.id != who.id
    )
    shaken = (each for each in vehicles if each.effect(STUNNED) or each.effect(REELING))
    return [each for each in shaken if not each.dead and (each.operator == who.id or not each.opposes(who))]


@action("reroute", "Reroute power", group=GROUP, offered=stricken, topic="vehicles")
def reroute(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    vehicle = scene.ask.character("vehicle", "Of", stricken(world, actor))
    check = pools.skill_check(world, actor, "engineering", rolling.ask_circumstances(scene, [actor]))
    rolling.show_against(scene, check, REROUTE_DC)
    scene.declare(f"{actor.name} reroutes power in {vehicle.name}", costs.action, about=[vehicle])
    if rolling.passes(scene, check._replace(topic="vehicles"), REROUTE_DC):
        key = STUNNED if vehicle.effect(STUNNED) else REELING
        scene.lift(vehicle, key)
        scene.say(
            f"{vehicle.name} is no longer {key.capitalize()}.",
            vehicle,
            verdict="Power rerouted",
            tone=Tone.GOOD,
        )
    else:
        scene.say(f"{vehicle.name} does not respond.", vehicle, verdict="No response")
