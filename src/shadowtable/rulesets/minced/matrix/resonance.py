"""Complex Forms and sprites."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted, signed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.magic import shelves, spirits
from shadowtable.rulesets.minced.magic.conjuring import against_force, show_against_force
from shadowtable.rulesets.minced.magic.state import Service
from shadowtable.rulesets.minced.matrix import attempts, icons, personas, rules
from shadowtable.rulesets.minced.matrix.tables import ComplexForm, Sprite
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import in_words

action = Actions(Faculty.MATRIX)


def resonates(world: World, actor: Character) -> bool:
    gifted = personas.is_technomancer(actor) and can(world, actor, Faculty.MATRIX)
    return gifted and stats.value(world, actor, "resonance") > 0


def sprite_cap(world: World, actor: Character) -> int:
    return rules.sprite_cap(stats.value(world, actor, "resonance"))


def free_slots(world: World, actor: Character) -> int:
    """Complex Form slots that hold neither a form nor a registered sprite."""
    registered = len(spirits.servants(world, actor)) - len(spirits.unbound(world, actor))
    return max(
        0, shelves.allowance(world.settings, actor.build) - len(actor.build.picked("forms")) - registered
    )


def _ask_pool(scene: Scene, skill: str) -> Pool:
    pool = attempts.in_the_matrix(
        scene.world, pools.skill(scene.world, scene.actor, skill, attribute="resonance")
    )
    return rolling.ask_modifiers(scene, pool.titled(pool.title, "technomancers"))


def threadable(world: World, actor: Character) -> list[ComplexForm]:
    if not (resonates(world, actor) and personas.online(actor)):
        return []
    known: list[ComplexForm] = [world.settings.row(pick) for pick in actor.build.picked("forms")]
    return [form for form in known if form not in personas.running_forms(world, actor)]


@action("thread", "Thread a Complex Form", group="Resonance", offered=threadable, topic="technomancers")
def thread(scene: Scene) -> None:
    actor = scene.actor
    form = scene.ask.row("form", "Complex Form", threadable(scene.world, actor))
    pool = _ask_pool(scene, "compiling")
    rolling.show(scene, pool)
    scene.ask.note(describe(scene.world, form))
    scene.declare(f"{actor.name} threads {form.name}", attempts.matrix_turn)
    if rolling.roll(scene, pool):
        with personas.editing_run(scene, actor) as run:
            run.forms += (form.key,)
        scene.say(f"{form.name} is running.", verdict="Form running", tone=Tone.EFFECT)
    else:
        scene.say("It comes apart.", verdict="Comes apart")


def describe(world: World, form: ComplexForm) -> str:
    limit = f", limit {form.limit}" if form.limit else ""
    return f"+{form.dice} dice on {world.settings.matrix_actions[form.helps].name}{limit}. {form.about}".strip()


def describe_sprite(sprite: Sprite) -> str:
    shifts = {label: getattr(sprite, name, 0) for name, label in personas.ARRAYS.items()}
    figures = (in_words(sprite.modifiers), *(f"{signed(by)} {label}" for label, by in shifts.items() if by))
    return f"{sprite.about} {', '.join(filter(None, figures))}".strip()


@action("compile", "Compile a sprite", group="Resonance", offered=resonates, topic="technomancers")
def compile_sprite(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    sprite = scene.ask.row("sprite", "Sprite", (row for row in world.settings.sprites.values() if not row.ice))
    scene.ask.note(describe_sprite(sprite))
    most = stats.value(world, actor, "resonance")
    force = scene.ask.number("force", "Force", 1, most, min(3, most))
    pool = _ask_pool(scene, "compiling")
    show_against_force(scene, pool, force)
    if len(spirits.servants(world, actor)) >= (cap := sprite_cap(world, actor)):
        scene.disallow(f"{actor.name} can keep {counted(cap, 'sprite')} at most.")
    scene.declare(f"{actor.name} compiles: {sprite.name}", costs.full_turn)
    if net := against_force(scene, pool, force):
        programs = (Pick("programs", key) for key in sprite.programs)
        spirits.call_up(
            scene, actor, sprite.name, Kind.SPRITE, Service(sprite.key, force, tasks=net), *programs
        )
    else:
        scene.say("Nothing takes shape.", verdict="Nothing takes shape")


def _unregistered(world: World, actor: Character) -> list[Character]:
    owing = spirits.owing(world, actor) if resonates(world, actor) else []
    return [each for each in owing if not spirits.service_of(each).bound]


@action("register", "Register a sprite", group="Resonance", offered=_unregistered, topic="technomancers")
def register(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    sprite = scene.ask.character("target", "Sprite", _unregistered(world, actor))
    if free_slots(world, actor) and scene.ask.switch(
        "slot", "Keep it in an empty Complex Form slot, without a test", True
    ):
        scene.declare(
            f"{actor.name} keeps {sprite.name} in place of a Complex Form", costs.full_turn, about=[sprite]
        )
        spirits.owe(scene, sprite, 0, bind=True)
        return
    pool = _ask_pool(scene, "registering")
    show_against_force(scene, pool, spirits.service_of(sprite).force, sprite)
    scene.declare(f"{actor.name} registers {sprite.name}", costs.full_turn, about=[sprite])
    if net := against_force(scene, pool, spirits.service_of(sprite).force, sprite):
        scene.say(f"{sprite.name} is registered.", sprite, verdict="Sprite registered", tone=Tone.GOOD)
        spirits.owe(scene, sprite, net, bind=True)
    else:
        scene.say(f"{sprite.name} will not be registered.", sprite, verdict="Not registered")


def _foreign(world: World, actor: Character) -> list[Character]:
    found = (
        (mark.who for mark in icons.rivals(world, actor) if mark.who)
        if resonates(world, actor) and personas.online(actor)
        else ()
    )
    return [each for each in found if each.kind is Kind.SPRITE and each.owner != actor.id]


@action("decompile", "Decompile a sprite", group="Resonance", offered=_foreign, topic="technomancers")
def decompile(scene: Scene) -> None:
    sprite = ask_victim(scene, _foreign(scene.world, scene.actor), label="Sprite")
    pool = _ask_pool(scene, "registering")
    show_against_force(scene, pool, spirits.service_of(sprite).force, sprite)
    scene.declare(
        f"{scene.actor.name} decompiles {sprite.name}",
        attempts.matrix_turn,
        about=[sprite],
        felt=not sprite.hidden,
    )
    if net := against_force(scene, pool, spirits.service_of(sprite).force, sprite):
        scene.say(f"{sprite.name} frays.", sprite, verdict="Sprite weakened", tone=Tone.GOOD)
        spirits.owe(scene, sprite, -net)
    else:
        scene.say(f"{sprite.name} holds together.", sprite, verdict="Holds together")
