"""Fights, set up in a line."""

from dataclasses import replace

from shadowtable.campaign.founding import demo_campaign
from tests.support.improvising import plain_move
from tests.support.table import Table


def demo(system):
    return Table(state=replace(demo_campaign(system), reach=10_000), then_random=True)


def demo_fight(system):
    table = demo(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    return table


def take_a_step(table):
    table.send(plain_move(table.state.ruleset, table.world))
    table.answer_everything()


def fight(*runners, npcs=("ganger",), **kit):
    """In X.07. The runners act in the order given, from initiative 10 down, and then the NPCs.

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


def knock_out(table, key):
    for track in table.view().figure(key).glance.tracks:
        for marked in (track.size, 0):
            if track.tone != "luck" and not table.view().figure(key).glance.out:
                table.act("mark", key, track=track.key, marked=marked)
    assert table.view().figure(key).glance.out
