"""No choice in any form tells a player whether someone out of sight is down."""

from copy import copy

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Act
from shadowtable.campaign.preview import preview
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import IllegalError
from tests.conformance.test_map_rules import each_system
from tests.conformance.test_secrecy import attempt
from tests.conformance.test_unseen_falls import kill
from tests.support.improvising import SameFace, buttons
from tests.support.maps import OFFICE, MappedTable


def twins(system):
    """A hurt foe has gone into the office. In the second game he has fallen there."""
    table = MappedTable(system)
    foe, *_ = table.bring_foes()
    table.put(foe, 10, 6)
    table.act("mark", foe.id, marked=2)
    table.answer_everything()
    table.put(foe, *OFFICE)
    changed = copy(table)
    kill(changed, foe)
    return table, changed, foe


def naming(table, foe):
    """Each action once, by the first player whose form for it lists the foe."""
    found = {}
    for seat in (Seat(each.id) for each in table.party):
        for button in (each for each in buttons(View(table.state, seat)) if each.action not in found):
            act = Act(action=button.action, actor=button.actor, values=button.values)
            fields = preview(table.state, seat, act).form.fields
            listing = [each.name for each in fields if foe.id in each.options]
            found[act.action] = [
                (seat, act.model_copy(update={"values": {**act.values, name: foe.id}})) for name in listing
            ]
    return [each for tries in found.values() for each in tries]


@each_system
def test_an_action_is_refused_alike_or_really_deals_with_them(system):
    table, changed, foe = twins(system)
    refusals = []
    for seat, act in naming(table, foe):
        up, down = (attempt(execute, each.state, seat, act, SameFace(1)) for each in (table, changed))
        if isinstance(up, str) or isinstance(down, str):
            assert up == down, act
            assert preview(table.state, seat, act).problem == preview(changed.state, seat, act).problem
            refusals.append(up)
        else:
            assert actions_of(system)[act.action].afar, act
    assert f"{foe.name} is out of sight." in refusals


def test_an_opposed_test_takes_sight_unless_the_gm_makes_it():
    table, _changed, foe = twins("sr2")
    runner = table.party[0].id
    assert table.form("opposed", runner, by=runner, rival=foe.id).problem == f"{foe.name} is out of sight."
    with pytest.raises(IllegalError, match="out of sight"):
        table.act("opposed", runner, by=runner, rival=foe.id)
    table.act("opposed", runner, rival=foe.id)
    table.answer_everything()
    table.put(foe, 10, 6)
    table.act("opposed", runner, by=runner, rival=foe.id)


def test_a_message_to_someone_who_fell_unseen_is_logged_as_in_vain_and_shows_why():
    table, changed, foe = twins("minced")
    seat, act = next(each for each in naming(table, foe) if each[1].action == "send-message")
    text = next(each.name for each in preview(table.state, seat, act).form.fields if each.required)
    changed.act(act.action, act.actor, by=seat.character, **act.values, **{text: "Are you there?"})
    assert [each.verdict for each in changed.entry.lines] == ["In vain"]
    assert next(each for each in changed.view(seat.character).roster if each.id == foe.id).glance.out
