"""What a newcomer reads first: who the runners are, and what a card says."""

import pytest

from shadowtable.campaign.log import Card
from shadowtable.web.templating import macros
from tests.support.fights import demo, demo_fight, knock_out

DECKERS = {"x07": "skye", "minced": "null", "sr2": "scarecrow", "sr6": "patch"}
RIGGERS = {"x07": "rae", "sr2": "axle", "sr6": "kestrel"}


@pytest.mark.parametrize(("role", "runners"), [("decker", DECKERS), ("rigger", RIGGERS)])
def test_a_glance_names_the_role(role, runners):
    for system, runner in runners.items():
        assert [each.id for each in demo(system).view().figures if role in each.glance.summary] == [runner]


@pytest.mark.parametrize("system", ["x07", "minced", "sr2", "sr6", "d20"])
def test_an_npc_who_is_marked_down_is_said_to_fall(system):
    table = demo_fight(system)
    npc = next(each.id for each in table.world.characters.values() if each.npc and not each.hidden)
    knock_out(table, npc)
    assert [line for line in table.entry.lines if line.verdict and line.audience and line.about == (npc,)]


@pytest.mark.parametrize(
    ("count", "unit", "verdict", "shown"),
    [
        (25, "total", "a hit", "<b>25,</b> <small>a hit</small>"),
        (5, "successes", "5 successes, TN 2", "<b>5 successes, TN 2</b>"),
        (None, "", "a miss", "<b>a miss</b>"),
    ],
)
def test_a_count_is_not_run_into_its_verdict(count, unit, verdict, shown):
    assert shown in macros("cards.html").card(Card("key", "Ann", "Attack", count, unit, verdict=verdict))


def test_an_sr6_spell_gives_its_verdict_once():
    table = demo_fight("sr6")
    table.act("cast", "juniper", throw="hand")
    table.enter(5)
    table.answer_everything()
    assert len([line for line in table.entry.lines if line.verdict.startswith("Hit")]) == 1


def test_minced_says_when_drain_will_knock_the_caster_out():
    table = demo("minced")
    for _ in range(20):
        warnings = " ".join(table.form("cast", "vesper", spell="heal").form.warnings)
        table.act("cast", "vesper", spell="heal")
        table.answer_everything()
        out = table.view().figure("vesper").glance.out
        assert ("It will" in warnings) == out
        if out:
            return
    raise AssertionError("The drain never tells.")


def test_minced_offers_a_weapons_own_bands():
    table = demo_fight("minced")
    gun = next(
        row for row in map(table.world.settings.row, table["razor"].build.picked("weapons")) if row.ranges
    )
    (field,) = (
        each for each in table.form("attack", "razor", weapon=gun.key).form.fields if each.name == "range"
    )
    bands = {label.partition(" m")[0]: key for key, label in field.options.items()}
    assert {str(each) for each in gun.ranges} <= bands.keys()
    table.act("attack", "razor", weapon=gun.key, range=bands[str(gun.ranges[2])])
    assert table.world.turn(table["razor"]).last["range"] == bands[str(gun.ranges[2])]


def test_d20_lists_skills_by_the_alphabet():
    (skills,) = (each for each in demo("d20").view().sheet("tracer") if each.title == "Skills")
    names = [each.label for each in skills.items]
    assert names == sorted(names)


def test_d20_warns_of_skills_and_contacts_left_unpicked():
    table = demo("d20")
    table.act("new-character", name="Kid")
    warnings = " ".join(table.form("finish-build", "Kid").form.warnings)
    assert "Skills " in warnings and "Contacts " in warnings


def test_a_d20_glance_tells_one_tech_from_another():
    table = demo("d20")
    samples = table.form("add-samples").form.fields[0].name
    table.act("add-samples", **{samples: ["socket", "clutch", "spanner"]})
    summaries = [each.glance.summary for each in table.view().figures[-3:]]
    assert summaries == ["Dwarf Tech 3, decker", "Ork Tech 3, rigger", "Dwarf Tech 3"]
