"""Editing tables, packs and spreadsheets."""

import re
from pathlib import Path
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shadowtable import InputError
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.house_rules import adopting, changed, with_row
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.columns import read_number
from shadowtable.engine.model.seats import GM
from shadowtable.files import printout
from shadowtable.files.packs import read_pack, write_pack
from shadowtable.files.spreadsheets import read_table, write_table
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.simulation.comparison import compare
from shadowtable.simulation.plan import plan
from shadowtable.simulation.skirmish import numbered
from shadowtable.web.templating import render
from tests.support.dice import successes
from tests.support.table import Table

SAVED = Path(__file__).with_name("saved")
CLEAN = (SAVED / "weapons.csv").read_text("utf-8")
PRINTED = Settings.of({})
HEADER = 'kind = "shadowtable pack"\nformat = 1\nsystem = "x07"\n'


def weapons(content):
    return read_table(PRINTED, "weapons", content if isinstance(content, bytes) else content.encode()).rows


def test_a_wound_step_of_four_holds_on_all_five_paths():
    table = Table()
    table.act("settings", wound_step=4)
    table.act("mark", "sue", track="physical", marked=7)
    sheet = {item.label: item for section in table.view().sheet("sue") for item in section.items}
    assert sheet["Firearms"].note == "+1 harder"

    table.act("test", "sue", test="firearms", dice=[successes(2, of=9)])
    assert table.entry.cards[0].verdict == "1 hit"

    asked = Form(GM, {"rule": "x07.wound", "a_boxes": "7", "of": "harder"}, showing=False)
    assert compare(asked, "x07", table.world).series[0].odds == {1: 1}

    scenario = plan(Form(GM, {}, showing=False), table.state).scenario
    assert table.state.ruleset.glance(numbered(scenario, 1, 0).world, table["sue"]).penalty == "+1 harder"

    (card,) = printout.character_sheet(table.state.ruleset, table.world, table["sue"]).cards
    assert "+1 harder" in card.summary
    assert printout.Line("Firearms", "9", "") in [line for block in card.blocks for line in block.lines]


def test_an_edit_is_shown_before_it_is_saved_and_leaves_the_log_alone():
    table, edit = Table(), {"table": "armor", "key": "armor-jacket", "armor": 8}
    table.act("test", "sue", test="soak", dice=[successes(1, of=18)])
    assert table.form("edit-row", **edit).form.notes[0].startswith("Samurai Sue: Soak 18 → 16")
    table.act("edit-row", **edit)
    jacket = table.world.settings.armor["armor-jacket"]
    assert (jacket.armor, jacket.origin_of("armor"), jacket.origin_of("price")) == (8, "house", "stand-in")
    assert len(table.view().log[1][0].cards[0].dice) == 18
    table.undo()
    assert table.world.settings is PRINTED


def test_a_condition_of_ones_own_has_modifiers():
    table = Table()
    table.act(
        "edit-row", table="conditions", name="Tear gas", modifiers="Firearms +1 harder per level; dodge −2"
    )
    table.act("add-effect", "sue", condition="tear-gas", level=2)
    pools = [table.form("test", "sue", test=test).form.forecasts[0].summary for test in ("firearms", "dodge")]
    assert pools == ["9 dice, limit 2", "5 dice"]


def test_a_hidden_row_leaves_the_shop_but_not_its_owners():
    table = Table()
    table.act("edit-row", table="weapons", key="smg", hidden=True)
    assert "smg" not in [
        *table.form("add-npcs").form.values["weapons"].split(","),
        *table.world.settings.weapons,
    ]
    assert "smg" in table.form("attack", "sue", target="rae").form.fields[1].options
    table.act("reset-row", row="weapons/smg")
    assert table.world.house_rules == {}


def test_a_row_that_someone_has_cannot_be_taken_back():
    table = Table()
    table.act("edit-row", table="weapons", name="Zip gun")
    table.act("add-npcs", weapons="zip-gun")
    with pytest.raises(InputError, match="Ganger needs 'zip-gun'"):
        table.act("reset-row", row="weapons/zip-gun")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_table_can_be_listed_edited_and_sent_through_a_spreadsheet(system):
    state = demo_campaign(system)
    settings = state.world.settings
    for name, kind in settings.tables().items():
        assert render("panels/house-rules.html", settings=settings, table=kind, ours=False, cells=lambda *_: ())
        table = Table(state=state)
        table.act("edit-row", table=name, key=next(iter(getattr(settings, name))))
        assert table.world.house_rules == state.world.house_rules
        again = read_table(settings, name, write_table(settings, name).encode())
        assert (again.faults, again.left_out) == ([], []), name
        assert again.changes == {f"{name}/{key}": "" for key in getattr(settings, name)}


names = st.text(
    st.characters(exclude_categories=["C", "Z"]) | st.sampled_from(" =+'\",;"), min_size=1, max_size=12
)


