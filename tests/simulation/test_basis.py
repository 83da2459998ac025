from dataclasses import replace

import pytest

from shadowtable.rulesets import SYSTEMS
from shadowtable.simulation.basis import Basis
from shadowtable.simulation.plan import NOW
from tests.support.fights import demo
from tests.support.maps import with_its_map
from tests.support.random_play.checks import restarted


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_undo_does_not_outdate_a_report(system):
    table = demo(system)
    basis = Basis(table.world, next(iter(table.world.encounters)))
    table.act("pay")
    assert basis.changes(table.world) == ["the party"]
    table.undo()
    assert basis.changes(table.world) == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_fight_on_a_map_is_the_same_once_read_back_until_a_build_changes(system):
    table = with_its_map(system)
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    basis, world = Basis(table.world, NOW), restarted(table.state).world
    assert world == table.world and basis.changes(world) == []
    who = next(each for each in world.characters.values() if each.playable)
    poorer = replace(who, build=who.build.less(who.build.picks[0]))
    changed = replace(world, characters={**world.characters, who.id: poorer})
    assert basis.changes(changed) == ["the fight", "the party"]
