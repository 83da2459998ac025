"""The other things to do with a turn, and ambushes."""

from dataclasses import replace

from shadowtable.engine.actions import Actions, By
from shadowtable.engine.effects import Effect, Modifier
from shadowtable.rulesets.minced import (
    blows,
    costs,
    elements,
    fatigue,
    injury,
    inventory,
    pools,
    rolling,
    stats,
)
from shadowtable.rulesets.minced.attacks import AIMING
from shadowtable.rulesets.minced.blows import COVER, SURPRISED
from shadowtable.rulesets.minced.inventory import DISARMED
from shadowtable.rulesets.minced.pools import Pool
from shadowtable.rulesets.minced.quirks import FLASHBACK
from shadowtable.rulesets.minced.rules import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World, change_turn

EXPERTISE = "expertise"
RUNNING_PACE = 3
LONE_AMBUSHER = 5

action = Actions()


def in_the_fight(world: World, actor: Character) -> bool:
    return world.fighting(actor) and costs.able(world, actor) and stats.tangible(actor)


def _sets_off(scene: Scene) -> None:
    if scene.actor.effect(FLASHBACK):
        scene.object(f"{scene.actor.name} is lost in a flashback, and cannot move.")
    scene.lift(scene.actor, COVER, AIMING)


@action("move", "Move", group="Fight", offered=in_the_fight, topic="actions")
def move(scene: Scene) -> None:
    feet = stats.value(scene.world, scene.actor, "movement")
    scene.declare(f"{scene.actor.name} moves up to {feet} feet", costs.move, _sets_off)


