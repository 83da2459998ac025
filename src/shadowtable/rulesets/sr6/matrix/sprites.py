"""Compiling, registering and decompiling."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.build import Build, Talent
from shadowtable.rulesets.sr6.combat import costs, pace
from shadowtable.rulesets.sr6.core import edge, opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.downtime import waiting
from shadowtable.rulesets.sr6.magic import drain, servants
from shadowtable.rulesets.sr6.matrix import icons, persona
from shadowtable.rulesets.sr6.matrix.persona import LIVING, MENU, PROCESSING
from shadowtable.rulesets.sr6.matrix.tables import Sprite
from shadowtable.rulesets.sr6.state import Character, Scene, World

SPRITE_DICE, LEAST_FADING = 4, 2

action = Actions(Faculty.MATRIX)


def can_task(world: World, who: Character) -> bool:
    return persona.is_living(who) and bool(who.build.skills.get("tasking")) and persona.is_online(world, who)


def held(world: World, who: Character, *, registered: bool) -> list[Character]:
    return [each for each in servants.of(world, who) if each.bond and each.bond.registered == registered]


def _pool(scene: Scene, field: str) -> Pool:
    return pools.skill(scene.world, scene.actor, "tasking", field=field)


def _contest(scene: Scene, pool: Pool, *parts: Part) -> tuple[int, int]:
    """The net hits, and the sprite's own."""
    hits = rolling.roll(scene, pool).successes
    resisted = opposition.by_the_world(scene, "The sprite resists", *parts)
    return max(0, hits - resisted), resisted


@action("compile", "Compile a sprite", group=MENU, offered=can_task, topic="sprites")
def compile_sprite(scene: Scene) -> None:
    ask, world, actor, resonance = scene.ask, scene.world, scene.actor, persona.rating(scene.world, scene.actor)
    kind = ask.row("kind", "Sprite", world.settings.sprites.values())
    level = ask.number("level", "Level", 1, 2 * resonance, min(resonance, 4))
    ask.note(kind.about)
    if held(world, actor, registered=False):
        scene.disallow(f"{actor.name} can hold one unregistered sprite at a time.")
    pool, spend = rolling.ask_test(scene, _pool(scene, "Compiling"))
    drain.foretell(scene, f"is its hits on {2 * level} dice")
    scene.declare(
        f"{actor.name} compiles a sprite of level {level}", costs.actions(1), edge.earning(pool), spend.cost
    )
    tasks, resisted = _contest(scene, pool, Part("Twice its level", 2 * level))
    fading = drain.rolled(scene, resisted)
    if tasks and not fading.fells(scene):
        _form(scene, kind, level, tasks)
    else:
        scene.say("No sprite forms.", verdict="No sprite")
    fading.land(scene)


def _form(scene: Scene, kind: Sprite, level: int, tasks: int) -> None:
    world, actor = scene.world, scene.actor
    build = Build(
        talent=Talent.TECHNOMANCER,
        attributes=dict.fromkeys((*LIVING.values(), "resonance"), level) | {"edge": 0},
        skills=dict.fromkeys(("cracking", "electronics"), level),
        picks=(Pick("sprites", kind.key, level),),
        force=level,
    )
    form = pace.elsewhere(world, "matrix-form", 2 * level + kind.shifts.get(PROCESSING, 0), SPRITE_DICE)
    sprite = servants.arrive(scene, kind.name, build, form, tasks, 2 * level * HOUR)
    persona.store(scene, sprite, replace(sprite.persona, host=actor.persona.host))


@action(
    "register",
    "Register a sprite",
    group=MENU,
    offered=lambda world, who: (
        can_task(world, who) and not world.fighting(who) and held(world, who, registered=False)
    ),
    topic="sprites",
)
def register(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    sprite = scene.ask.character("target", "Sprite", held(world, actor, registered=False))
    if len(held(world, actor, registered=True)) >= persona.rating(world, actor):
        scene.disallow(f"{actor.name} can register as many sprites as their Resonance.")
    pool, spend = rolling.ask_test(scene, _pool(scene, "Registering"))
    drain.foretell(scene, "is twice the sprite's hits")
    on_the_clock = waiting.ask(scene)
    scene.declare(
        f"{actor.name} spends {counted(sprite.build.force, 'hour')} on {sprite.name}",
        edge.earning(pool),
        spend.cost,
        about=[sprite],
    )
    tasks, resisted = _contest(scene, pool, Part("Twice its level", 2 * sprite.build.force))
    if tasks and (bond := scene.current(sprite).bond):
        scene.edit(sprite).bond = replace(bond, owed=bond.owed + tasks, registered=True)
        scene.unschedule(servants.LEAVES, sprite)
        news = f"{sprite.name} stays, and owes {servants.debt(scene.current(sprite))}."
        scene.say(news, sprite, verdict="Registered", tone=Tone.GOOD)
    else:
        scene.say(f"{sprite.name} is not registered.", sprite, verdict="Not registered")
    drain.resist(scene, max(LEAST_FADING, 2 * resisted))
    waiting.spend(scene, sprite.build.force * HOUR * on_the_clock)


@action(
    "decompile",
    "Decompile a sprite",
    group=MENU,
    offered=lambda world, who: can_task(world, who) and any(map(persona.is_sprite, world.characters.values())),
    topic="sprites",
)
def decompile(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    seen = (each.who for each in icons.in_sight(scene) if each.who and persona.is_sprite(each.who))
    sprite = ask_victim(scene, seen, label="Sprite")
    master = world.characters.get(sprite.bond.master) if sprite.bond and sprite.bond.registered else None
    pool, spend = rolling.ask_test(scene, _pool(scene, "Decompiling"))
    drain.foretell(scene, "is twice the sprite's hits")
    scene.declare(
        f"{actor.name} decompiles {sprite.name}",
        costs.actions(1),
        edge.earning(pool),
        spend.cost,
        about=[sprite],
    )
    backing = [Part("Its owner's Resonance", persona.rating(world, master))] if master else []
    net, resisted = _contest(scene, pool, Part("Its level", sprite.build.force), *backing)
    servants.wear_down(scene, sprite, net, "decompiled")
    drain.resist(scene, max(LEAST_FADING, 2 * resisted))
