"""Character files and printed sheets."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from shadowtable import InputError
from shadowtable.campaign.chronicle import Night, dated
from shadowtable.campaign.founding import beginning_with, new_campaign
from shadowtable.files import printout
from shadowtable.files.characters import read_any_character, read_character, write_character
from shadowtable.files.transcript import markdown
from shadowtable.rulesets import SYSTEMS
from tests.support.table import Table

SAVED = Path(__file__).with_name("saved")


def exported(table, who, by=None):
    return write_character(table.state, table.seat(by), table.id(who)).encode()


def pages(sheet):
    return [page.extract_text() for page in PdfReader(io.BytesIO(printout.pdf(sheet))).pages]


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_sample_comes_back_whole(system):
    table = Table(system)
    for key, before in table.world.characters.items():
        found, imported = read_any_character(exported(table, key))
        again = Table(
            state=replace(
                table.state,
                game=replace(
                    table.state.game,
                    world=replace(table.world, characters={key: replace(imported.character, id=key)}),
                ),
            )
        )
        assert (found, exported(again, key)) == (system, exported(table, key))
        assert (imported.character.name, again.view().sheet(key)) == (before.name, table.view().sheet(key))


@given(
    st.text(st.characters(exclude_categories=["C", "Z"]), min_size=1, max_size=20),
    st.integers(1, 13),
    st.integers(1, 99),
)
def test_names_wounds_and_the_time_left_on_effects_come_back(name, boxes, hours):
    table, later = Table(), replace(new_campaign("x07").world, clock=10**9)
    table.act("rename", "sue", name=name)
    table.act("damage", "sue", boxes=boxes)
    table.act("add-effect", "sue", lasts=hours, unit="hours")
    sue = read_character("x07", later, exported(table, "sue")).character
    assert (sue.name, sue.monitor, sue.effects[0].ends - later.clock) == (
        name,
        table["sue"].monitor,
        hours * 3_600_000,
    )


def test_a_players_export_holds_no_secret():
    table = Table()
    table.act("add-effect", "sue", name="Tracker", secret=True)
    assert (b"Tracker" in exported(table, "sue"), b"Tracker" in exported(table, "sue", by="sue")) == (
        True,
        False,
    )
    with pytest.raises(InputError, match="not open to you"):
        exported(table, "skye", by="sue")


def test_what_holds_only_at_one_table_stays_there():
    world = Table().world
    sue = replace(world.characters["sue"], stem="Sue", ground={"range": "long"}, real_dice=True)
    table = Table(state=beginning_with("x07", replace(world, characters={"sue": sue})))
    assert json.loads(exported(table, "sue"))["character"].keys().isdisjoint({"stem", "ground", "real_dice"})


def test_a_house_weapon_travels_with_its_owner():
    table = Table()
    table.act("edit-row", table="weapons", name="Zip gun", damage=4)
    table.act("edit", "sue", weapons="zip-gun")
    elsewhere = new_campaign("x07").world
    (gun,) = read_character("x07", elsewhere, exported(table, "sue")).character.build.picked("weapons")
    assert (elsewhere.settings.row(gun).name, elsewhere.settings.row(gun).damage) == ("Zip gun", 4)


def test_a_saved_character_still_opens():
    system, imported = read_any_character((SAVED / "character.json").read_bytes())
    sue = imported.character
    assert (system, sue.name, sue.monitor.physical, sue.build.skills["firearms"]) == (
        "x07",
        "Samurai Sue",
        4,
        4,
    )


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer Shadowtable"),
        (lambda text: text.replace('"x07"', '"d20"'), "for the system d20"),
        (lambda text: text.replace('"smg"', '"railgun"'), "needs 'railgun'"),
        (lambda text: text.replace('"physical": 4', '"physical": "four"'), "damaged at .*physical"),
        (lambda text: json.dumps([text]), "not a Shadowtable character"),
    ],
)
def test_a_bad_file_is_refused(spoil, cause):
    with pytest.raises(InputError, match=cause):
        read_character(
            "x07", new_campaign("x07").world, spoil((SAVED / "character.json").read_text("utf-8")).encode()
        )


@pytest.mark.parametrize("system", SYSTEMS)
def test_sheets_print_on_two_pages_at_most(system):
    table = Table(system)
    for character in table.world.characters.values():
        printed = pages(printout.character_sheet(table.state.ruleset, table.world, character))
        assert (len(printed) <= 2, character.name in printed[0]) == (True, True)
    key, encounter = next(iter(table.world.encounters.items()))
    printed = "".join(pages(printout.encounter_sheet(table.state.ruleset, table.world, key)))
    assert all(npc.name in printed.replace("\n", " ") for npc in encounter.npcs)


def test_a_long_sheet_shrinks_to_fit_and_its_text_stays_text():
    lines = [
        printout.Line(f'#panic("{number}") *x*', "1", "A note that is long enough to take a second line.")
        for number in range(200)
    ]
    printed = pages(
        printout.Printout(
            "Long", [printout.Card("Long", "", [], [printout.Block("Gear", False, lines)])], compact=False
        )
    )
    assert (len(printed), '#panic("199") *x*' in printed[1]) == (2, True)


def test_the_log_as_markdown():
    table = Table()
    table.act("roll", text="2d6 # *not bold*", dice=[[3, 4]])
    story = dated([(Night(1, ""), each) for each in table.view().heard], 0, gm=True)
    assert markdown("Ours", story) == (
        "# Ours\n\n## Night 1\n\n*Day 1, 20:00*\n\n"
        "**The GM rolls: \\*not bold\\***\n\n- GM, the sum of 2d6: 3 4; total 7\n"
    )
