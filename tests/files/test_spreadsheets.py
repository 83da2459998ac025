"""Tables as GMs keep them, in the books' own notation."""

import csv
import io
from pathlib import Path

import pytest

from shadowtable import InputError
from shadowtable.campaign.commands import Act, Prepared
from shadowtable.campaign.house_rules import adopting
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.content.columns import columns
from shadowtable.engine.model.seats import GM
from shadowtable.files.headings import Fields
from shadowtable.files.imports import from_spreadsheet
from shadowtable.files.spreadsheet_rows import RowReader
from shadowtable.files.spreadsheets import MAX_ROWS, read_table, write_table
from shadowtable.rulesets import SYSTEMS, ruleset
from tests.support.table import Table

TABLES = Path(__file__).with_name("tables")


def read(system, text, table="weapons", **choices):
    return read_table(ruleset(system).settings.of({}), table, text.encode(), **choices)


def sample(name, **choices):
    system, table = name.split("-")[:2]
    return read(system, (TABLES / f"{name}.csv").read_text("utf-8"), table, **choices)


def values(reading, names):
    return [tuple(row[name] for name in names.split()) for row in reading.rows]


def adopt(table, reading, replacing=False):
    proposal = from_spreadsheet(table.state.ruleset, table.world, reading, replacing=replacing)
    table.send(Prepared(adopting("Import", proposal.changes)))
    return proposal


def bought(name, key):
    """A table that has imported the sample, and the runner who has bought one of its rows."""
    reading = sample(name)
    table = Table(name.partition("-")[0], then_random=True)
    adopt(table, reading)
    buyer = next(each.id for each in table.world.characters.values() if each.playable)
    table.act("buy", buyer, table=reading.table, key=key, haggled=True, price=0)
    return table, buyer


def test_sr6_weapons():
    reading = sample("sr6-weapons")
    assert values(reading, "name skill damage kind element modes attack_ratings ammo availability price") == [
        ("Dockside Special", "firearms", 3, "physical", "none", ["sa", "bf"], [10, 10, 8], 15, 2, 750),
        ("Gutter Spark", "firearms", 4, "stun", "electricity", ["ss"], [8, 6], 2, 1, 180),
        ("Cleaver", "close_combat", 3, "physical", "none", [], [9], 0, 2, 120),
    ]
    assert values(reading, "legality") == [("licensed",), ("",), ("",)]
    assert reading.left_out == [
        "Row 2 (Pistols) is skipped: it is a subheading or a note.",
        "Row 5 (Blades) is skipped: it is a subheading or a note.",
        "Row 7 (Total) is skipped: it is a total.",
    ]


def test_sr2_weapons_and_ware():
    reading = sample("sr2-weapons")
    smg = [10, 40, 80, 150]
    assert values(reading, "name power level stun adds_strength modes rounds price ranges skill")[1:] == [
        ("Rain Maker", 7, "m", False, False, ["sa", "bf", "fa"], 30, 1200, smg, "firearms"),
        ("Pry Bar", 1, "m", True, True, [], 0, 10, [], "armed_combat"),
    ]
    defaulted = {each.label for each in reading.shown(reading.listings[1]) if each.defaulted}
    assert defaulted >= {"Ranges", "Skill", "Reach"}
    assert not defaulted & {"Power", "Modes", "Rounds", "Price"}
    assert values(sample("sr2-ware"), "essence prices") == [(["0.10"], [800]), (["0.90"], [42000])]


def test_d20_weapons():
    reading = sample("d20-weapons")
    assert values(reading, "damage harm finesse thrown normal_range long_range versatile two_handed") == [
        ("1d6", "bludgeoning", False, False, 0, 0, "", False),
        ("1d4", "slashing", True, True, 20, 60, "", False),
        ("1d8", "slashing", False, False, 0, 0, "1d10", False),
        ("2d4", "piercing", False, False, 30, 90, "", True),
    ]
    assert reading.left_out == ["Left out: 'light' in column E (Properties) of rows 2 and 3. No rule uses it."]


