"""Summoning a spirit, and each way in which it leaves."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.glimpses import GONE
from shadowtable.engine.text import counted
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.build import Build, Kind, StatBlock
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.core import pools, rolling, servants
from shadowtable.rulesets.d20.magic import casting
from shadowtable.rulesets.d20.settings import ROUND
from shadowtable.rulesets.d20.state import Character, Plane, Scene, World

UNBOUND_DC = 10
LEAVES = "spirit-leaves"

action = Actions(Faculty.MAGIC)


def serving(world: World, who: Character) -> list[Character]:
    return [
        each for each in world.characters.values() if each.owner == who.id and each.build.kind is Kind.SPIRIT
    ]


def can_summon(world: World, who: Character) -> bool:
    return bool(casting.known(world, who)) and who.build.kind.living and not who.owner


def at_level(build: Build, level: int) -> Build:
    """A spirit's row gives its HP for each level of its summoner."""
    block = build.block or StatBlock()
    return replace(build, block=replace(block, kind=Kind.SPIRIT, level=level, hp=min(10_000, block.hp * level)))


@action("summon", "Summon a spirit", group="Magic", offered=can_summon, topic="spirits")
def summon(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    row = ask.row("spirit", "Spirit", world.settings.spirits.values())
    build = at_level(row.build, min(20, actor.build.level))
    cost = casting.price(world.settings, world.settings.summoning_cost)
    price = counted(cost, "Magic Point" if world.settings.magic_points else "cast")
    ask.note(
        f"{row.about} It has {stats.unaffected(world.settings, build).max_hp} HP, and stays for up to an hour."
    )
    ask.note(f"It takes a full round, the reaction and {price}.")
    for old in serving(world, actor):
        ask.note(f"{old.name} will leave.")
    scene.declare(
        f"{actor.name} summons a spirit",
        costs.full_round,
        costs.reaction,
        lambda scene: casting.spend(scene, cost),
    )
    for old in serving(scene.now, actor):
        stage.send_away(scene, old)
    plane = Plane.ASTRAL if actor.plane else Plane.PHYSICAL
    spirit = servants.call(scene, Character(name=row.name, build=build, plane=plane), fights=True)
    scene.schedule(LEAVES, spirit, HOUR)
    scene.say(f"{spirit.name} answers.", spirit, verdict="A spirit answers", tone=Tone.GOOD)


@action("dismiss", "Dismiss the spirit", group="Magic", offered=serving, needs=Faculty.MIND, topic="spirits")
def dismiss(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} dismisses their spirit")
    for spirit in serving(scene.now, scene.actor):
        stage.send_away(scene, spirit)


def _is_helpless(world: World, who: Character) -> bool:
    return stats.is_out(who) or stats.of(world, who).incapacitated


def check_bond(scene: Scene, who: Character) -> None:
    """For a spirit, or a summoner, who may have fallen or been incapacitated."""
    world = scene.now
    for spirit in [who] if who.owner and who.build.kind is Kind.SPIRIT else serving(world, who):
        master = world.characters.get(spirit.owner)
        if spirit.effect(GONE.key):
            continue
        if _is_helpless(world, spirit):
            scene.schedule(LEAVES, spirit)
        elif master and _is_helpless(world, master) and not _is_unbound(world, spirit):
            scene.schedule("spirit-unbound", spirit)


def turn_begins(scene: Scene, who: Character) -> None:
    """A stun from Reeling is noticed here."""
    if who.owner:
        check_bond(scene, who)


def _is_unbound(world: World, spirit: Character) -> bool:
    return any(due.actor == spirit.id and "unless" in due.values for due in world.queue)


@action("spirit-unbound", "A spirit is unbound", by=By.QUEUE, topic="spirits")
def unbound(scene: Scene) -> None:
    spirit = scene.actor
    scene.declare(f"{spirit.name} feels its summoner fall")
    if rolling.passes(scene, pools.save(scene.world, spirit, "cha")._replace(topic="spirits"), UNBOUND_DC):
        scene.schedule(LEAVES, spirit)
        return
    rounds = scene.roll(Roller(spirit, "Rounds that it stays", unasked=True, topic="spirits"), total(2, 6))
    scene.schedule(LEAVES, spirit, rounds * ROUND, unless="woken")
    scene.say(f"{spirit.name} waits, or follows its last order.", verdict="It lingers")


@action(LEAVES, "A spirit leaves", by=By.QUEUE, topic="spirits")
def leaves(scene: Scene) -> None:
    spirit, master = scene.actor, scene.world.characters.get(scene.actor.owner)
    if not (scene.ask.fixed("unless") and master and not _is_helpless(scene.world, master)):
        scene.declare(f"{spirit.name} leaves")
        stage.vanish(scene, spirit, master)
