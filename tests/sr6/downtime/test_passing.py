"""Statuses that count rounds, in a fight and as time is passed."""

import pytest

from tests.support.dice import successes
from tests.support.sr6 import BOUGHT_REST, Sr6Table

NO_SOAK, SOAKED = successes(0, 4), successes(4, 4)
AN_HOUR = {"amount": 1, "unit": "hours", "activity": "busy"}


@pytest.fixture
def table():
    return Sr6Table()


def chip(table, who):
    return table.view().figure(table.id(who)).chips[0].detail.rpartition(", ")[2]


@pytest.mark.parametrize(("who", "rounds"), [("Ann", [2, 1]), ("Cal", [1])])
def test_the_chip_and_the_log_agree_before_and_after_the_victims_turn(table, who, rounds):
    table.fight().give(who, "zapped")
    assert (table.said, chip(table, who)) == ([f"{who}: Zapped for 2 rounds."], "2 rounds left")
    for left in rounds:
        table.end_round()
        assert chip(table, who) == f"{left} round{'s' * (left > 1)} left"
        assert f"{who}: Zapped has {chip(table, who)}." in table.said
    table.end_round()
    assert table.statuses(who) == []


def test_a_status_that_comes_again_keeps_its_later_end(table):
    table.fight().give("Ann", "zapped", lasts_2=5)
    table.give("Ann", "zapped")
    assert (table.said, chip(table, "Ann")) == (["Ann: Zapped for 5 rounds."], "5 rounds left")


def test_a_free_round_is_not_kept_for_the_next_fight(table):
    table.fight().give("Ann", "zapped")
    table.act("end-fight")
    table.choose("end")
    table.act("run-round")
    assert chip(table, "Ann") == "1 round left"


def test_poison_runs_its_course_and_the_preview_shows_it(table):
    table.give("Ann", "poisoned", rating=3)
    assert "Ann: Poisoned 1 ends." in table.form("pass-time", **AN_HOUR).consequences
    start = table.world.clock
    table.act("pass-time", **AN_HOUR, dice=[NO_SOAK] * 3)
    assert (table.boxes("Ann"), table.statuses("Ann"), table.world.clock - start) == ((6, 0), [], 3_600_000)


def test_rest_begins_once_the_poison_is_spent():
    table = Sr6Table(BOUGHT_REST)
    table.give("Ann", "poisoned", rating=3, kind="stun")
    table.act("pass-time", amount=1, unit="hours", dice=[NO_SOAK] * 3)
    assert table.boxes("Ann") == (0, 4)


@pytest.mark.parametrize("status", ["burning", "corrosive"])
def test_fire_and_acid_burn_out(table, status):
    table.give("Ann", status, rating=2)
    table.act("pass-time", **AN_HOUR, dice=[NO_SOAK, *[SOAKED] * 9])
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((2, 0), [])
    assert table.said[-1] == f"Ann: {status.capitalize()} 2 has run its course."


def test_a_timed_fire_ticks_for_just_its_rounds(table):
    table.give("Ann", "burning", rating=1, lasts=2)
    table.act("pass-time", **AN_HOUR, dice=[NO_SOAK] * 2)
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((2, 0), [])


@pytest.mark.parametrize(("answer", "state"), [("dies", "Dead"), ("lives", "Unconscious")])
def test_bleeding_goes_on_until_the_gm_is_asked_once(table, answer, state):
    for who in ("Ann", "Bob"):
        table.give(who, "bleeding")
    assert "It stops for an answer: Ann's Overflow is full." in table.form("pass-time", **AN_HOUR).consequences
    table.act("pass-time", **AN_HOUR)
    table.choose(answer)
    assert (table.view().figure("ann").glance.state, table["Bob"].dead) == (state, True)
    assert (table.statuses("Ann"), table.prompts, table.world.queue) == ([], [], ())


def test_a_real_dice_player_soaks_each_round_themselves(table):
    table.act("keep-rolls", "Ann", real=True)
    table.give("Ann", "poisoned", rating=2)
    table.act("pass-time", **AN_HOUR)
    for hits in (0, 1):
        table.enter(hits, by="Ann")
    assert (table.boxes("Ann"), table.prompts, table.world.queue) == ((2, 0), [], ())


def test_judas_waits_while_its_victim_is_off_the_table(table):
    table.give("Ann", "psychotropic", behavior="judas")
    table.act("remove", "Ann")
    table.act("pass-time", amount=30)
    table.act("bring-back")
    table.act("pass-time", amount=35, unit="hours")
    table.act("pass-time", amount=1, unit="hours", dice=[successes(0, 8)])
    assert "Ann gives in." in table.said
