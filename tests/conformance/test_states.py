"""In every system, a state says what it forbids, and the buttons, the prompts and the server agree with it."""

import os
from random import Random

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Act
from shadowtable.campaign.preview import preview
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.actions.action import By
from shadowtable.engine.model.faculties import Faculty, in_the_way
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import IllegalError
from tests.support.fights import knock_out
from tests.support.improvising import buttons, likely_buttons, party, play_on
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)

AWAKE = Faculty.MIND | Faculty.BODY | Faculty.DEFENCE


def fighting(system, **options):
    table = Table(system, then_random=True)
    table.act("start-fight", encounter=next(iter(table.world.encounters)), **options)
    return table


def hindered(system):
    """A table for each state that wounds or a condition can put a player's character in."""
    start = fighting(system)
    start.answer_everything()
    key, found = party(start.state)[0], {}
    for condition in [None, *start.state.ruleset.conditions(start.world)]:
        table = Table(state=start.state, then_random=True)
        table.act("add-effect", key, condition=condition) if condition else knock_out(table, key)
        table.answer_everything()
        if hindrances := table.state.ruleset.health.hindrances(table.world, table[key]):
            found.setdefault(tuple(hindrances), table)
    return key, found


def test_every_action_against_every_state(system):
    key, tables = hindered(system)
    assert tables
    for hindrances, table in tables.items():
        actions = actions_of(system)
        forbidden = {
            each.key for each in actions.values() if each.by is By.PLAYER and in_the_way(hindrances, each.needs)
        }
        assert forbidden.isdisjoint(each.action for each in buttons(table.view(key)) if each.actor == key)
        for action in forbidden:
            with pytest.raises(IllegalError, match="not possible"):
                table.act(action, key, by=key)


def test_someone_who_is_out_can_do_nothing_that_takes_being_awake(system):
    table = fighting(system)
    table.answer_everything()
    for key in party(table.state):
        knock_out(table, key)
        table.answer_everything()
        gravest = table.state.ruleset.health.hindrances(table.world, table[key])[0]
        assert AWAKE in gravest.forbids
        assert gravest.state == table.view().figure(key).glance.state
        assert all(each.needs in Faculty.LIFE for each in table.view(key).actions(key))


def test_players_wait_while_initiative_does(system):
    table = fighting(system, own_dice=True)
    key = party(table.state)[0]
    table.reply(to=key, by=key)
    assert likely_buttons(table.view(key)) == []
    with pytest.raises(IllegalError, match="Wait for the turn order"):
        table.act("attack", key, by=key)
    table.cancel()
    assert table.world.fight is None


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2))))
def test_a_players_bar_offers_only_what_is_accepted(system, seed):
    state, rng, tried = fighting(system).state, Random(seed), 0
    for _ in range(90):
        state = play_on(state, rng)
        seat = Seat(state.world.fight.current if state.world.fight.current in party(state) else party(state)[0])
        view = View(state, seat)
        for button in [*view.moves, *filter(None, (each.against for each in view.figures[-2:]))]:
            act, tried = Act(action=button.action, actor=button.actor, values=button.values), tried + 1
            if button.at_once:
                execute(state, seat, act, Random(0))
            else:
                assert preview(state, seat, act).problem == "", button
    assert tried > 20
