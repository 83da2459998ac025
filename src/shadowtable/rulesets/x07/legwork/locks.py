"""Locks, and restraints."""

from collections import Counter
from dataclasses import replace

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import in_sight
from shadowtable.rulesets.x07.combat import costs, grappling
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.stealth import GROUP
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.hindrances import RESTRAINED
from shadowtable.rulesets.x07.health.injury import HELD
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Gear
from shadowtable.rulesets.x07.vocabulary import FIXTURES

USUAL_BONDS = "restraints"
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
    pool = pools.skill(scene.world, actor, "mechatronic", [fixture], topic="locks")
    pool = rolling.circumstances(scene)(pool.harder(f"It takes {level} successes", level - 1))
    rolling.show(scene, pool)
    if not (actor.npc or any(scene.world.settings.row(pick).breaks_in for pick in actor.build.picked("gear"))):
        scene.disallow("Breaking in takes a tool, such as a fence cutter, a crowbar or a laser welder.")
    name = FIXTURES[fixture].lower()
    scene.declare(f"{actor.name} works on a level {level} {name}", costs.primary("breaking in"))
    if rolling.roll(scene, pool):
        scene.say(f"The {name} is beaten.", verdict="Beaten", tone=Tone.GOOD)
    else:
        scene.say(f"The {name} holds.", verdict="It holds")


def _spare_restraints(world: World, actor: Character) -> list[Gear]:
    """An NPC's gear is not listed in full, so the GM may give the usual restraints to any."""
    settings, spare = world.settings, Counter[str]()
    rows = {pick.key: row for pick in actor.build.picked("gear") if (row := settings.row(pick)).binds}
    for pick in actor.build.picked("gear"):
        spare[pick.key] += pick.count
    in_use = (
        each for each in map(_bonds, in_sight(world.characters.values())) if each and each.source == actor.id
    )
    spare.subtract(str(each.details.get("gear", USUAL_BONDS)) for each in in_use)
    found = [row for key, row in rows.items() if spare[key] > 0] or [settings.gear[USUAL_BONDS]] * actor.npc
    return found if actor.kind.living else []


@action("restrain", "Restrain someone", group=GROUP, offered=_spare_restraints, topic="restraints")
def restrain(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    free = [each for each in scene.others() if each.kind.living and not each.dead and not _bonds(each)]
    prisoner = ask_victim(scene, sorted(free, key=lambda each: not _is_subdued(world, each)), label="Whom")
    bonds = scene.ask.row("with", "With", _spare_restraints(world, actor))
    if not _is_subdued(world, prisoner):
        scene.disallow(f"{prisoner.name} must be unconscious, held or cowed first.")
    scene.declare(f"{actor.name} restrains {prisoner.name}", costs.primary("restraining"), about=[prisoner])
    bound = world.settings.legwork_conditions[RESTRAINED].effect(source=actor.id)
    scene.affect(prisoner, replace(bound, details={"gear": bonds.key, "tighter": bonds.tighter}))
    scene.say(f"{prisoner.name} is bound.", prisoner, verdict="Restrained", tone=Tone.EFFECT)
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
    tighter = int(bonds.details.get("tighter", 0)) if (bonds := _bonds(actor)) else 0
    pool = rolling.circumstances(scene)(pool.harder("Restraints", world.settings.restraint_limit + tighter))
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} works at the restraints", costs.primary(ESCAPING))
    if rolling.roll(scene, pool):
        scene.lift(actor, RESTRAINED)
        scene.say(f"{actor.name} is free.", verdict="Free", tone=Tone.GOOD)
    else:
        scene.say("They hold.", verdict="Still bound")


def _bonds(character: Character) -> Effect | None:
    return character.effect(RESTRAINED)


def _is_subdued(world: World, character: Character) -> bool:
    helpless = not hindrances.can(world, character, Faculty.BODY)
    return helpless or bool(character.effect(HELD) or character.effect("cowed"))