def test_a_loose_x07_list():
    reading = sample("x07-weapons-loose")
    assert values(reading, "name short_range price") == [("Ratchet", 10, 600), ("Sword", 0, 400)]
    assert str(*reading.faults).startswith("Row 4 (Refund), column F (Cost): It must be a whole number from 0")
    assert [(doubt.column, names) for doubt, names in reading.doubts] == [("adds_strength", "Sword")]
    as_written, added = (
        adopt(Table(), each).in_hand("weapons", "sword")
        for each in (reading, sample("x07-weapons-loose", on=["adds_strength"]))
    )
    assert "(9P" in as_written
    assert "(16P" in added


@pytest.mark.parametrize(
    ("name", "key", "weapon"),
    [
        ("sr6-weapons", "dockside-special", "Dockside Special"),
        ("sr2-weapons", "rain-maker", "Rain Maker"),
        ("d20-weapons", "nail-gun", "Nail gun"),
        ("x07-weapons-loose", "ratchet", "Ratchet"),
        ("x07-weapons", "gutter-special", "Gutter Special"),
    ],
)
def test_an_imported_weapon_is_bought_and_fired(name, key, weapon):
    table, buyer = bought(name, key)
    table.act("add-npcs", name="Mark", hidden=False)
    (choice,) = (
        each for each in table.form("attack", buyer, target="Mark").form.fields if each.name == "weapon"
    )
    held = next(option for option, label in choice.options.items() if weapon in label)
    table.act("attack", buyer, target="Mark", weapon=held)
    table.answer_everything()
    fired = next(entry for entry, _ in table.view().log if weapon in entry.title)
    assert "Mark" in fired.title
    assert fired.cards[0].dice


def test_imported_ware_is_implanted():
    def essence(table, who):
        return next(
            float(it.value) for part in table.view().sheet(who) for it in part.items if it.label == "Essence"
        )

    table, buyer = bought("sr2-ware", "knee-springs-2")
    assert essence(Table("sr2"), buyer) - essence(table, buyer) == pytest.approx(0.9)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("sr2-weapons", {"9M", "SA/BF/FA", "30(c)", "(STR+1)M Stun", "10/40/80/150"}),
        ("sr6-weapons", {"3P", "4S(e)", "SA/BF", "10/10/8/-/-", "15(c)", "2(L)"}),
        ("d20-weapons", {"1d4 slashing", "Finesse, thrown (range 20/60)", "Versatile (1d10)"}),
    ],
)
def test_an_export_is_in_the_same_notation_and_makes_the_same_rows_elsewhere(name, cells):
    reading, system = sample(name), name.partition("-")[0]
    exported = write_table(ruleset(system).settings.of(reading.changes), "weapons")
    own = [line for line in csv.reader(io.StringIO(exported)) if line[0] in reading.keys]
    assert cells <= {cell for line in own for cell in line}
    again = {row["key"]: row for row in read(system, exported).rows}
    assert [again[row["key"]] for row in reading.rows] == reading.rows


def test_minced_weapons():
    reading = read("minced", "Name,DV,Mode,Range\nZapper,5S(e),SA/BF,5/10/15/20\nShiv,(STR/2+1)P,-,-")
    assert values(reading, "damage kind element melee adds_strength modes") == [
        (5, "stun", "electric", False, False, ["single", "double-tap", "burst"]),
        (1, "physical", "none", True, True, []),
    ]


def test_every_bad_cell_is_named_at_once_and_the_good_rows_go_in():
    text = (
        "Name,Damage,Mode,Ranges,Cost\nA,9X,SA/XX,5/10,-1\nB,9M,SA,5/9/20/30,10\n,9M,SA,,1\nC,,,,5\nD,9M,SA,,1"
    )
    reading = read("sr2", text)
    assert [(each.line, each.heading and each.heading.text) for each in reading.faults] == [
        *((2, heading) for heading in ("Damage", "Mode", "Ranges", "Cost")),
        *((4, "Name"), (5, "Damage"), (6, None)),
    ]
    table = Table("sr2")
    adopt(table, reading)
    assert list(table.world.settings.changes("weapons")) == ["b"]


