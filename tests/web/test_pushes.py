"""A push carries only the parts of a page that are new."""

import json
from contextlib import suppress
from random import Random

from shadowtable.campaign.state import State
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.errors import InputError
from shadowtable.web.rendering import changes, drawing, regions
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


def test_a_page_that_follows_the_pushes_is_the_page_drawn_afresh():
    state, rng = demo_fight("x07").state, Random(1)
    pages = {seat: ({}, {}) for seat in (GM, Seat("sue"), Seat("skye"))}
    for step in range(40):
        with suppress(InputError):
            state = execute(state, *improvise(state, rng), rng)
        for seat, (sent, shown) in pages.items():
            drawn = drawing(View(state, seat), "followed")
            for name, parts in json.loads(json.dumps(changes(sent, drawn))).items():
                shown[name] = [shown[name][part] if isinstance(part, int) else part for part in parts]
            sent.update(drawn)
            afresh = regions(View(State.of("x07", state.document, state.history), seat), f"{step} {seat}")
            assert {name: "".join(parts) for name, parts in shown.items()} == afresh
