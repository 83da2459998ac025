"""The buttons that lead to magic."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.magic import astral, casting, gifts
from shadowtable.rulesets.minced.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    found = [Button("Cast", "cast", actor.id)] if casting.in_time(world, actor) else []
    if astral.is_projecting(world, actor) and costs.can_move(world, actor):
        found.append(Button("Return", "return", actor.id, at_once=True))
    return found


def attack_spells(world: World, actor: Character) -> dict[str, Button]:
    spells = (each for each in gifts.castable(world, actor) if each.damage)
    return {each.key: Button(each.name, "cast", actor.id, {"spell": each.key}) for each in spells}
