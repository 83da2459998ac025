"""The buttons that lead to magic."""

from itertools import islice

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.combat.moves import in_the_flesh
from shadowtable.rulesets.minced.magic import astral, casting, talent, workings
from shadowtable.rulesets.minced.magic.tables import Spell
from shadowtable.rulesets.minced.state import Character, World

LIKELY = 2


def leading(world: World, actor: Character) -> list[Button]:
    return _likely_spells(world, actor, hostile=True) if world.fighting(actor) else []


def moves(world: World, actor: Character) -> list[Button]:
    room = int(in_the_flesh(world, actor)) if world.fighting(actor) else LIKELY
    found = _likely_spells(world, actor, hostile=False)[:room]
    if casting.in_time(world, actor):
        found.append(Button("Cast", "cast", actor.id, icon="sparkles"))
    if astral.is_projecting(world, actor) and costs.can_move(world, actor):
        found.append(Button("Return", "return", actor.id, at_once=True, icon="undo-2"))
    return found


def _likely_spells(world: World, actor: Character, *, hostile: bool) -> list[Button]:
    """Those that harm a foe, or the others. A spell that restores is likely only if a friend needs it."""
    if not actor.build.talent.awakened:
        return []
    friends = [
        each for each in world.characters.values() if each.stands_with(actor) and (actor.npc or not each.hidden)
    ]
    spells = (
        spell
        for spell in casting.likeliest(world, actor)
        if (spell.hostile and not spell.reveals) == hostile
        and not (spell.restores and all(workings.pointless(world, spell, each) for each in friends))
    )
    return [_card(world, actor, spell) for spell in islice(spells, LIKELY)]


def _card(world: World, caster: Character, spell: Spell) -> Button:
    harm = workings.harm_of(caster, spell)
    return Button(
        spell.name,
        "cast",
        caster.id,
        {"spell": spell.key},
        icon="zap" if spell.damage else "heart-pulse" if spell.restores else "sparkles",
        note=f"Force {spell.force}" + (f", DV {harm.damage} {harm.called}" if spell.damage else ""),
        pool=casting.spell_pool(world, caster, spell).summary,
    )


def attacks(world: World, actor: Character) -> dict[str, Button]:
    spells = (each for each in talent.castable(world, actor) if each.damage and not each.blast)
    return {each.key: Button(each.name, "cast", actor.id, {"spell": each.key}) for each in spells}
