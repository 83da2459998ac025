from shadowtable.engine.content.settings import Pick
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built


def test_a_player_can_take_their_time_over_the_drain_of_a_boost():
    table = Sr6Table(ann=built(Pick("powers", "attribute-boost", 2, "agility"), talent=Talent.ADEPT))
    table.act("adept-power", "Ann", by="Ann", dice=[successes(0, 6)])
    table.reply(by="Ann", dice=[successes(1, 8)])
    assert table.boxes("Ann") == (0, 1)


def test_an_adept_who_buys_ware_chooses_the_power_that_goes():
    powers = Pick("powers", "improved-reflexes", 3), Pick("powers", "critical-strike")
    table = Sr6Table(ann=built(*powers, talent=Talent.ADEPT))
    table.act("buy", "Ann", by="Ann", table="ware", key="datajack")
    table.choose("critical-strike:", by="Ann")
    assert (table["Ann"].build.picked("powers"), table.prompts) == ([powers[0]], [])


def test_a_new_magician_cannot_have_a_focus_that_is_too_hard_to_find():
    table = Sr6Table(ann=built(Pick("foci", "power-focus", 4), Pick("foci", "spellcasting-focus", 4, "combat")))
    faults = table.state.ruleset.builder.review(table.world, table["Ann"]).faults
    assert [each for each in faults if "Availability" in each] == ["Power focus has an Availability above 6."]
