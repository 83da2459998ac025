"""Every system gives the pages what they are built around: verdicts, likely moves, a shop and NPCs' numbers."""

import pytest

from shadowtable.campaign.finding import find
from shadowtable.campaign.shop import Wish, shop
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets import SYSTEMS
from shadowtable.web.rendering import regions
from tests.support.fights import demo_fight
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", list(SYSTEMS))


def runners(table):
    return [each for each in table.view().figures if each.playable]


def test_a_turn_offers_a_move_with_its_pool_and_an_attack_leads_with_its_verdict(system):
    table = demo_fight(system)
    while not (attacks := [each.against for each in table.view().figures if "Hits" in each.chances]):
        table.act("next-turn", **table.view().end_turn.values)
        table.answer_everything()
    assert any(each.pool and each.icon for each in table.view().moves[:3])
    table.act(attacks[0].action, attacks[0].actor, **attacks[0].values)
    table.answer_everything()
    entry = next(entry for entry, _undone in table.view().log if entry.by == attacks[0].actor)
    verdict = next(line.verdict for line in entry.lines if line.verdict)
    assert f"<strong>{verdict}</strong>" in regions(table.view())["log"]


def test_the_gm_rolls_a_pool_of_the_party_in_secret(system):
    table = Table(system, then_random=True)
    runner = runners(table)[0]
    before, pools = regions(table.view(runner.id)), table.view().secret_pools(runner.id)
    table.act(pools[0].button.action, pools[0].button.actor, **pools[0].button.values)
    assert [card.who for card in table.entry.cards] == [runner.id]
    assert regions(table.view(runner.id)) == before


def test_every_shelf_of_the_shop_sells_at_the_price_that_it_shows(system):
    table = Table(system, then_random=True)
    buyer = runners(table)[0].id
    table.act("pay", nuyen=5_000_000)
    sold = 0
    for shelf in shop(table.state, GM, buyer, Wish()).shelves:
        wares = shop(table.state, GM, buyer, Wish(shelf=shelf, affordable=True, cheapest_first=True)).wares
        assert [each.price for each in wares] == sorted(each.price for each in wares)
        for ware in [each for each in wares if not each.refusal][:1]:
            form = table.form("buy", buyer, **ware.buy.values, count=1)
            assert any(yen(ware.price) in note for note in form.form.notes), (ware, form.problem)
            sold += 1
    assert sold >= 3


def test_the_shop_finds_armor_and_says_what_it_would_change(system):
    table = Table(system)
    found = [shop(table.state, GM, each.id, Wish("ARMOR")) for each in runners(table)]
    assert any("→" in change for each in found for ware in each.wares for change in ware.changes)
    assert not shop(table.state, GM, runners(table)[0].id, Wish("xyzzy")).wares


def test_the_shop_finds_a_thing_by_the_words_that_it_is_listed_under(system):
    table = Table(system)
    buyer = runners(table)[0].id
    for shelf in shop(table.state, GM, buyer, Wish()).shelves:
        labels = [each.item.label for each in shop(table.state, GM, buyer, Wish(shelf=shelf)).wares]
        for label in [each for each in labels if each[-1].isdigit() or each[-1] == ")"][:2]:
            assert label in [each.item.label for each in shop(table.state, GM, buyer, Wish(label, shelf)).wares]


def test_a_purchase_at_another_price_tells_everyone_both(system):
    table = Table(system, then_random=True)
    buyer = runners(table)[0]
    wares = shop(table.state, GM, buyer.id, Wish(shelf="weapons")).wares
    ware = next(each for each in wares if each.price > 1 and not each.refusal)
    table.act("buy", buyer.id, by=buyer.id, **ware.buy.values, haggled=True, price=1)
    assert table.entry.title.endswith(f"for 1¥, not {yen(ware.price)}")


def test_adding_npcs_shows_their_numbers_first(system):
    newcomer = Table(system).form("add-npcs").newcomer
    assert newcomer.figures
    assert newcomer.attacks


def test_the_search_box_finds_a_character_their_action_and_a_rule(system):
    table = Table(system)
    runner = runners(table)[-1]
    assert [each.id for each in find(table.view(), runner.name.upper()).characters] == [runner.id]
    renaming = find(table.view(), f"{runner.name} rename").actions
    assert [(each.action, each.actor) for each in renaming] == [("rename", runner.id)]
    assert find(table.view(), "initiative").topics
    assert not find(table.view(runners(table)[0].id), runner.name).characters
