"""X.07 fights, set up in a line."""

from tests.support.table import Table


def fight(*runners, npcs=("ganger",), **kit):
    """The runners act in the order given, from initiative 10 down, and then the NPCs.

    `kit` fills in the form of each NPC.
    """
    table = Table()
    for stock in npcs:
        table.act("add-npcs", stock=stock, **kit)
    opponents = [each.id for each in table.world.characters.values() if each.npc]
    order = [*runners, *opponents]
    in_the_roster = sorted(order, key=lambda key: table[key].arrived)
    table.act("start-fight", who=order, dice=[[6 - order.index(key)] for key in in_the_roster])
    return table
