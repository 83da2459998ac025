import pytest

from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation.basis import Basis
from tests.support.fights import demo


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_undo_does_not_outdate_a_report(system):
    table = demo(system)
    basis = Basis(table.world, next(iter(table.world.encounters)))
    table.act("pay")
    assert basis.changes(table.world) == ["the party"]
    table.undo()
    assert basis.changes(table.world) == []
