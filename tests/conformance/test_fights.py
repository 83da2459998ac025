"""In every system, a fight can be played to its end, undone and reloaded."""

from functools import cache

import pytest

from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.patches import patched
from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.state import State, to_document
from shadowtable.web.rendering import regions
from tests.support.fights import demo_fight, take_a_step
from tests.support.improvising import is_over
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


@cache
def fought_out(system):
    table = demo_fight(system)
    for _ in range(1500):
        if is_over(table.state.ruleset, table.world):
            return table.state
        take_a_step(table)
    raise AssertionError("The fight does not end.")


def test_a_seeded_fight_plays_to_its_end(system):
    state = fought_out(system)
    assert is_over(state.ruleset, state.world)


def test_undoing_a_whole_fight_restores_the_start(system):
    table = Table(state=fought_out(system))
    while table.view().undoable:
        table.undo()
    assert table.state.document == demo_campaign(system).document


def test_reloading_the_log_gives_the_same_state(system):
    state, document = fought_out(system), demo_campaign(system).document
    records = [read_record(write_record(record)) for record in state.history]
    for record in records:
        document = patched(document, record.patches)
    reloaded = State.of(system, document, records)
    assert to_document(system, reloaded.game) == state.document
    assert regions(Table(state=reloaded).view()) == regions(Table(state=state).view())
