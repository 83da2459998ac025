"""SR2's tables in the house-rule editor."""

import pytest

from shadowtable.rulesets.sr2.settings import Settings
from tests.support.sr2 import sr2_table


@pytest.mark.parametrize("name", Settings.tables())
def test_a_row_saved_as_it_is_changes_nothing(name):
    table = sr2_table()
    table.act("edit-row", table=name, key=list(getattr(table.world.settings, name))[-1])
    assert table.world.house_rules == {}
