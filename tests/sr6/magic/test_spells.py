import pytest

from tests.support.dice import successes
from tests.support.sr6 import Sr6Table


@pytest.fixture
def table():
    return Sr6Table()


@pytest.mark.parametrize(("resisted", "boxes"), [(2, (0, 3)), (0, (5, 0))])
def test_a_spell_and_its_drain(table, resisted, boxes):
    table.act(
        "cast",
        "Ann",
        target="Bob",
        dice=[successes(3, 8), successes(1, 8), successes(1, 4), successes(resisted, 8)],
    )
    assert (table.boxes("Bob"), table.statuses("Bob"), table.boxes("Ann")) == ((3, 0), ["Chilled"], boxes)
