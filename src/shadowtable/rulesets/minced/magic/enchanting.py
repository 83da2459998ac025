"""Preparing spells, and enchanting foci."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.errors import IllegalError
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import rolling
from shadowtable.rulesets.minced.magic import talent
from shadowtable.rulesets.minced.magic.tables import School, Spell
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.BODY | Faculty.MAGIC)


def _at_the_bench(world: World, actor: Character) -> bool:
    able = talent.works_magic(world, actor) and talent.brews(world.settings, actor.build)
    return able and not world.fighting(actor) and stats.skill(world, actor, "alchemy") > 0


def _preparable(world: World, actor: Character) -> list[Spell]:
    spells = talent.castable(world, actor) if _at_the_bench(world, actor) else []
    return [spell for spell in spells if spell.school is not School.CHI]


@action("prepare", "Prepare a spell", group="Magic", offered=_preparable, topic="alchemy")
def prepare(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    spell = scene.ask.row("spell", "Spell", _preparable(world, actor))
    alchemy = stats.skill(world, actor, "alchemy")
    pool = rolling.ask_modifiers(scene, talent.pool(world, actor, "alchemy").titled("Alchemy", "alchemy"))
    rolling.show(scene, pool)
    scene.ask.note(
        f"Releasing it adds {max(1, spell.force - alchemy)} to the tally, in place of {spell.force}."
    )
    if len(actor.aura.prepared) >= alchemy:
        scene.disallow(f"{actor.name} holds as many preparations as their Alchemy allows.")
    scene.declare(f"{actor.name} prepares {spell.name}")
    if rolling.roll(scene, pool):
        talent.edit_aura(scene, actor).prepared += (spell.key,)
        scene.say("The preparation is ready.", verdict="Spell prepared", tone=Tone.GOOD)
    else:
        scene.say("The reagents come to nothing.", verdict="Reagents wasted")


@action("enchant", "Enchant a focus", group="Magic", offered=_at_the_bench, topic="alchemy")
def enchant(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    focus = scene.ask.row("focus", "What", world.settings.foci.values())
    force = scene.ask.number("force", "Force", 1, focus.levels, 1)
    pool = rolling.ask_modifiers(scene, talent.pool(world, actor, "alchemy").titled("Alchemy", "alchemy"))
    rolling.show(scene, pool, force)
    if (had := actor.build.has("foci", focus.key)) and had.level >= force:
        raise IllegalError(f"{actor.name} has a focus of Force {had.level} already.")
    reagents = ledger.price(f"Reagents for a Force {force} focus", nuyen=focus.price * force // 2)
    scene.declare(f"{actor.name} enchants a Force {force} focus", reagents)
    if rolling.roll(scene, pool) < force:
        scene.say("The enchantment does not take, and the reagents are spent.", verdict="Reagents wasted")
        return
    build = scene.current(actor).build
    kept = (pick for pick in build.picks if (pick.table, pick.key) != ("foci", focus.key))
    scene.edit(actor).build = replace(build, picks=(*kept, Pick("foci", focus.key, force)))
    scene.say("The focus is ready.", verdict="Focus ready", tone=Tone.GOOD)
