"""Elemental combat spells, and their drain."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import by_build
from shadowtable.rulesets.sr6.combat import blows, costs
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.magic.pools import casting_pool, drain_pool, spell_harm, spell_rating
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage, Range, Spell
from shadowtable.rulesets.sr6.vocabulary import SIGHT

action = Actions()


@by_build
def known(world: World, caster: Character) -> list[Spell]:
    return [world.settings.row(pick) for pick in caster.build.picked("spells")]


def can_cast(world: World, caster: Character) -> bool:
    return bool(known(world, caster)) and stats.value(world, caster, "magic") > 0


@action("cast", "Cast a spell", group="Fight", offered=can_cast, needs=Faculty.MAGIC, topic="spells")
def cast(scene: Scene) -> None:
    ask, world, caster = scene.ask, scene.world, scene.actor
    target = ask.character("target", "Target", blows.targets(scene))
    spell = ask.row("spell", "Spell", known(world, caster))
    band = blows.ask_range(scene, Range.NEAR)
    with ask.folded(rolling.MORE):
        target = blows.ask_cover(scene, target)
        senses = rolling.ask_senses(scene, caster, "attack", SIGHT)
        guard = rolling.ask_senses(scene, target, "defense")
        tags = (*senses, band.circumstance, *pools.fears(caster, target))
        pool = rolling.ask_modifiers(scene)(casting_pool(world, caster, *tags))
    with ask.folded("Edge"):
        spend = rolling.ask_edge(scene, pool, *rolling.AGAINST_SOMEONE)
    defense = pools.defense(world, target, band, (*guard, *pools.fears(target, caster)), "willpower")
    rating, against = spell_rating(world, caster), stats.defense_rating(world, target).value
    blow = Blow(spend.on(scene, pool), rating, defense, against, spell_harm(world, caster, spell), spend=spend)
    drain = drain_pool(world, caster)
    blow.show(scene)
    ask.note(f"Drain {spell.drain}, resisted with {drain.summary}.")
    blows.warn_if_unseen(scene, target)
    if pool.fails == "untrained":
        raise IllegalError("Sorcery cannot be used untrained.")
    scene.declare(
        f"{caster.name} casts {spell.name} at {target.name}",
        costs.actions(1, bool(caster.effect("cover"))),
        spend.cost,
        blow.edge_award,
        about=[target],
        felt=not target.hidden,
    )
    unleash(scene, spell, blow, drain)


def unleash(scene: Scene, spell: Spell, blow: Blow, drain: Pool) -> None:
    world, caster = scene.world, drain.who
    blow.play(scene, rolling.roll(scene, blow.attack).successes)
    boxes = max(0, spell.drain - rolling.roll(scene, drain).successes)
    kind = Damage.PHYSICAL if boxes > stats.value(world, caster, "magic") else Damage.STUN
    injury.hurt(scene, caster, boxes, kind, "drain")
