"""Locks, and restraints."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import in_sight
from shadowtable.rulesets.x07.combat import costs, grappling
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.hindrances import RESTRAINED
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.legwork.people import GROUP
from shadowtable.rulesets.x07.state import Character, Scene, World

TOOLS = ("fence-cutter", "crowbar", "laser-welder")
FIXTURES = {"lock": "Lock", "camera": "Camera", "fence": "Fence", "sensor": "Sensor"}
ESCAPING = "escaping"
ESCAPES = {"athletics": "Force them: Athletics", "mechatronic": "Pick them: Mechatronic"}

action = Actions()


def _has_hands(_world: World, actor: Character) -> bool:
    return actor.kind.living


@action("break-in", "Beat a lock", group=GROUP, offered=_has_hands, topic="locks")
def break_in(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    fixture = ask.one("fixture", "What", FIXTURES)
    level = ask.scale("level", "Its level, as the GM says", range(1, 7), 2)
    pool = pools.skill(scene.world, actor, "mechatronic", topic="locks")
    pool = rolling.circumstances(scene)(pool.harder(f"It takes {level} successes", level - 1))
    rolling.show(scene, pool)
    if not (actor.npc or any(actor.build.has("gear", tool) for tool in TOOLS)):
        scene.disallow("Breaking in takes a fence cutter, a crowbar or a laser welder.")
    scene.declare(f"{actor.name} works on a level {level} {fixture}", costs.primary("breaking in"))
    scene.say(f"The {fixture} {'is beaten' if rolling.roll(scene, pool) else 'holds'}.")


def _spare_restraints(world: World, actor: Character) -> bool:
    """An NPC's gear is not listed in full, so the GM may give restraints to any."""
    owned = sum(pick.count for pick in actor.build.picked("gear") if pick.key == "restraints")
    seen = in_sight(world.characters.values())
    in_use = sum(effect.source == actor.id for each in seen if (effect := _bonds(each)))
    return actor.kind.living and (actor.npc or owned > in_use)


@action("restrain", "Restrain someone", group=GROUP, offered=_spare_restraints, topic="restraints")
def restrain(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    free = [each for each in scene.others() if each.kind.living and not each.dead and not _bonds(each)]
    prisoner = scene.ask.character(
        "target", "Whom", sorted(free, key=lambda each: not _is_subdued(world, each))
    )
    if not _is_subdued(world, prisoner):
        scene.disallow(f"{prisoner.name} must be unconscious, held or cowed first.")
    scene.declare(f"{actor.name} restrains {prisoner.name}", costs.primary("restraining"), about=[prisoner])
    scene.affect(prisoner, world.settings.legwork_conditions[RESTRAINED].effect(source=actor.id))
    grappling.loosen(scene, prisoner)


def _can_release(world: World, actor: Character) -> bool:
    return actor.kind.living and any(map(_bonds, world.characters.values()))


@action("unbind", "Take restraints off", group=GROUP, offered=_can_release, topic="restraints")
def unbind(scene: Scene) -> None:
    prisoner = scene.ask.character("target", "Whom", filter(_bonds, scene.others()))
    scene.declare(f"{scene.actor.name} frees {prisoner.name}", costs.primary("restraining"), about=[prisoner])
    scene.lift(prisoner, RESTRAINED)


def can_escape(_world: World, actor: Character) -> bool:
    return _bonds(actor) is not None


@action(
    "escape",
    "Escape the restraints",
    group=GROUP,
    offered=can_escape,
    needs=Faculty.DEFENCE,
    topic="restraints",
)
def escape(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    pool = replace(pools.skill(world, actor, scene.ask.one("test", "How", ESCAPES)), topic="restraints")
    pool = rolling.circumstances(scene)(pool.harder("Restraints", world.settings.restraint_limit))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} works at the restraints", costs.primary(ESCAPING))
    if rolling.roll(scene, pool):
        scene.lift(actor, RESTRAINED)
        scene.say(f"{actor.name} is free.")
    else:
        scene.say("They hold.")


def _bonds(character: Character) -> Effect | None:
    return character.effect(RESTRAINED)


def _is_subdued(world: World, character: Character) -> bool:
    helpless = not hindrances.can(world, character, Faculty.BODY)
    return helpless or bool(character.effect(HELD) or character.effect("cowed"))
