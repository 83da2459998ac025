"""SR2 tables in a known state."""

from dataclasses import replace

from shadowtable.campaign.founding import beginning_with
from tests.support.table import Table

GUARD = "Security guard"


def hits(count, of, face=5):
    """A roll with this many dice at `face`, and 2s for the rest."""
    return [face] * count + [2] * (of - count)


def misses(of):
    """A roll that fails at any target number above 2, without a fumble."""
    return hits(0, of)


def sr2_table(*stock, **settings):
    table = Table("sr2")
    table.state = beginning_with("sr2", replace(table.world, house_rules=settings, nodes={}))
    for key in stock:
        table.act("add-npcs", stock=key)
    return table


def change(table, name, build=None, **fields):
    who = table[name]
    who = replace(who, build=replace(who.build, **(build or {})), **fields)
    table.state = beginning_with(
        "sr2", replace(table.world, characters={**table.world.characters, who.id: who})
    )


def duel(*stock, **settings):
    """Fenris acts on 20 and 10, and a guard on 4."""
    table = sr2_table("security-guard", *stock, **settings)
    table.act("start-fight", who=["Fenris", GUARD], dice=[[6, 6], [1]])
    return table


def shown(table, action, actor, **values):
    """The dice and the target number on a form."""
    preview = table.form(action, actor, **values)
    assert not preview.problem
    dice = preview.form.forecasts[0].dice
    return dice.dice, dice.target


def thrown(*totals):
    """The faces that give each die its total, so 8 is a 6 and then a 2."""
    return [[6] * (total // 6) + [total % 6] for total in totals]
