"""A turn does not end while something that was begun in it waits for an answer."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.web.rendering import regions
from tests.conformance.test_map_rules import each_system, facing


def attacking(system):
    table, runner, card = facing(system, "crosshair")
    table.put(table.foes[0], 8, 6)
    table.act(card.action, runner.id, by=runner.id, throw="hand", target=table.foes[0].id, **card.values)
    return table, runner


@each_system
@pytest.mark.parametrize("way_out", ["answer_everything", "cancel"])
def test_the_turn_ends_only_once_its_roll_is_answered_or_cancelled(system, way_out):
    table, runner = attacking(system)
    before = table.world.fight
    with pytest.raises(IllegalError, match="The turn can end once that is answered"):
        table.act("next-turn", by=runner.id)
    with pytest.raises(IllegalError, match=f"Answer or cancel it first .{runner.name}: "):
        table.act("next-turn")
    assert not (table.view().end_turn or table.view(runner.id).end_turn)
    assert "disabled>Next turn" in regions(table.view())["turn"]
    getattr(table, way_out)()
    assert "disabled>Next turn" not in regions(table.view())["turn"]
    table.act("next-turn", by=runner.id)
    assert table.world.fight.beat != before.beat


@each_system
def test_a_test_that_the_gm_has_asked_for_holds_up_no_turn(system):
    table, runner, _card = facing(system, "crosshair")
    table.act("ask-test", who=[runner.id])
    before = table.world.fight
    table.act("next-turn")
    assert table.prompts and table.world.fight.beat != before.beat


@pytest.mark.parametrize("system", ["x07", "sr2"])
def test_holding_an_action_does_not_pass_over_a_roll_either(system):
    table, runner, _card = facing(system, "crosshair")
    table.put(table.foes[0], 8, 6)
    table.act("attack", table.foes[0].id, target=runner.id, throw="hand")
    assert "still waiting" in table.form("hold", runner.id, by=runner.id).problem
    with pytest.raises(IllegalError, match="still waiting"):
        table.act("hold", runner.id, by=runner.id)


def test_nor_does_removing_whoever_has_the_turn():
    table, runner, _card = facing("x07", "crosshair")
    table.act("attack", table.foes[0].id, target=table.foes[1].id, throw="hand")
    with pytest.raises(IllegalError, match="still waiting"):
        table.act("remove", runner.id)


@each_system
def test_a_secret_that_waits_holds_up_the_gm_and_no_player(system):
    table, runner, _card = facing(system, "crosshair")
    lurker, other, *_ = table.foes
    for each, x in ((lurker, 24), (other, 25)):
        table.put(each, x, 11)
    table.act("hide", lurker.id)
    table.act("hide", other.id)
    table.act("attack", lurker.id, target=other.id, throw="hand")
    assert table.prompts and not table.view(runner.id).pending and table.view(runner.id).end_turn
    with pytest.raises(IllegalError, match="still waiting"):
        table.act("next-turn")
    table.act("next-turn", by=runner.id)


def test_a_hidden_npcs_sprint_lands_on_its_owed_turn():
    table, _runner, _card = facing("sr6", "crosshair")
    lurker = table.foes[0]
    table.act("hide", lurker.id)
    while not table.world.fight.owed:
        table.act("next-turn")
    table.act("move", lurker.id, gait="sprint", throw="hand")
    with pytest.raises(IllegalError, match="still waiting"):
        table.act("next-turn")
    table.enter(2)
    known = table.state.known_to(table.seat(None)).world
    assert table.state.ruleset.combat.footing.left(known, table[lurker.id]) == known.settings.sprint + 2
