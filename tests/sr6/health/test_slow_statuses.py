"""The statuses that run on the game clock, and those that come from the Matrix."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.files.characters import write_character
from shadowtable.rulesets.sr6.matrix.overwatch import on_device as overwatch
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.sr6 import BOUGHT_REST, Sr6Table

PASS, FAIL = successes(3, 8), successes(2, 8)


@pytest.fixture
def table():
    return Sr6Table()


def wait(table, hours, *dice):
    table.act("pass-time", amount=hours, unit="hours", activity="busy", dice=dice)


def told(table):
    return [line.text for entry in table.state.history[-1].entries for line in entry.lines]


def test_radiation_strikes_each_midnight_and_sickens_until_it_is_soaked(table):
    table.give("Ann", "irradiated", rating=2)
    wait(table, 3)
    wait(table, 1, successes(1, 4))
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((1, 0), ["Irradiated 2", "Nauseated"])
    assert table.view().figure("ann").chips[-1].detail.endswith("until a day's dose is soaked")
    wait(table, 48, successes(0, 4), successes(2, 4))
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((3, 0), ["Irradiated 2"])


def test_a_glitch_adds_a_box_even_after_a_full_soak(table):
    table.give("Ann", "irradiated", rating=1)
    wait(table, 4, [1, 1, 1, 6])
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((1, 0), ["Irradiated 1", "Nauseated"])


def test_critical_glitches_lower_the_maximum_and_then_body_itself(table):
    table.give("Ann", "irradiated", rating=1)
    wait(table, 48, [1] * 4, [1] * 4)
    assert (table.boxes("Ann"), table.pool("Ann", "soak")) == ((2, 0), 4)
    assert "no higher than 4" in table.form("improve", "Ann", by="Ann", kind="attribute").problem
    wait(table, 24, [1] * 4)
    assert table.pool("Ann", "soak") == 3


@pytest.mark.parametrize(("picks", "left"), [((), 0), ((Pick("gear", "docwagon-gold"),), 1000)])
def test_each_visit_to_the_clinic_removes_a_level(picks, left):
    table = Sr6Table(ann={"picks": picks})
    table.give("Ann", "irradiated", rating=2)
    table.act("clinic", "Ann", by="Ann")
    assert table.statuses("Ann") == ["Irradiated 1"]
    table.act("clinic", "Ann", by="Ann")
    assert (table.statuses("Ann"), table["Ann"].nuyen, table.world.queue) == ([], left, ())


def test_a_player_cannot_treat_radiation_that_they_do_not_know_of(table):
    table.give("Ann", "irradiated", secret=True)
    with pytest.raises(IllegalError, match="not possible for Ann right now"):
        table.form("clinic", "Ann", by="Ann")


def test_radiation_without_a_rating_takes_the_creatures_magic(table):
    table.give("Ann", "irradiated", cause="Bob")
    assert table.statuses("Ann") == ["Irradiated 4"]


def test_cerebropathy_is_treated_a_day_and_a_level_at_a_time(table):
    table.give("Cal", "cerebropathy", rating=2, host=5)
    table.act("treat-cerebropathy", "Ann", by="Ann", dice=[successes(3, 8)])
    with pytest.raises(IllegalError, match="due in 1 day"):
        table.act("treat-cerebropathy", "Ann", by="Ann")
    wait(table, 24)
    table.act("treat-cerebropathy", "Ann", by="Ann", dice=[successes(2, 7)])
    assert table.statuses("Cal") == ["Cerebropathy 1"]
    wait(table, 24)
    table.act("treat-cerebropathy", "Ann", by="Ann", dice=[successes(5, 8)])
    assert table.statuses("Cal") == []


def test_a_virus_raises_overwatch_on_each_turn_online(table):
    table.give("Ann", "cybervirus", dice=[[6]])
    table.fight().end_round()
    assert overwatch(table["Ann"], "commlink") == 2
    table.act("device", "Ann", by="Ann", online_commlink=False)
    table.end_round()
    assert overwatch(table["Ann"], "commlink") == 2


def test_a_virus_grows_offline_and_converges_on_reconnecting(table):
    table.act("device", "Ann", online_commlink=False)
    table.give("Ann", "cybervirus", dice=[[2]])
    wait(table, 2, [3])
    assert table.statuses("Ann") == ["Cybervirus II (Commlink)"]
    wait(table, 30)
    assert (table.statuses("Ann"), overwatch(table["Ann"], "commlink")) == (["Cybervirus III (Commlink)"], 0)
    table.act("device", "Ann", by="Ann", online_commlink=True)
    assert ("convergence" in table.said[0], overwatch(table["Ann"], "commlink")) == (True, 40)


def test_a_virus_is_cleaned_only_offline(table):
    table.give("Ann", "cybervirus", level=2, host=3, dice=[[6]])
    assert "location and its data" in told(table)[1]
    with pytest.raises(IllegalError, match="offline first"):
        table.act("clean-virus", "Cal", by="Cal")
    table.act("device", "Ann", by="Ann", online_commlink=False)
    for _ in range(2):
        table.act("clean-virus", "Cal", by="Cal", dice=[successes(3, 8)])
        wait(table, 1)
    assert (table.statuses("Ann"), table.world.queue) == ([], ())


def test_judas_has_nine_chances_and_then_wears_off(table):
    table.give("Ann", "psychotropic", behavior="judas", whom="Renraku", host=6)
    wait(table, 35)
    wait(table, 301, PASS, *[FAIL] * 8)
    assert told(table).count("A report on Cal goes to Renraku.") == 8
    assert (table.statuses("Ann"), table.world.queue) == ([], ())


def test_judas_is_resisted_with_the_wounds_of_that_hour():
    table = Sr6Table(BOUGHT_REST)
    table.give("Ann", "psychotropic", behavior="judas")
    table.act("mark", "Ann", track="physical", marked=9)
    table.act("pass-time", amount=3, unit="days", dice=[successes(0, 7), successes(0, 7)])
    assert table.boxes("Ann") == (3, 0)


def test_brand_loyalty_spends_savings_and_ends_after_a_streak(table):
    table.give("Ann", "psychotropic", behavior="brand", host=2)
    for dice in (PASS, FAIL, PASS):
        table.act("trigger", "Ann", price=1500, dice=[dice])
    assert (table["Ann"].nuyen, len(table.statuses("Ann"))) == (-500, 1)
    table.act("trigger", "Ann", dice=[PASS])
    assert table.statuses("Ann") == []


def test_a_whistleblower_who_sneaks_makes_noise_for_two_rounds(table):
    table.give("Ann", "psychotropic", behavior="whistleblower")
    table.act("test", "Ann", test="stealth", by="Ann", dice=[PASS])
    assert "Ann is a Whistleblower" in table.said[-1]
    trigger = table.view().board[0].items[0].button
    table.act(trigger.action, trigger.actor, **trigger.values, dice=[FAIL])
    chip = table.view().figure("ann").chips[-1]
    assert (chip.name, chip.detail) == ("Giving away their position", "2 rounds left")


def test_a_friends_hits_help_the_next_composure_test_only(table):
    table.give("Ann", "psychotropic", behavior="brand", host=3)
    table.act("counsel", "Cal", dice=[successes(7, 8)])
    table.act("trigger", "Ann", dice=[successes(3, 15)])
    table.act("trigger", "Ann", dice=[PASS])
    assert table.said == ["Ann resists: 2 of 3 in a row."]


def test_conditioning_and_a_secret_virus_are_in_nothing_that_a_player_gets(table):
    def seen():
        return (
            regions(table.view("Ann")),
            table.view("Ann").menu("ann"),
            write_character(table.state, table.seat("Ann"), "ann"),
        )

    before = seen()
    table.give("Ann", "psychotropic", behavior="brand")
    table.give("Ann", "cybervirus", level=3, secret=True)
    table.act("trigger", "Ann", dice=[PASS])
    table.act("counsel", "Cal", dice=[PASS])
    table.undo()
    assert (seen(), overwatch(table["Ann"], "commlink")) == (before, 40)
    table.give("Ann", "psychotropic", behavior="judas")
    wait(table, 36, FAIL)
    assert not any(word in str(seen()) for word in ("Judas", "report", "Composure:", "Psychotropic"))


def test_rest_heals_the_same_in_pieces_but_not_while_a_wound_is_held_open():
    table = Sr6Table(BOUGHT_REST | {"stilled_pauses": True})
    for who in ("Ann", "Cal"):
        table.act("mark", who, track="physical", marked=5)
        table.act("mark", who, track="stun", marked=9)
    table.give("Cal", "bleeding")
    table.give("Cal", "stilled")
    for _ in range(8):
        table.act("pass-time", amount=30, unit="minutes")
    assert (table.boxes("Ann"), table.boxes("Cal")) == ((3, 1), (5, 9))


def test_secret_statuses_leave_no_mark_in_the_log_of_a_fight():
    logs = []
    for secrets in (False, True):
        table = Sr6Table().fight()
        if secrets:
            table.give("Cal", "cybervirus", secret=True, dice=[[6]])
            table.give("Cal", "poisoned", rating=1, secret=True)
        table.end_round(*[successes(1, 4)] * secrets)
        logs.append([(entry.title, entry.lines, len(entry.cards)) for entry, _undone in table.view("Cal").log])
    assert logs[0] == logs[1]