def test_a_code_and_a_column_must_agree():
    reading = read("x07", "Name,Damage,Kind,Adds strength\nA,7S,physical,\nB,2P,physical,yes\nC,(STR+1)P,,no")
    assert [str(each).partition(": ")[2] for each in reading.faults] == [
        "'7S' does not agree with column C (Kind).",
        "'(STR+1)P' does not agree with column D (Adds strength).",
    ]
    assert values(reading, "name adds_strength") == [("B", True)]


def test_the_gm_matches_other_columns():
    text = "Waffe,Schaden,Preis,Cost\nZip,6P,40,7"
    assert read("x07", text).rows == []
    reading = read("x07", text, matches={"waffe": "name", 1: "damage", "Preis": "price"})
    assert values(reading, "name damage price") == [("Zip", 6, 40)]
    assert reading.left_out == ["Left out: column D (Cost), which is matched to no field."]
    for matches, cause in (
        ({"Wafe": "name"}, "Did you mean 'Waffe'"),
        ({"Preis": "prize"}, "Did you mean 'price'"),
    ):
        with pytest.raises(InputError, match=cause):
            read("x07", text, matches=matches)


def test_cost_is_the_price_of_sr6_ware_unless_that_has_a_column():
    for header in ("Name,Essence,Cost", "name,cost,price"):
        assert values(read("sr6", f"{header}\nKnee,0.5,900", "ware"), "cost price") == [("0.5", 900)]


def test_a_subheading_is_the_type_of_the_rows_below_it():
    (row,) = read("sr2", "No,Name,Damage,Mode\n1,Shotguns,,\n2,Boomstick,9S,SS").listings
    assert (row.like, row.values["concentration"]) == ("Shotgun", "Shotguns")


def test_a_price_that_is_not_given_is_a_default():
    reading = read("x07", "Name,Damage,Cost\nZip,4P,n/a")
    assert "price" in reading.defaulted(reading.listings[0])


def test_names_that_differ_stay_apart():
    reading = read("x07", "Name,Damage\nZip,4P\nZip+,5P\nSword!,6P")
    assert len(reading.changes) == 3
    assert [row.replaces for row in reading.listings] == [""] * 3


def test_replacing_a_table_leaves_what_people_have():
    table = Table()
    adopt(table, read("x07", "Name,Damage\nHeld,4P\nSpare,4P"))
    table.act("buy", "sue", table="weapons", key="held")
    before = table.world.house_rules
    adopt(
        table, read_table(table.world.settings, "weapons", b"Name,Damage\nNew,4P\nSword,lots"), replacing=True
    )
    weapons = table.world.settings.weapons
    assert {key for key, row in weapons.items() if not row.natural} == {"new", "sword"}
    assert ("held" in weapons.everything, "spare" in weapons.everything) == (True, False)
    assert "smg" in table.form("attack", "sue", target="rae").form.fields[1].options
    table.undo()
    assert table.world.house_rules == before


def test_the_builder_searches_a_long_shelf():
    table = Table()
    adopt(table, read("x07", "Name,Damage\n" + "".join(f"Gun {number},5P\n" for number in range(600))))
    table.act("new-character", name="New")
    whole, found = (
        workbench(table.state, GM, Act(action="build", actor=table.id("New"), values=values)).stocks[0]
        for values in ({"step": "gear"}, {"step": "gear", "search": "gun 599"})
    )
    assert len(whole.offered) == 100 < whole.unseen
    assert [each.label for each in found.offered] == ["Gun 599"]


def test_a_list_that_is_too_long_is_refused():
    with pytest.raises(InputError, match="1 to 5,000 rows"):
        read("x07", "Name,Damage\n" + "".join(f"Gun {number},\n" for number in range(MAX_ROWS + 1)))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_notation_speaks_only_of_what_its_table_has(system):
    settings = ruleset(system).settings.of({})
    for table in settings.tables():
        notation = settings.notation(table)
        assert notation.headings.keys() <= Fields(settings, table).labels.keys()
        assert {name for code in notation.codes for name in code.holds} <= columns(settings, table).keys()
        reader = RowReader(settings, table, [], ())
        assert [
            word for word in (notation.kinds.also if notation.kinds else ()) if not reader.model(word)
        ] == []
