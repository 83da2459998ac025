"""What the box makes of what is typed in it, and the calendar."""

from random import Random

import pytest

from shadowtable.campaign.commands import Act, Say
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.hearing import heard
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.table import execute
from shadowtable.campaign.talk import hearers, understood
from shadowtable.campaign.views import View
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.errors import InputError
from shadowtable.files.recap import recap
from shadowtable.rulesets import SYSTEMS
from shadowtable.rulesets.sr2.magic.talent import until_twilight

NAMES = {"": "GM", "sue": "Samurai Sue", "sam": "Samurai Sam", "rae": "Rae", "other": "Rigger Rae"}
DATE = {"day": "4", "month": "3", "year": "2070", "time": "23:40"}


def typed(text, **more):
    return understood(Say(text=text, **more), Seat("sam"), NAMES)


def act(state, action, actor="", **values):
    return execute(
        state, GM, Act(action=action, actor=actor, values=values, throw="keep"), Random(len(state.history))
    )


@pytest.mark.parametrize(
    "text",
    ["8", "8+3", "8 called shot", "8 # 2 guards at the door", "1d20+5 to climb the wall", "/r 8", "12d6!>5"],
)
def test_what_reads_as_dice_is_rolled(text):
    assert typed(text) == Act(action="roll", values={"text": text})


@pytest.mark.parametrize(
    "text", ["Hello", "2 guards at the door", "10 minutes?", "do it", "5000 nuyen", "!!", "wait", "roll for it"]
)
def test_the_rest_is_said(text):
    assert typed(text) == ("*", text)


@pytest.mark.parametrize(
    ("text", "to"),
    [
        ("/w gm psst", ""),
        ("/W SUE: psst", "sue"),
        ("/w samurai sue psst", "sue"),
        ('/whisper "Rae" psst', "rae"),
    ],
)
def test_a_whisper_goes_by_a_name_or_a_word_of_it(text, to):
    assert typed(text) == (to, "psst")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("/w samurai psst", "Samurai Sue and Samurai Sam"),
        ("/w rae psst", "Rae and Rigger Rae"),
        ("/w su psst", "Nobody here is called su"),
        ("/w", "to whom"),
        ("/w sue", "nothing to say"),
        ("/wsue psst", "There is no /wsue"),
        ("/rol 8", "There is no /rol"),
        ("x" * 2001, "at most 2,000"),
        ("9" * 5000, "at most 2,000"),
        ("/roll " + "d6+" * 2000, "at most 2,000"),
    ],
    ids=lambda each: each[:16],
)
def test_what_is_in_doubt_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        typed(text)


def test_nothing_is_for_all_while_the_box_whispers():
    assert typed("/roll 8", to="gm").values == {"text": "/gr  8"}
    assert (typed("5 grand", to="sue"), typed("Hm", secret="on")) == (("sue", "5 grand"), ("", "Hm"))
    for text, to in (("/roll 8", "sue"), ("psst", "gone")):
        with pytest.raises(InputError):
            typed(text, to=to)


@pytest.mark.parametrize("text", ["7", "roll 7", "2d6 # palm", "/r 7"])
def test_the_gm_whispers_a_roll_to_one_player_and_a_player_is_told_why_they_cannot(text):
    state = demo_campaign("minced")
    hearer, other, *_ = filter(None, names := hearers(state.world))
    state = execute(state, GM, understood(Say(text=text, to=hearer), GM, names), Random(1))
    dice = [
        [card.dice for entry, _ in View(state, seat).log for card in entry.cards] for seat in (GM, Seat(hearer))
    ]
    assert dice[0] == dice[1] != []
    assert [list(heard(state.history, seat)) for seat in (Seat(other), ONLOOKER)] == [[], []]
    with pytest.raises(InputError, match="The GM sees every roll"):
        typed(text, to="sue")


def test_a_secret_roll_stays_secret_while_the_gm_whispers():
    state = demo_campaign("minced")
    hearer, *_ = filter(None, names := hearers(state.world))
    for said in (Say(text="/gmroll 7", to=hearer), Say(text="7", to=hearer, secret="on")):
        assert View(execute(state, GM, understood(said, GM, names), Random(1)), Seat(hearer)).log == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_setting_the_date_changes_nothing_else_and_time_goes_on_from_it(system):
    before = demo_campaign(system)
    after = act(before, "set-date", **DATE)
    assert (View(after, GM).time, replace(after.world, calendar=0)) == ("Tue 4 March 2070, 23:40", before.world)
    assert View(act(after, "pass-time", amount="30", unit="minutes"), GM).time == "Wed 5 March 2070, 00:10"


def test_the_sun_follows_the_date_and_a_day_that_is_none_is_refused():
    state = demo_campaign("sr2")
    assert until_twilight(act(state, "set-date", **DATE | {"time": "5.59"}).world) == 60_000
    for slip, cause in (({"day": "29", "month": "2"}, "has 28 days"), ({"time": "24:10"}, "such as 23:40")):
        with pytest.raises(InputError, match=cause):
            act(state, "set-date", **DATE | slip)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_recap_counts_a_round_only_if_something_happened_in_it(system):
    state = demo_campaign(system)
    state = act(state, "start-fight", encounter=next(iter(state.world.encounters)))
    while state.world.fight.round < 2:
        state = act(state, "next-turn")
    for played, rounds in ((state, "1 round."), (act(state, "roll", text="2d6"), "2 rounds.")):
        assert rounds in recap(list(heard(reversed(act(played, "end-fight").history), GM))[::-1], 0)


@pytest.mark.parametrize("system", ["x07", "minced", "sr2", "d20"])
def test_a_recap_tells_who_fell_in_a_fight_and_what_was_paid(system):
    state = demo_campaign(system)
    state = act(state, "start-fight", encounter=next(iter(state.world.encounters)))
    foe = next(each for each in View(state, GM).figures if each.npc)
    track = foe.glance.tracks[0]
    state = act(state, "mark", foe.id, track=track.key, marked="0" if track.bar else str(track.size))
    state = act(act(state, "end-fight"), "pay", nuyen="4321")
    fight, pay = recap(list(heard(reversed(state.history), GM))[::-1], 0).split("\n- ")[1:]
    assert (fight.startswith(f"A fight lasts 1 round. {foe.name} "), "4,321¥" in pay) == (True, True), fight