@action("run", "Run", group="Fight", offered=in_the_fight, topic="actions")
def run(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    turn = world.turn(actor)
    if reason := stats.hampered(world, actor):
        scene.object(f"{actor.name} is {reason}, and cannot run.")
    feet = RUNNING_PACE * stats.value(world, actor, "movement")
    scene.declare(f"{actor.name} runs up to {feet} feet", costs.full_turn, _sets_off)
    change_turn(scene, actor, running=True)
    if turn and turn.ran >= stats.value(world, actor, "body") and not actor.build.quality("natural-athlete"):
        fatigue.tire(scene, actor, "running")


@action("take-cover", "Take cover", group="Fight", offered=in_the_fight, topic="barriers")
def take_cover(scene: Scene) -> None:
    actor, barriers = scene.actor, scene.world.rules.barriers
    options = {key: f"{row.name} +{row.bonus}" for key, row in barriers.items()}
    barrier = barriers.get(scene.ask.one("behind", "Behind", options | {blows.BODY: "A body"}))
    bonus = barrier.bonus if barrier else scene.ask.number("shield", "That one's Body", 1, 20, 3)
    scene.declare(f"{actor.name} takes cover", costs.move, _sets_off)
    scene.affect(actor, Effect(COVER, "In cover", level=bonus, doing=f"can defend, with +{bonus} dice"))


@action("aim", "Take aim", group="Fight", offered=in_the_fight, topic="actions")
def aim(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} takes aim", costs.move)
    scene.affect(scene.actor, Effect(AIMING, "Aiming", (Modifier("ranged", 1),)))


@action(
    "reload",
    "Reload",
    group="Fight",
    offered=lambda world, actor: actor.fired and costs.able(world, actor),
    topic="actions",
)
def reload(scene: Scene) -> None:
    actor = scene.actor
    spent = (each for each in inventory.carried(scene.world.rules, actor.build) if each.key in actor.fired)
    weapon = scene.ask.row("weapon", "Weapon", spent)
    scene.declare(f"{actor.name} reloads the {weapon.name}", costs.move)
    scene.change(actor, fired={key: count for key, count in actor.fired.items() if key != weapon.key})


@action(
    "pick-up",
    "Pick up the weapon",
    group="Fight",
    offered=lambda world, actor: actor.effect(DISARMED) and costs.able(world, actor),
    topic="actions",
)
def pick_up(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} picks the weapon up", costs.move)
    scene.lift(scene.actor, DISARMED)


def afflicted(character: Character) -> bool:
    return not character.dead and any(effect.key in elements.LINGERING for effect in character.effects)


def can_douse(world: World, actor: Character) -> bool:
    return costs.able(world, actor) and any(map(afflicted, world.characters.values()))


@action("douse", "Put out fire, wash off acid", group="Fight", offered=can_douse, topic="elements")
def douse(scene: Scene) -> None:
    actor = scene.actor
    target = scene.current(scene.ask.character("target", "On", filter(afflicted, scene.everyone()), actor.id))
    burning = any(target.effect(key) for key in elements.FIRES)
    deed = "puts out the fire" if burning else "washes off the acid"
    scene.declare(
        f"{actor.name} {deed}{'' if target.id == actor.id else f' on {target.name}'}",
        costs.spend(move=True, act=True, combat=False),
    )
    scene.lift(target, *(elements.FIRES if burning else (elements.ACID,)))
    injury.announce(scene, target)


def surprise_pool(world: World, victim: Character) -> Pool:
    parts = (pools.part(world, victim, name) for name in ("reaction", "intelligence"))
    return pools.of(world, victim, "Surprise", parts).titled("Surprise", "surprise")


@action(
    "ambush",
    "Ambush",
    by=By.TABLE,
    group="Fight",
    offered=lambda world, _: not world.fight or world.fight.round == 1,
    topic="surprise",
)
def ambush(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    awake = [each for each in scene.everyone() if costs.able(world, each)]
    ambushers = ask.characters(
        "ambushers", "Ambushers", awake, (each for each in awake if each.npc), required=False
    )
    others = [each for each in awake if each not in ambushers]
    victims = ask.characters("victims", "Victims", others, others)
    alone = any(each.build.quality("out-for-myself") for each in ambushers)
    lone = alone and ask.switch("alone", f"Out For Myself: it takes {LONE_AMBUSHER} successes", True)
    threshold = LONE_AMBUSHER if lone else world.rules.surprise
    ask.note(f"Each victim needs {threshold} successes. The surprised lose the first round.")
    scene.declare("An ambush")

    def caught(victim: Character) -> bool:
        return (
            bool(victim.build.quality("deaf")) or rolling.roll(scene, surprise_pool(world, victim)) < threshold
        )

    surprised = [each for each, failed in zip(victims, scene.each(victims, caught), strict=True) if failed]
    for victim in surprised:
        scene.affect(victim, world.rules.conditions[SURPRISED].effect(ends=scene.now.clock + ROUND))
        scene.say(f"{victim.name} is surprised.")
    if not surprised:
        scene.say("Nobody is surprised.")
    if scene.now.fight and any(each.id == scene.now.fight.current for each in surprised):
        scene.update(fight=replace(scene.now.fight, beat=scene.id))
        scene.ruleset.turn_order.next_turn(scene)


def fitting_knowledge(world: World, actor: Character) -> list[str]:
    rules, skills = world.rules, actor.build.skills
    return [
        key for key, rating in skills.items() if rating >= rules.reaction_step and rules.skills[key].knowledge
    ]


@action(
    "read-the-fight",
    "Draw on knowledge",
    group="Fight",
    offered=lambda world, actor: fitting_knowledge(world, actor) and not actor.effect(EXPERTISE),
    topic="attributes",
)
def read_the_fight(scene: Scene) -> None:
    actor, skills = scene.actor, scene.world.rules.skills
    skill = scene.ask.row(
        "skill", "What fits the situation", (skills[key] for key in fitting_knowledge(scene.world, actor))
    )
    scene.ask.note("+1 Reaction Class until the fight ends. It takes no action.")
    scene.declare(f"{actor.name} draws on {skill.name}")
    scene.affect(actor, Effect(EXPERTISE, skill.name, (Modifier("reaction", 1),)))
