"""Elemental combat spells, and their drain."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Values
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, costs
from shadowtable.rulesets.sr6.combat.aiming import Circumstances
from shadowtable.rulesets.sr6.combat.blows import Blow
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.magic.pools import casting_pool, drain_pool, spell_harm, spell_rating
from shadowtable.rulesets.sr6.magic.tables import Spell
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Damage, Range

action = Actions()


class Casting(NamedTuple):
    spell: Spell
    target: Character  # With the Cover that counts.
    band: Range
    circumstances: Circumstances = Circumstances()
    spend: Spend = rolling.NO_EDGE
    ground: Values | None = None  # See `aiming.picked`.


def ask_casting(scene: Scene) -> Casting:
    ask, world, caster = scene.ask, scene.world, scene.actor
    target = ask.character("target", "Target", aiming.targets(scene))
    spell = ask.row("spell", "Spell", stats.of(world, caster).spells)
    kept = aiming.opening(world, caster, target).get("range", "")
    band = aiming.ask_range(scene, kept if kept in aiming.RANGES else Range.NEAR)
    with ask.folded(rolling.MORE):
        order = Casting(spell, aiming.ask_cover(scene, target), band, aiming.ask_circumstances(scene, target))
    with ask.folded("Edge"):
        spend = rolling.ask_edge(scene, _blow(scene, order).attack, *rolling.AGAINST_SOMEONE)
    order = order._replace(spend=spend, ground=aiming.picked(scene, target))
    _blow(scene, order).show(scene)
    ask.note(f"Drain {spell.drain}, resisted with {drain_pool(world, caster).summary}.")
    return order


@action.ordered(
    "cast",
    "Cast a spell",
    ask=ask_casting,
    group="Fight",
    offered=lambda world, who: stats.of(world, who).casts,
    needs=Faculty.MAGIC,
    topic="spells",
)
def cast(scene: Scene, order: Casting) -> None:
    world, caster, target, blow = scene.world, scene.actor, order.target, _blow(scene, order)
    aiming.warn_if_unseen(scene, target)
    if blow.attack.fails == "untrained":
        raise IllegalError("Sorcery cannot be used untrained.")
    scene.declare(
        f"{caster.name} casts {order.spell.name} at {target.name}",
        costs.actions(1, bool(caster.effect("cover"))),
        aiming.keep(order.ground),
        order.spend.cost,
        blow.edge_award,
        about=[target],
        felt=not target.hidden,
    )
    blow.play(scene, rolling.roll(scene, blow.attack).successes)
    boxes = max(0, order.spell.drain - rolling.roll(scene, drain_pool(world, caster)).successes)
    kind = Damage.PHYSICAL if boxes > stats.value(world, caster, "magic") else Damage.STUN
    injury.strain(scene, caster, boxes, kind, "drain")


def _blow(scene: Scene, order: Casting) -> Blow:
    world, caster, target, band = scene.world, scene.actor, order.target, order.band
    senses, guard, modifiers = order.circumstances
    pool = modifiers.on(casting_pool(world, caster, *senses, band.circumstance, *pools.fears(caster, target)))
    return Blow(
        order.spend.on(scene, pool),
        spell_rating(world, caster),
        pools.defense(world, target, band, (*guard, *pools.fears(target, caster)), "willpower"),
        stats.defense_rating(world, target).value,
        spell_harm(world, caster, order.spell),
        spend=order.spend,
    )
