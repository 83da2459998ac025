"""Locks, and restraints."""

from dataclasses import replace

from shadowtable.engine.actions import Actions
from shadowtable.engine.effects import Effect
from shadowtable.rulesets.x07 import costs, pools, rolling, stats
from shadowtable.rulesets.x07.aiming import ASTRAL, RESTRAINED
from shadowtable.rulesets.x07.injury import HELD
from shadowtable.rulesets.x07.legwork.people import GROUP
from shadowtable.rulesets.x07.state import Character, Scene, World

TOOLS = ("fence-cutter", "crowbar", "laser-welder")
FIXTURES = {"lock": "Lock", "camera": "Camera", "fence": "Fence", "sensor": "Sensor"}
ESCAPES = {"athletics": "Force them: Athletics", "mechatronic": "Pick them: Mechatronic"}

action = Actions()


def has_free_hands(world: World, actor: Character) -> bool:
    return (
        actor.kind.living
        and costs.able(world, actor)
        and not (actor.effect(RESTRAINED) or actor.effect(ASTRAL))
    )


@action("break-in", "Beat a lock", group=GROUP, offered=has_free_hands, topic="locks")
def break_in(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    fixture = ask.one("fixture", "What", FIXTURES)
    level = ask.scale("level", "Its level, as the GM says", range(1, 7), 2)
    pool = replace(pools.skill(scene.world, actor, "mechatronic"), topic="locks")
    pool = rolling.circumstances(scene)(pool.harder(f"It takes {level} successes", level - 1))
    rolling.show(scene, pool)
    if not (actor.npc or any(actor.build.has("gear", tool) for tool in TOOLS)):
        scene.object("Breaking in takes a fence cutter, a crowbar or a laser welder.")
    scene.declare(f"{actor.name} works on a level {level} {fixture}", costs.primary("breaking in"))
    scene.say(f"The {fixture} {'is beaten' if rolling.roll(scene, pool) else 'holds'}.")


def _spare_restraints(world: World, actor: Character) -> bool:
    """An NPC's gear is not listed in full, so the GM may give restraints to any."""
    owned = sum(pick.count for pick in actor.build.picked("gear") if pick.key == "restraints")
    in_use = sum(effect.source == actor.id for each in world.characters.values() if (effect := _bonds(each)))
    return has_free_hands(world, actor) and (actor.npc or owned > in_use)


@action("restrain", "Restrain someone", group=GROUP, offered=_spare_restraints, topic="restraints")
def restrain(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    free = [each for each in scene.others() if each.kind.living and not each.dead and not _bonds(each)]
    prisoner = scene.ask.character(
        "target", "Whom", sorted(free, key=lambda each: not _is_subdued(world, each))
    )
    if not _is_subdued(world, prisoner):
        scene.object(f"{prisoner.name} must be unconscious, held or cowed first.")
    scene.declare(f"{actor.name} restrains {prisoner.name}", costs.primary("restraining"), about=[prisoner])
    scene.affect(prisoner, world.rules.legwork_conditions[RESTRAINED].effect(source=actor.id))


def _can_release(world: World, actor: Character) -> bool:
    return has_free_hands(world, actor) and any(map(_bonds, world.characters.values()))


@action("unbind", "Take restraints off", group=GROUP, offered=_can_release, topic="restraints")
def unbind(scene: Scene) -> None:
    prisoner = scene.ask.character("target", "Whom", filter(_bonds, scene.others()))
    scene.declare(f"{scene.actor.name} frees {prisoner.name}", costs.primary("restraining"), about=[prisoner])
    scene.lift(prisoner, RESTRAINED)


def can_escape(world: World, actor: Character) -> bool:
    return _bonds(actor) is not None and costs.able(world, actor)


@action("escape", "Escape the restraints", group=GROUP, offered=can_escape, topic="restraints")
def escape(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    pool = replace(pools.skill(world, actor, scene.ask.one("test", "How", ESCAPES)), topic="restraints")
    pool = rolling.circumstances(scene)(pool.harder("Restraints", world.rules.restraint_limit))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} works at the restraints", costs.primary("escaping"))
    if rolling.roll(scene, pool):
        scene.lift(actor, RESTRAINED)
        scene.say(f"{actor.name} is free.")
    else:
        scene.say("They hold.")


def _bonds(character: Character) -> Effect | None:
    return character.effect(RESTRAINED)


def _is_subdued(world: World, character: Character) -> bool:
    return stats.is_out(world, character) or bool(character.effect(HELD) or character.effect("cowed"))
