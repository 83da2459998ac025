import pytest

from tests.support.dice import successes
from tests.support.sr6_specialists import NO_DRAIN, in_the_warehouse, mage


def searching(*resisted, spell="detect-life", places=None):
    """Ann has 4 hits, and Bob is hidden."""
    table = mage(spell, played=True)
    if places:
        in_the_warehouse(table, **places)
    table.act("hide", "Bob")
    table.act("cast", "Ann", by="Ann", dice=[successes(4, 11), NO_DRAIN, *(successes(n, 8) for n in resisted)])
    return table


def heard(table, by="Ann"):
    return [line.text for line in table.view(by).log[0][0].lines]


@pytest.mark.parametrize(
    ("resisted", "news"),
    [
        (4, "It finds nothing."),
        (3, "Something is there."),
        (2, "Something: human."),
        (1, "Something: human, 4 m to the north, unhurt."),
        (0, "Something: human, 4 m to the north, unhurt, hostile, Awakened."),
    ],
)
def test_each_net_hit_tells_more_through_a_wall(resisted, news):
    table = searching(resisted, places={"Ann": (24, 7), "Bob": (24, 3)})
    table.choose("all" if resisted < 4 else "seen")
    assert heard(table)[-1] == news
    assert news not in heard(table, "Cal")


@pytest.mark.parametrize(("x", "resisted", "found"), [(11, [1], True), (11, [2], False), (13, [], False)])
def test_the_sense_reaches_magic_plus_the_net_hits(x, resisted, found):
    table = searching(*resisted, places={"Ann": (3, 6), "Bob": (x, 6)})
    assert ("Bob (hidden, 3 net hits)" in table.prompts[0].title) == found


def test_nothing_of_the_hidden_is_told_unasked():
    table = searching(0)
    assert table.view("Ann").pending == []
    table.answer_everything()
    assert heard(table) == ["It finds nothing."]
    assert "Bob" not in str(table.view("Ann").log)


def test_the_sense_is_used_again_and_finds_only_what_it_seeks():
    table = searching(spell="detect-magic")
    table.choose("mine")
    table.act("add-spirit", kind="air", force=4)
    (button,) = (each for each in table.view("Ann").moves if each.action == "sense")
    table.act(button.action, "Ann", by="Ann", dice=[successes(2, 6)])
    table.choose("seen")
    assert heard(table) == ["It finds 1.", "Air spirit: a spirit."]
