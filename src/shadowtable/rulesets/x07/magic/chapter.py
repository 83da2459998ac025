"""What this chapter adds to the table."""

from functools import partial

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07 import costs, lapsing
from shadowtable.rulesets.x07.attacks import ATTACKING
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.grappling import GRAPPLING
from shadowtable.rulesets.x07.inventory import ELEMENTAL_ATTACK
from shadowtable.rulesets.x07.magic import (
    astral,
    casting,
    conjuring,
    enchanting,
    pages,
    rituals,
    sensing,
    spirits,
    sustaining,
    tactics,
    talent,
    weaving,
)
from shadowtable.rulesets.x07.state import Character, Scene, World

KEPT_AWAKE = (sustaining.SPELL, sustaining.SUSTAINING, talent.PERCEIVING)


def moves(world: World, actor: Character) -> list[Button]:
    ready, fighting = partial(costs.ready_for, world, actor), world.fighting(actor)
    returns = astral.is_projecting(world, actor) and costs.has_secondary(world, actor)
    casts = ready(costs.CASTING) and talent.can_cast(world, actor)
    weave = weaving.weave_of(actor)
    room = talent.most_force(world, actor) > (weave.force if weave else 0) + world.settings.force_per_action
    offers = (
        (casts, Button("Cast a spell", "cast", actor.id)),
        (casts and fighting and room, Button("Build Force", "build-force", actor.id)),
        (not fighting and conjuring.can_conjure(world, actor), Button("Conjure", "conjure", actor.id)),
        (
            ready(ATTACKING) and astral.astral_foes(world, actor),
            Button("Astral strike", "astral-strike", actor.id),
        ),
        (
            sustaining.is_sustaining(world, actor),
            Button("Stop sustaining", "drop-spell", actor.id, at_once=True),
        ),
        (returns, Button("Return to the body", "re-enter", actor.id)),
    )
    powers = (
        pages.power_button(actor, each.key, each.name)
        for each in spirits.powers(world, actor)
        if each.key != ELEMENTAL_ATTACK  # That one is its Attack.
        and ready(GRAPPLING if each.key == "engulf" else spirits.USING_A_POWER)
    )
    return [*(button for offered, button in offers if offered), *filter(None, powers)]


def elapse(scene: Scene, _length: int, _activity: str) -> None:
    """Nobody holds a half-built spell as time passes, and nobody keeps magic up in their sleep."""
    lapsing.lapse(scene, lambda _who, effect: effect.key == costs.WEAVING, after=0)
    lapsing.lapse(scene, lambda _who, effect: effect.kept_up and effect.key.startswith(KEPT_AWAKE), after=DAY)


def fight_over(scene: Scene) -> None:
    weaving.unravel(scene)
    spirits.clear_the_disrupted(scene)


_MODULES = (casting, weaving, sustaining, conjuring, spirits, astral, sensing, enchanting, rituals)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    sheet=pages.sheet,
    tactic=tactics.tactic,
    elapse=elapse,
    fight_over=fight_over,
)
