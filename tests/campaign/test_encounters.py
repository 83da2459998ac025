from shadowtable.campaign.founding import new_campaign
from tests.support.table import Table


def npcs(table, by=None):
    return [figure.name for figure in table.view(by).figures if figure.npc]


def test_an_encounter_is_copied_onto_the_table_under_free_names():
    table = Table()
    table.act("place-encounter", encounter="ambush")
    table.act("place-encounter", encounter="ambush", hidden=True)
    assert npcs(table)[4:] == ["Lieutenant", "Ganger 5", "Ganger 6", "Ganger 7", "Ganger 8", "Lieutenant 2"]
    assert len(npcs(table, "sue")) == 5
    table.act("show-npcs", seen=["Lieutenant 2"])
    assert npcs(table, "sue") == ["Lieutenant 2"]


def test_an_encounter_is_edited_and_deleted():
    table = Table()
    table.act("edit-encounter", encounter="ambush", name="Two of them", keep="0,4")
    assert table.view().encounters == [("ambush", "Two of them", ["Ganger 1", "Lieutenant"])]
    table.act("edit-encounter", encounter="ambush", keep="")
    assert table.view().encounters == []


def test_the_fallen_are_cleared_away():
    table = Table()
    table.act("add-npcs", count=2)
    table.act("damage", "Ganger 1", boxes=10)
    table.act("remove-npcs")
    assert (npcs(table), table.world.queue) == (["Ganger 2"], ())


def test_samples_are_copied_into_a_new_campaign():
    table = Table(state=new_campaign("x07", {"level": "syndicate"}))
    table.act("add-samples", samples="sue,rae")
    assert [figure.name for figure in table.view().figures] == ["Samurai Sue", "Rigger Rae"]
    assert table.world.settings.level == "syndicate"
