"""Keeping a spell up."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import EffectLifted
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import lapsing, planes
from shadowtable.rulesets.x07.magic import talent
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.vocabulary import HARDER, SKILL_TESTS

SUSTAINING = "sustaining"
SPELL = "spell:"  # Begins the key of what a spell or a spirit's power puts on its target.
KEPT_AWAKE = (SPELL, SUSTAINING, planes.PERCEIVING)

action = Actions(Faculty.MIND)


def kept_up_by(world: World, source: Character) -> list[tuple[Character, Effect]]:
    return [
        (each, effect)
        for each in world.characters.values()
        for effect in each.effects
        if effect.kept_up and effect.source == source.id and effect.key.startswith(SPELL)
    ]


def sustain(scene: Scene, spell: Spell) -> None:
    """The caster is burdened for as long as the spell holds on anyone."""
    caster, harder = scene.actor, scene.world.settings.sustaining_harder
    if kept_up_by(scene.now, caster):
        burden = (Modifier(SKILL_TESTS, harder, HARDER),) if harder else ()
        scene.affect(caster, Effect(SUSTAINING, f"Sustaining {spell.name}", burden, 1, caster.id, kept_up=True))


def relieve(scene: Scene) -> None:
    """Unburden those whose spell has been replaced by someone else's."""
    for each in scene.now.characters.values():
        if each.effect(SUSTAINING) and not kept_up_by(scene.now, each):
            scene.lift(each, SUSTAINING)


def lifted(scene: Scene, event: EffectLifted) -> None:
    """A spell and its burden end together, whichever of them the GM lifts."""
    if event.effect.key == SUSTAINING:
        drop(scene, scene.character(event.who))
    elif event.effect.key.startswith(SPELL):
        relieve(scene)


def drop(scene: Scene, caster: Character) -> None:
    for target, effect in kept_up_by(scene.now, caster):
        scene.lift(target, effect.key)
        scene.say(f"{target.name}: {effect.name} ends.", target)
    scene.lift(caster, SUSTAINING)


def is_sustaining(world: World, actor: Character) -> bool:
    return actor.effect(SUSTAINING) is not None or bool(kept_up_by(world, actor))


@action("drop-spell", "Stop sustaining", group=talent.MAGIC, offered=is_sustaining, topic="sustaining")
def drop_spell(scene: Scene) -> None:
    scene.ask.note("This takes no action.")
    scene.declare(f"{scene.actor.name} stops sustaining")
    drop(scene, scene.actor)


def adjourn(scene: Scene) -> None:
    for who in scene.everyone():
        if who.kind.living and is_sustaining(scene.now, who):
            drop(scene, who)


def lapse(scene: Scene) -> None:
    """Nobody holds a half-built spell as time passes, and nobody keeps magic up in their sleep."""
    lapsing.lapse(scene, lambda _who, effect: effect.key == costs.WEAVING, after=0)
    lapsing.lapse(scene, lambda _who, effect: effect.kept_up and effect.key.startswith(KEPT_AWAKE), after=DAY)
