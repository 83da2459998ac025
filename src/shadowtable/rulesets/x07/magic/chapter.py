"""What this chapter adds to the table."""

from shadowtable.engine.actions import Actions
from shadowtable.engine.widgets import Button
from shadowtable.rulesets.x07 import costs
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.inventory import ELEMENTAL_ATTACK
from shadowtable.rulesets.x07.magic import (
    astral,
    casting,
    conjuring,
    enchanting,
    pages,
    sensing,
    spirits,
    sustaining,
    tactics,
    talent,
    weaving,
)
from shadowtable.rulesets.x07.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    ready, fighting = costs.ready(world, actor), world.fighting(actor)
    casts = ready and talent.can_cast(world, actor)
    weave = weaving.weave_of(actor)
    room = talent.most_force(world, actor) > (weave.force if weave else 0) + world.rules.force_per_action
    offers = (
        (casts, Button("Cast a spell", "cast", actor.id)),
        (casts and fighting and room, Button("Build Force", "build-force", actor.id)),
        (not fighting and conjuring.can_conjure(world, actor), Button("Conjure", "conjure", actor.id)),
        (ready and astral.astral_foes(world, actor), Button("Astral strike", "astral-strike", actor.id)),
        (
            sustaining.is_sustaining(world, actor),
            Button("Stop sustaining", "drop-spell", actor.id, at_once=True),
        ),
        (astral.is_projecting(world, actor), Button("Return to the body", "re-enter", actor.id)),
    )
    powers = (
        pages.power_button(actor, each.key, each.name)
        for each in spirits.powers(world, actor)
        if ready and each.key != ELEMENTAL_ATTACK  # That one is its Attack.
    )
    return [*(button for offered, button in offers if offered), *filter(None, powers)]


def fight_over(scene: Scene) -> None:
    weaving.unravel(scene)
    spirits.clear_the_disrupted(scene)


_MODULES = (casting, weaving, sustaining, conjuring, spirits, astral, sensing, enchanting)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves=moves,
    sheet=pages.sheet,
    tactic=tactics.tactic,
    elapse=weaving.unravel,
    fight_over=fight_over,
)
