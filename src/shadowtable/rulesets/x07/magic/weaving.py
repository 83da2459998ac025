"""Building a spell's Force over several actions."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat.costs import CASTING, WEAVING
from shadowtable.rulesets.x07.magic import talent
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene, World

action = Actions(Faculty.MAGIC)


class Weave(NamedTuple):
    spell: str
    force: int
    chanted: bool  # Aloud, in every action so far.


def weave_of(caster: Character) -> Weave | None:
    effect = caster.effect(WEAVING)
    return (
        Weave(str(effect.details["spell"]), effect.level, bool(effect.details["chanted"])) if effect else None
    )


def built(caster: Character, spell: Spell) -> int:
    weave = weave_of(caster)
    return weave.force if weave and weave.spell == spell.key else 0


def reach(world: World, caster: Character, spell: Spell) -> int:
    """The Force that one more action brings this spell to."""
    return min(talent.most_force(world, caster), built(caster, spell) + world.settings.force_per_action)


def ask_spell(scene: Scene) -> Spell:
    caster = scene.actor
    weave = weave_of(caster)
    usual = weave.spell if weave else caster.aura.spell
    spell = scene.ask.row("spell", "Spell", talent.spells(scene.world, caster), usual)
    if weave and weave.spell != spell.key:
        scene.ask.warn("The Force built for another spell is lost.")
    return spell


def can_chant(world: World, caster: Character, spell: Spell) -> bool:
    """Centering counts only if the chant could be heard all the while."""
    if not talent.metamagic(caster, "centering") or stats.value(world, caster, "silence"):
        return False
    weave = weave_of(caster)
    return weave is None or weave.spell != spell.key or weave.chanted


def ask_chant(scene: Scene) -> bool:
    return scene.ask.switch("chant", "Centering: chant aloud", True)


def holding(world: World, caster: Character, spell: Spell, force: int, chanted: bool) -> Character:
    weaving = Effect(
        WEAVING,
        "Building a spell",
        level=force,
        source=caster.id,
        kept_up=True,
        about="Any other primary action loses the Force.",
        doing=f"{spell.name} at Force {force}",
        details={"spell": spell.key, "chanted": int(chanted)},
    )
    return caster.under(weaving) if costs.able(world, caster) else caster


def released(
    world: World, caster: Character, spell: Spell, force: int, *, pulse: bool, chanted: bool
) -> Character:
    caster = replace(caster.without(WEAVING), aura=replace(caster.aura, spell=spell.key, force=force))
    return holding(world, caster, spell, force, chanted) if pulse else caster


def unravel(scene: Scene) -> None:
    """Nobody holds a half-built spell once a fight is over."""
    for each in scene.now.characters.values():
        if each.effect(WEAVING):
            scene.lift(each, WEAVING)


@action("build-force", "Build Force", group=talent.MAGIC, offered=talent.can_cast, topic="force")
def build_force(scene: Scene) -> None:
    world, caster = scene.world, scene.actor
    spell = ask_spell(scene)
    chanted = can_chant(world, caster, spell) and ask_chant(scene)
    force = reach(world, caster, spell)
    most = talent.most_force(world, caster)
    following = min(most, force + world.settings.force_per_action)
    scene.ask.note(
        f"This builds Force {force}, with no drain. Your next action can cast it at Force {following}."
    )
    if force == built(caster, spell):
        scene.ask.warn(f"Force {most} is the most that {caster.name} can build.")
    scene.declare(f"{caster.name} builds a spell", costs.primary(CASTING))
    scene.put(holding(scene.now, scene.current(caster), spell, force, chanted))
    scene.say(
        f"{spell.name} is at Force {force}.",
        audience=numbers_audience(caster),
        verdict=f"Force {force} built",
        tone=Tone.EFFECT,
    )
