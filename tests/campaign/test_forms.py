"""A form never changes its meaning silently."""

import pytest

from shadowtable.errors import IllegalError
from shadowtable.rulesets import SYSTEMS
from tests.support.fights import knock_out
from tests.support.improvising import party
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", SYSTEMS)


def with_a_thug(system):
    table = Table(system, then_random=True)
    table.act("add-npcs", name="Thug")
    return table, party(table.state)[0]


def test_a_form_whose_target_goes_down_has_no_target(system):
    table, runner = with_a_thug(system)
    pins = table.form("attack", runner, by=runner).form.pins
    assert pins["target"] == table.id("Thug")
    knock_out(table, table.id("Thug"))
    shown = table.form("attack", runner, by=runner, **pins)
    assert shown.problem.startswith("Thug is down")
    assert shown.form.values["target"] == ""


def test_a_form_whose_target_leaves_has_no_target(system):
    table, runner = with_a_thug(system)
    pins = table.form("attack", runner, by=runner).form.pins
    table.act("hide", "Thug")
    shown = table.form("attack", runner, by=runner, **pins)
    assert (shown.form.values["target"], "choose again" in shown.problem) == ("", True)


def test_the_fight_ends_only_once_a_waiting_action_is_finished_or_dropped(system):
    table, runner = with_a_thug(system)
    table.act("start-fight")
    table.act("attack", runner, throw="hand")
    with pytest.raises(IllegalError, match="Finish what is waiting first, or drop it"):
        table.act("end-fight")
    table.act("end-fight", waiting="drop")
    assert (table.world.fight, table.prompts) == (None, [])
    table.undo()
    assert table.prompts
