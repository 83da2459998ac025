"""The buttons that this chapter offers."""

from functools import partial

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat import moves as combat
from shadowtable.rulesets.x07.combat.arms import ELEMENTAL_ATTACK
from shadowtable.rulesets.x07.combat.attacks import ATTACKING
from shadowtable.rulesets.x07.combat.attacks import ready as ready_to_attack
from shadowtable.rulesets.x07.combat.grappling import GRAPPLING
from shadowtable.rulesets.x07.magic import (
    astral,
    casting,
    conjuring,
    detection,
    drain,
    rules,
    sheet,
    spirits,
    sustaining,
    talent,
    weaving,
)
from shadowtable.rulesets.x07.magic.tables import Spell
from shadowtable.rulesets.x07.state import Character, World

MOST_CARDS = 2
ICONS = {
    "combat": "zap",
    "detection": "radar",
    "health": "heart-pulse",
    "illusion": "eye-off",
    "manipulation": "wand-sparkles",
}


def moves(world: World, actor: Character) -> list[Button]:
    ready, fighting = partial(costs.ready_for, world, actor), world.fighting(actor)
    returns = astral.is_projecting(world, actor) and costs.has_secondary(world, actor)
    casts = ready(costs.CASTING) and talent.can_cast(world, actor)
    weave = weaving.weave_of(actor)
    room = talent.most_force(world, actor) > (weave.force if weave else 0) + world.settings.force_per_action
    offers = (
        (casts, Button("Cast a spell", "cast", actor.id, icon="wand-sparkles")),
        (casts and fighting and room, Button("Build Force", "build-force", actor.id, icon="chevrons-up")),
        (
            not fighting and conjuring.can_conjure(world, actor),
            Button("Conjure", "conjure", actor.id, icon="ghost"),
        ),
        (
            ready(ATTACKING) and astral.astral_foes(world, actor),
            Button("Astral strike", "astral-strike", actor.id, icon="sparkles"),
        ),
        (
            sustaining.is_sustaining(world, actor),
            Button("Stop sustaining", "drop-spell", actor.id, at_once=True, icon="circle-off"),
        ),
        (returns, Button("Return to the body", "re-enter", actor.id, icon="undo-2")),
    )
    powers = (
        sheet.power_button(actor, each.key, each.name)
        for each in spirits.powers(world, actor)
        if each.key != ELEMENTAL_ATTACK  # That one is its Attack.
        and ready(GRAPPLING if each.key == "engulf" else spirits.USING_A_POWER)
    )
    senses = (
        Button(f"Look: {each.spell}", "detect", actor.id, {"spell": key}, at_once=True, icon="radar")
        for key, each in detection.held(actor).items()
        if costs.has_secondary(world, actor)
    )
    spells = (_card(world, actor, each) for each in (_likely_spells(world, actor) if casts else ()))
    return [*spells, *(button for offered, button in offers if offered), *senses, *filter(None, powers)]


def against(world: World, actor: Character, target: Character) -> Button | None:
    """An astral blow, where no weapon reaches."""
    strikes = target in astral.astral_foes(world, actor) and ready_to_attack(world, actor)
    if not strikes or combat.against(world, actor, target):
        return None
    return Button("Astral strike", "astral-strike", actor.id, {"target": target.id})


def attacks(world: World, actor: Character) -> dict[str, Button]:
    harmful = (each for each in talent.spells(world, actor) if each.damage and talent.can_cast(world, actor))
    return {f"spell-{each.key}": Button(each.name, "cast", actor.id, {"spell": each.key}) for each in harmful}


def _likely_spells(world: World, caster: Character) -> list[Spell]:
    """The one that they are building. Or else what heals a friend, what fits the scene, and their latest."""
    known, fighting = talent.spells(world, caster), world.fighting(caster)
    if weave := weaving.weave_of(caster):
        return [each for each in known if each.key == weave.spell]
    hurt = any(each.monitor.treatable and each.stands_with(caster) for each in world.characters.values())
    fitting = (
        each
        for each in known
        if (hurt if each.heals else each.hostile == fighting)
        and not (each.only_spirits or caster.effect(sustaining.SPELL + each.key))
    )
    return sorted(fitting, key=lambda each: (each.key != caster.aura.spell, each.heals == fighting))[
        :MOST_CARDS
    ]


def _card(world: World, caster: Character, spell: Spell) -> Button:
    force = casting.usual_force(world, caster, spell)
    cost = drain.after(world, caster, rules.spell_drain(spell, force))
    return Button(
        spell.name,
        "cast",
        caster.id,
        {"spell": spell.key},
        icon=ICONS[spell.category],
        note=f"Force {force}, drain {cost}",
        pool=casting.casting_pool(world, casting.unburdened(caster, spell), spell, force).summary,
    )
