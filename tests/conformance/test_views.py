"""In every system, a player's pages hold no secret."""

import pytest

from shadowtable.web.rendering import regions
from shadowtable.web.templating import render
from tests.support.fights import demo_fight, take_a_step
from tests.support.improvising import buttons, is_over
from tests.support.systems import EVERY_SYSTEM

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


MARKER = "Xyzzy"


def test_a_players_view_holds_no_secret(system):
    table = demo_fight(system)
    player = next(each.name for each in table.world.characters.values() if each.playable)
    before = regions(table.view(player))
    table.act("add-npcs", name=f"{MARKER} lurker", where="hidden")
    table.act("add-npcs", where="new", encounter=f"{MARKER} plan")
    table.act("roll", text=f"3d6 # {MARKER}", secret=True)
    table.act("add-effect", player, condition="", name=f"{MARKER} curse", secret=True)
    assert regions(table.view(player)) == before

    table.answer_everything()
    assert table.world.fighting(table[f"{MARKER} lurker"])
    for _ in range(25):
        if table[table.current].hidden or is_over(table.state.ruleset, table.world):
            table.act("next-turn")
            table.answer_everything()
        else:
            take_a_step(table)
            if not table[f"{MARKER} lurker"].hidden:
                table.undo()
    view = table.view(player)
    pages = list(regions(view).values())
    for button in buttons(view):
        form = table.form(button.action, button.actor, by=player, **button.values)
        pages.append(render("panels/form.html", preview=form))
    assert MARKER not in "".join(pages)

    npcs = {each.name for each in table.world.characters.values() if each.npc}
    cards = [
        card
        for entry, _ in view.entries(reversed(table.state.history))
        for card in entry.cards
        if card.name in npcs
    ]
    assert cards
    assert not any(card.dice or card.numbers or card.count is not None for card in cards)
    assert not any(figure.glance.tracks for figure in view.figures if figure.npc)
