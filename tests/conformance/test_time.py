"""In every system, time settles the same things whether it passes at once or day by day."""

import pytest

from shadowtable.campaign.commands import Act, Reply
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from tests.support.improvising import SameFace, party
from tests.support.systems import EVERY_SYSTEM


def settled(state, command):
    state = execute(state, GM, command, SameFace(5))
    for waiting, paused in state.game.paused.items():
        prompt = paused.prompts[0]
        how = "choose" if prompt.need == "choice" else "keep"
        return settled(state, Reply(waiting=waiting, prompt=prompt.key, how=how, option=prompt.default))
    return state


def outcome(state):
    bookings = sorted(
        (each.clock, each.character, each.nuyen, each.karma) for each in state.world.ledger.values()
    )
    return bookings, [(each.name, each.glance, each.chips) for each in View(state, GM).figures]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_five_weeks_at_once_are_five_weeks_day_by_day(system):
    start = demo_campaign(system)
    for key in party(start)[:2]:
        start = settled(start, Act(action="mark", actor=key, values={"marked": "3"}))
    at_once, day_by_day = settled(start, Act(action="pass-time", values={"amount": "35"})), start
    for _ in range(35):
        day_by_day = settled(day_by_day, Act(action="pass-time", values={"amount": "1"}))
    assert at_once.world.clock == day_by_day.world.clock > start.world.clock
    assert outcome(at_once) == outcome(day_by_day)
