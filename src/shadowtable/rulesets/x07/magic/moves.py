"""The buttons that this chapter offers."""

from functools import partial

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat.attacks import ATTACKING
from shadowtable.rulesets.x07.combat.grappling import GRAPPLING
from shadowtable.rulesets.x07.combat.inventory import ELEMENTAL_ATTACK
from shadowtable.rulesets.x07.magic import astral, conjuring, sheet, spirits, sustaining, talent, weaving
from shadowtable.rulesets.x07.state import Character, World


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
        sheet.power_button(actor, each.key, each.name)
        for each in spirits.powers(world, actor)
        if each.key != ELEMENTAL_ATTACK  # That one is its Attack.
        and ready(GRAPPLING if each.key == "engulf" else spirits.USING_A_POWER)
    )
    return [*(button for offered, button in offers if offered), *filter(None, powers)]
