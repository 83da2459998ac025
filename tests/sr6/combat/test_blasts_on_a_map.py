"""A grenade on a map: getting away from it, what is drawn of it, and those whom nobody knew to be there."""

from functools import cache

import pytest

from shadowtable.campaign.commands import RollAll
from shadowtable.campaign.log import Entry
from shadowtable.engine.actions.scene import NO_DAMAGE, Line, Tone
from shadowtable.engine.content.picks import Pick
from shadowtable.web.cards import leads, log_entry
from tests.conformance.test_map_rules import give
from tests.support.maps import OFFICE, MappedTable

FRAG = Pick("explosives", "fragmentation-grenade")
HOME_MADE = Pick(
    "explosives", "pipe", own={"name": "Pipe", "delivery": "hand", "damage": [16, 12, 8], "radius": 20}
)


@cache
def all_in_the_office():
    table = MappedTable("sr6")
    for each in (*table.bring_foes(), *table.party):
        table.put(each, *OFFICE)
    return table


def throwing(pick=FRAG, friend_at=(12, 1)):
    """With the thrower and one friend in the hall."""
    table = all_in_the_office().again()
    thrower, friend = table["Rivet"], table["Kestrel"]
    table.put(thrower, 1, 11.5)
    table.put(friend, *friend_at)
    give(table, thrower, pick)
    return table, thrower, friend


def throw(table, thrower, x, y, by=None, what=FRAG.key):
    table.act("grenade", thrower.id, by=by, what=what, x=x, y=y, throw="hand")
    table.enter(10)


def land(table):
    """On the spot, and as far as the first thing that follows from it."""
    while table.prompts and not any(each.declaration.queued for each in table.state.game.paused.values()):
        asked = table.prompts[0]
        table.choose("") if asked.need == "choice" else table.enter(2 if asked.unit == "total" else 0)


@pytest.mark.parametrize(
    ("start", "end", "said"),
    [(12, 13, "gets 1 m farther away."), (21.1, 21.76, "gets 1 m farther away, and can go no further.")],
)
def test_avoid_incoming_moves_the_token_as_far_as_walls_allow(start, end, said):
    table, thrower, friend = throwing(friend_at=(start, 1))
    throw(table, thrower, 8, 1)
    table.choose("avoid", to=friend.id)
    table.enter(1, to=friend.id)
    land(table)
    assert table.place(friend) == pytest.approx((end, 1), abs=0.05)
    lines = [line.text for entry, _undone in table.view().log for line in entry.lines]
    assert {f"Kestrel {said}", f"Kestrel is {end - 8:.0f} m from it."} <= set(lines)


@pytest.mark.parametrize("pick", [FRAG, HOME_MADE])
def test_a_hidden_bystander_is_hurt_while_the_gm_is_still_asked_about_the_others(pick):
    table, thrower, friend = throwing(pick)
    bystander = table.foes[0]
    table.act("hide", bystander.id)
    table.act("sneak-on-map", bystander.id)
    table.put(bystander, 17, 1)
    throw(table, thrower, 12, 1, thrower.id, pick.key)
    land(table)
    assert table.prompts and table[bystander.id].monitor.physical
    secret = next(entry for entry, _undone in table.view().log if not entry.audience and entry.cards)
    assert secret.lines[0].text == f"{bystander.name} is 5 m from it."
    assert f'<span class="name">{bystander.name}</span>' in log_entry(secret, False, table.view().faces)
    told = table.view(friend.id)
    assert bystander.name not in repr([told.log[0], told.pending])


def test_players_are_shown_where_a_grenade_is_aimed_but_not_where_it_came_from():
    table, _thrower, friend = throwing()
    foe = table.foes[0]
    give(table, foe, FRAG)
    table.act("hide", foe.id)
    table.act("sneak-on-map", foe.id)
    table.put(foe, 18, 6)
    table.act("grenade", foe.id, what=FRAG.key, x=10, y=1)
    assert table.view().pending[0].area[:3] == ((18, 6), (10, 1), 20)
    assert table.view(friend.id).pending[0].area[:3] == ((10, 1), (10, 1), 20)

    table.cancel()
    for each in table.party:
        table.put(each, *OFFICE)
    give(table, table[friend.id], FRAG)
    table.act("grenade", friend.id, what=FRAG.key, x=10, y=1, throw="hand")
    assert table.view().pending[0].area and not table.view(friend.id).pending[0].area


def test_a_card_does_not_say_no_damage_of_someone_who_is_hurt():
    hurt, unhurt = Line("", verdict="Takes 1 physical", tone=Tone.PHYSICAL), Line("", verdict=NO_DAMAGE)
    for lines, shown in (((hurt, unhurt), hurt), ((unhurt, hurt), hurt), ((unhurt,), unhurt)):
        (lead,) = leads(Entry("", "", "Round 2 ends", lines=lines), {})
        assert (lead.verdict, lead.sequel) == (shown.verdict, "")


def test_the_odds_of_landing_are_from_the_aim_and_the_rest_name_whom_they_are_for():
    table, thrower, _friend = throwing()
    near, far = (
        table.form("grenade", thrower.id, what=FRAG.key, x=x, y=y).form.forecasts[0].chances
        for x, y in ((12, 1.5), (11, 11.5))
    )
    assert near["Within 3 m"] == far["Within 3 m"] > 0
    assert list(near)[2:] == ["Catches Kestrel", "Drops Kestrel"]


def test_rolling_for_all_takes_the_usual_choices_too_and_can_be_corrected():
    table, thrower, _friend = throwing()
    throw(table, thrower, 12, 2)
    assert {each.need for each in table.prompts} == {"choice"}
    table.send(RollAll(waiting=next(iter(table.state.game.paused))))
    assert [each.title for each in table.prompts] == ["Scatter"]  # The thrower said real dice.
    table.enter(2)
    table.send(RollAll(waiting=next(iter(table.state.game.paused))))
    land(table)
    table.correct(0, 9)
    assert table.entry.corrects