@given(names.map(str.strip).filter(bool), st.integers(0, 30), st.integers(0, 10**6), st.integers(1, 9))
def test_packs_and_spreadsheets_lose_nothing(name, damage, price, step):
    row = with_row(PRINTED, "weapons", "smg", {"name": name, "damage": damage, "price": price})
    settings = changed(ruleset("x07"), ruleset("x07").world(), row | {"wound_step": step}).settings
    assert read_pack("x07", PRINTED, write_pack("x07", settings).encode()) == settings.house_rules
    assert (
        row.items() <= read_table(PRINTED, "weapons", write_table(settings, "weapons").encode()).changes.items()
    )


def test_exported_text_never_becomes_a_formula():
    settings = Settings.of(with_row(PRINTED, "weapons", "smg", {"name": "=1+1", "about": "@SUM(A1)"}))
    assert "smg,'=1+1," in write_table(settings, "weapons")
    assert ",'@SUM(A1)," in write_table(settings, "weapons")


def test_a_saved_pack_still_opens():
    table = Table()
    table.send(Prepared(adopting("Import", read_pack("x07", PRINTED, (SAVED / "pack.toml").read_bytes()))))
    settings = table.world.settings
    assert (
        settings.wound_step,
        settings.weapons["smg"].damage,
        settings.weapons["zip-gun"].price,
        "bow" in settings.weapons,
    ) == (4, 8, 40, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEADER + "[settings]\nwound_stp = 4", "Did you mean 'wound_step'"),
        (HEADER + "[settings]\nwound_step = 0", "wound_step must be from 1"),
        (HEADER + "[tables.wepons.smg]\ndamage = 8", "Did you mean 'weapons'"),
        (HEADER + "[tables.weapons.smg]\ndamge = 8", "weapons, smg: .*Did you mean 'damage'"),
        (HEADER + '[tables.weapons.smg]\ndamage = "lots"', "smg, damage"),
        (HEADER + '[tables.weapons.smg]\nskill = "firearm"', "smg, skill: .*Did you mean 'firearms'"),
        (HEADER + "[tables.weapons.new]\ndamage = 8", "new, name"),
        (HEADER.replace("= 1", "= 2"), "newer Shadowtable"),
        (HEADER.replace("x07", "d20"), "for the system d20"),
        (HEADER + "[[", "not a pack in TOML"),
    ],
)
def test_a_bad_pack_names_the_entry_and_the_field(text, cause):
    with pytest.raises(InputError, match=cause):
        Table().send(Prepared(adopting("Import", read_pack("x07", PRINTED, text.encode()))))


def test_a_weapon_list():
    assert [
        (row["name"], row["skill"], row["damage"], row["kind"], row["price"], row["reach"])
        for row in weapons(CLEAN)
    ] == [
        ("Alley Cat", "firearms", 6, "physical", 275, 0),
        ("Jäger 7, silenced", "firearms", 7, "physical", 1200, 0),
        ("Door Knocker", "heavy_weapons", 9, "stun", 4500, 0),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("7; s", "7, s"),
        CLEAN.replace(",", "\t").replace("7\t s", "7, s"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("name,skill,damage,short range", "NAME, Skill,Damage,Short_Range").replace(
            "Firearms", "FIREARMS"
        ),
        "My guns,,,,,\n\n" + CLEAN.replace("1\n", "1\n,,,,,\n"),
        CLEAN.replace("1200", '"1,200¥"').replace("4500", "4.5K").replace("6P,5", "6 p,5 m"),
        CLEAN.replace("4500", "4.5E+03").replace("Door Knocker", "Door\u00a0Knocker"),
        normalize("NFD", CLEAN),
    ],
)
def test_a_list_as_people_save_it(saved):
    assert weapons(saved) == weapons(CLEAN)


@pytest.mark.parametrize(
    ("saved", "cause", "usable"),
    [
        (CLEAN.replace("1200", "1.200"), r"Row 3 .*\(price\): '1.200' could be thousands or a fraction", 2),
        (CLEAN.replace("4500", "4,500"), "Row 4 .*: It has more cells than the header", 2),
        (CLEAN.replace("Heavy Weapons", "Heavy Wepons"), "Row 4 .*Did you mean 'heavy_weapons'", 2),
        (CLEAN.replace("Door Knocker", "alley cat"), "listed twice, first in row 2", 2),
        (CLEAN.replace("name", "gun"), 'column called "name"', 0),
        (CLEAN.replace("damage", "harm"), r"Row 2 \(Alley Cat\): No column holds its damage", 0),
    ],
)
def test_a_row_that_cannot_be_read_says_why(saved, cause, usable):
    reading = read_table(PRINTED, "weapons", saved.encode())
    assert re.search(cause, str(reading.faults[0]))
    assert len(reading.rows) == len(reading.changes) == usable


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(CLEAN.encode("cp1252"), "not UTF-8"), (b"PK\x03\x04 cut short", "not a readable"), (b"\n", "empty")],
)
def test_a_list_that_cannot_be_read_says_why(saved, cause):
    with pytest.raises(InputError, match=cause):
        weapons(saved)


def test_numbers():
    assert [float(read_number(text)) for text in ("1 200", "1.200,50", "0,5", "¥2k", "0.125")] == [
        1200,
        1200.5,
        0.5,
        2000,
        0.125,
    ]
