from tests.support.table import Table


def test_a_form_says_that_a_name_is_taken():
    table = Table("sr2")
    table.act("add-system")
    assert "Harbour Freight front door already" in table.form("add-system").problem
    assert "already" in table.form("add-node", name="Harbour Freight front door").problem
    assert table.form("add-system", name="Docks").problem == ""
