"""The exact odds of one attack, filled in from the sheets by the table's own form."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from shadowtable.campaign.forecasts import lay_out
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.stage import MAX_CHARACTERS
from shadowtable.engine.system.widgets import Button
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.simulation.scenario import facing, groups

ATTACK = "attack"


def ways_to_attack(system: str, world: Any, attacker: Any) -> dict[str, Button]:
    return {ATTACK: Button("A weapon", ATTACK)} | ruleset(system).attacks(world, attacker)


def attack_odds(ask: Form, system: str, world: Any, *, magical: bool = False) -> Mapping[Any, Fraction]:
    """Between any two whose numbers are open to the seat, saved encounters included, whosever turn it is."""
    waiting = tuple(npc for encounter in world.encounters.values() for npc in encounter.npcs)
    known = [key for key, each in world.characters.items() if ask.seat.reads(each)]
    one_of_each = dict.fromkeys(list(groups(waiting))[: MAX_CHARACTERS - len(known)], 1)
    world = facing(world, known, waiting, dict.fromkeys(groups(waiting), 0) | one_of_each)
    able = [each for each in world.characters.values() if not magical or ruleset(system).attacks(world, each)]
    if not able:
        raise InputError("Nobody here has an attack spell." if magical else "Nobody is at the table yet.")
    attacker = ask.character("attacker", "Attacker", able)
    ways = ways_to_attack(system, world, attacker)
    labels = {key: each.label for key, each in ways.items()}
    usual = list(ways)[magical]
    way = ways[ask.one("with", "Attack with", labels, usual) if len(ways) > 1 else ATTACK]
    with ask.inner("", way.values, lenient=True) as form:
        lay_out(form, system, world, way.action, attacker.id)
        # What the way has settled, such as which spell, is not asked again.
        form.fields = [each for each in form.fields if each.name not in way.values]
    if not (form.forecasts and form.forecasts[0].outcomes):
        raise InputError("That attack has no exact odds here. Simulate it instead.")
    return form.forecasts[0].outcomes


def marginal(odds: Mapping[Any, Fraction], of: str) -> dict[Any, Fraction]:
    merged: dict[Any, Fraction] = defaultdict(Fraction)
    for result, share in odds.items():
        merged[getattr(result, of)] += share
    return dict(merged)
