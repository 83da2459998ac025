"""A push carries only the parts of a page that are new."""

import json
from contextlib import suppress
from dataclasses import replace
from random import Random

from shadowtable.campaign import hearing
from shadowtable.campaign.log import Entry
from shadowtable.campaign.records import Record
from shadowtable.campaign.state import State
from shadowtable.campaign.table import execute
from shadowtable.campaign.tidings import LOG_LENGTH, Tidings
from shadowtable.campaign.views import View
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.model.seats import EVERYONE, GM, Seat
from shadowtable.errors import InputError
from shadowtable.web.rendering import changes, drawing, joined, regions
from tests.support.fights import demo_fight
from tests.support.improvising import improvise
from tests.support.table import Table


def test_a_roll_sends_its_entry_and_not_the_log():
    table = Table(then_random=True)
    table.act("roll", text="6 # first")
    before = drawing(table.view("sue"), "")
    table.act("roll", text="6 # second")
    pushed = changes(before, drawing(table.view("sue"), ""))
    assert (pushed.keys(), "second" in pushed["log"][0], pushed["log"][1:]) == ({"latest", "log"}, True, [0, 1])
    assert pushed["latest"] == [{"log": 0}]


def whole(part, before, pushed):
    """As live.js reads it."""
    if isinstance(part, dict):
        return pushed["log"][part["log"]].replace(' id="entry-', ' id="latest-')
    return before[part] if isinstance(part, int) else part


def test_players_share_a_log_only_while_none_of_it_is_private():
    public = Record("", "", audience=EVERYONE, entries=(Entry("", "", "Public", EVERYONE),))
    for_sue = Entry("", "", "For Sue", "sue")
    line_for_sue = Entry("", "", "Public", EVERYONE, lines=(Line("For Sue", "sue"),))
    for private in (for_sue, line_for_sue):
        history = [public, Record("", "", entries=(private,))]
        for _ in range(LOG_LENGTH + 1):
            tidings = Tidings(history := [*history, replace(public)])
            assert tidings.heard_by(Seat("sue")) == list(hearing.heard(history[::-1], Seat("sue")))[:LOG_LENGTH]
            assert tidings.heard_by(Seat("skye")) is tidings.heard_by(Seat("rae"))
        assert tidings.heard_by(Seat("sue")) is tidings.heard_by(Seat("rae"))


def test_a_page_that_follows_the_pushes_is_the_page_drawn_afresh():
    state, rng = demo_fight("x07").state, Random(1)
    pages = {seat: ({}, {}) for seat in (GM, Seat("sue"), Seat("skye"))}
    for step in range(40):
        with suppress(InputError):
            state = execute(state, *improvise(state, rng), rng)
        for seat, (sent, shown) in pages.items():
            drawn = drawing(View(state, seat), "followed")
            pushed = json.loads(json.dumps(changes(sent, drawn)))
            for name, parts in pushed.items():
                shown[name] = [whole(part, shown.get(name), pushed) for part in parts]
            sent.update(drawn)
            afresh = regions(View(State.of("x07", state.document, state.history), seat), f"{step} {seat}")
            assert joined(shown) == afresh


def test_a_command_that_leaves_the_world_as_it_was_draws_none_of_it_again():
    table = Table(then_random=True)
    table.act("mark", "sue", track="stun", marked="2")
    before = table.state.outlook
    table.act("mark", "sue", track="stun", marked="2")
    assert table.state.outlook is before
    table.act("mark", "sue", track="stun", marked="3")
    assert table.state.outlook is not before
