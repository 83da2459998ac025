import pytest

from shadowtable.campaign.founding import demo_campaign
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import Stats
from shadowtable.simulation.plan import demo_scenario
from shadowtable.simulation.skirmish import numbered
from tests.support.systems import EVERY_SYSTEM


@pytest.mark.parametrize("system", ["sr2", "sr6"])
def test_a_sheet_that_is_kept_from_turn_to_turn_is_the_one_that_would_be_worked_out_anew(system):
    fight = numbered(demo_scenario(system), 1, 0)

    def sheets(world):
        return [fight.ruleset.sheet(world, who) for who in world.characters.values() if not who.npc]

    kept = [(fight.world, sheets(fight.world)) for _round in fight.turns()]
    assert kept[0][1] != kept[-1][1]
    for world, shown in kept:
        Stats.of.cache_clear()
        assert sheets(world) == shown


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_stats_go_by_the_very_build_and_a_copy_has_its_own(system):
    world = demo_campaign(system).world
    build = next(iter(world.characters.values())).build
    first = Stats.of(world.settings, build.identity, ())
    copy = replace(build)
    assert copy == build and Stats.of(world.settings, build.identity, ()) is first
    assert Stats.of(world.settings, copy.identity, ()).build is copy
