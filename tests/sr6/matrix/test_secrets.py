"""Two tables play the same game. At one of them Ann is conditioned, and she cannot tell which."""

import re

import pytest

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Undo
from shadowtable.errors import InputError
from shadowtable.files.characters import write_character
from shadowtable.web.rendering import regions
from tests.support.dice import successes
from tests.support.sr6 import BOUGHT_REST, Sr6Table

FAIL = successes(0, 8)


def answer(attempt, *args, **values):
    try:
        return attempt(*args, **values)
    except InputError as refusal:
        return type(refusal), str(refusal)


def received(table):
    """Her pages, her file, and each action's form or refusal."""

    def form(action):
        preview = table.form(action, "Ann", by="Ann")
        return preview.form.fields, preview.form.notes, preview.form.warnings, preview.problem

    everything = (
        regions(table.view("Ann")),
        write_character(table.state, table.seat("Ann"), "ann"),
        [answer(form, action) for action in actions_of("sr6")],
        answer(table.send, Undo(deed="none"), "Ann"),
    )
    return re.sub(r"[0-9a-f]{10}", "", str(everything))


def condition(table):
    for behavior in ("brand", "whistleblower", "judas"):
        table.give("Ann", "psychotropic", behavior=behavior, host=6)


def sneaking(table, conditioned):
    table.act("test", "Ann", test="stealth", by="Ann", dice=[successes(3, 8)])
    if conditioned:
        table.act("trigger", "Ann", status="psychotropic:whistleblower", dice=[FAIL])


def shopping(table, conditioned):
    if conditioned:
        table.act("trigger", "Ann", status="psychotropic:brand", dice=[FAIL])
        table.act("counsel", "Cal", status="psychotropic:brand", dice=[FAIL])
        table.undo()


def resting(table, conditioned):
    table.act("mark", "Cal", track="physical", marked=9)
    table.act("pass-time", amount=20, unit="days", dice=[FAIL] * 9 * conditioned)


def fighting(table, _conditioned):
    table.fight().end_round()
    table.act("end-fight")


@pytest.mark.parametrize("play", [sneaking, shopping, resting, fighting])
def test_conditioning_is_in_nothing_that_its_victim_receives(play):
    plain, conditioned = Sr6Table(BOUGHT_REST), Sr6Table(BOUGHT_REST)
    condition(conditioned)
    play(plain, False)
    play(conditioned, True)
    assert received(plain) == received(conditioned)


def test_conditioning_does_not_stand_in_the_way_of_her_undo():
    plain, conditioned = Sr6Table(), Sr6Table()
    for table in (plain, conditioned):
        table.act("take-cover", "Ann", by="Ann")
    conditioned.give("Ann", "psychotropic", behavior="brand")
    assert received(plain) == received(conditioned)
    for table in (plain, conditioned):
        table.send(Undo(deed=table.view("Ann").undoable.deed), "Ann")
    assert received(plain) == received(conditioned)
    assert conditioned.statuses("Ann") == ["Psychotropic Conditioning (Brand Loyalty)"]
    conditioned.undo()
    assert conditioned.statuses("Ann") == []
