"""A house rule is refused by name, or the game goes on under it."""

import json
from dataclasses import replace
from random import Random

import pytest

from shadowtable import InputError
from shadowtable.campaign.commands import Prepared
from shadowtable.campaign.founding import beginning_with, demo_campaign
from shadowtable.campaign.house_rules import adopting, own_items_out_of_bounds, with_row
from shadowtable.engine.content import reference
from shadowtable.engine.content.bounds import Between
from shadowtable.engine.content.columns import columns
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import DAY
from shadowtable.engine.model.seats import GM
from shadowtable.files.characters import read_character, write_character
from shadowtable.files.spreadsheets import read_table
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.web.templating import render
from tests.support.random_house_rules import HouseRuled, everything_editable
from tests.support.table import Table

GAMES = 4


def stored(system, changes, **world):
    """A campaign that holds these rows, whatever would be said about them today."""
    house_rules = {name: json.dumps(value) if "/" in name else value for name, value in changes.items()}
    return beginning_with(system, replace(demo_campaign(system).world, house_rules=house_rules, **world))


def house_rules_page(settings, table=None, **more):
    shown = settings.tables().get(table)
    return render(
        "panels/house-rules.html", settings=settings, table=shown, ours=False, cells=reference.cells, **more
    ).unescape()


@pytest.mark.parametrize("system", SYSTEMS)
def test_any_edit_is_refused_by_name_or_play_goes_on(system):
    edits = everything_editable(ruleset(system).settings.of({}))
    tables = [HouseRuled(system, seed) for seed in range(GAMES)]
    for seed, table in enumerate(tables):
        for edit, *where in Random(seed).sample(edits, 30):
            getattr(table, edit)(*where)
        table.play(steps=12)
    saved, refused, played, attacked = (
        sum(getattr(table, count) for table in tables) for count in ("saved", "refused", "played", "attacked")
    )
    assert saved > 60 and refused > 2 and played > 50 and attacked > 4


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_number_is_refused_just_past_either_end(system):
    settings = ruleset(system).settings.of({})
    for table in settings.tables():
        key = next(iter(getattr(settings, table)))
        for name, column in columns(settings, table).items():
            if isinstance(bound := column.bound, Between) and name not in settings.tables()[table].fixed:
                for value in (bound.least - 1, bound.most + 1):
                    (fault,) = settings.of(with_row(settings, table, key, {name: value})).faults.values()
                    assert fault == f"{key}, {name}: It must be {bound}, not {value:,}."


@pytest.mark.parametrize(
    ("system", "row", "typed", "cause"),
    [
        ("minced", "weapons/smg", {"modes": "zzz"}, "Modes: .*single, double-tap, burst, full-auto"),
        ("sr2", "weapons/katana", {"power": "1,000,000,000"}, "Power: .* from 0 to 50"),
        ("sr2", "weapons/katana", {"reach": 10**9}, "Reach: .* from 0 to 10"),
        ("sr2", "weapons/heavy-pistol", {"modes": "SA/XX"}, "Modes: .*ss, sa, bf, fa"),
        ("sr2", "weapons/heavy-pistol", {"ranges": ""}, "needs four ranges"),
        ("sr2", "weapons/heavy-pistol", {"ranges": "5/15"}, "ranges: It takes 4 values or none, not 2"),
        ("sr2", "weapons/heavy-pistol", {"ranges": "50/30/15/5"}, "from the shortest to the longest"),
        ("sr2", "situations/short", {"hidden": True}, "short, hidden: The rules count on it"),
        ("sr2", "situations/short", {"category": "cover"}, "short, category: The rules count on it"),
        ("d20", "species/dwarf", {"chosen_skills": 10**9}, "Chosen skills: .* from 0 to 10"),
        ("d20", "weapons/sword", {"damage": "50d100"}, "damage: .*600 faces"),
        ("minced", "metatypes/elf", {"maxima": "body 6"}, "maxima: It lacks quickness"),
        ("x07", "armor/helmet", {"modifiers": "armor +30; armor +30"}, "modifiers: .*at most 50"),
    ],
)
def test_a_refusal_names_the_column_and_what_it_takes(system, row, typed, cause):
    table, key = row.split("/")
    with pytest.raises(InputError, match=cause):
        Table(system).act("edit-row", table=table, key=key, **typed)


def test_sr2_modes_and_ranges_are_typed_as_in_the_book():
    table, row = Table("sr2"), {"table": "weapons", "key": "heavy-pistol"}
    table.act("edit-row", **row, modes="sa / BF", ranges="5, 20, 40, 1,000")
    gun, shown = table.world.settings.weapons["heavy-pistol"], table.form("edit-row", **row).form.values
    assert (gun.modes, gun.ranges) == (("sa", "bf"), (5, 20, 40, 1000))
    assert (shown["modes"], shown["ranges"]) == ("SA/BF", "5/20/40/1000")


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_cell_is_json_and_each_reads_back(system):
    settings = ruleset(system).settings.of({})
    for table in settings.tables():
        typed = [column for column in columns(settings, table).values() if not column.is_build]
        for values in map(row_values, getattr(settings, table).values()):
            for column in typed:
                written = column.write(values[column.name])
                assert not written.startswith(("[", "{"))
                assert column.read(written) == values[column.name]


def test_a_sheet_that_holds_json_still_reads():
    settings = ruleset("sr2").settings.of({})
    (gun,) = read_table(
        settings, "weapons", b'name,power,level,modes,ranges\nZip,4,l,"[""sa""]","[1, 2, 3, 4]"'
    ).rows
    assert (gun["modes"], gun["ranges"]) == (["sa"], [1, 2, 3, 4])
    (thug,) = read_table(settings, "opponents", b'name,build\nThug,"{""metatype"": ""ork""}"').rows
    assert thug["build"]["metatype"] == "ork"


def test_a_stock_opponent_takes_its_build_from_a_character():
    table = Table("sr2")
    table.act("edit-row", table="opponents", name="Rival", build="fenris")
    assert table.world.settings.opponents["rival"].build == table["fenris"].build


def test_a_row_that_another_names_can_be_hidden_but_not_taken_back():
    table = Table("minced")
    table.act("edit-row", table="modes", name="Volley", rounds=5)
    table.act("edit-row", table="weapons", key="smg", modes="single, volley")
    with pytest.raises(InputError, match="That would break weapons, smg, modes"):
        table.act("reset-row", row="modes/volley")
    table.act("edit-row", table="modes", key="volley", hidden=True)
    assert not table.world.settings.faults


def test_a_table_cannot_be_hidden_whole_even_after_its_form_was_shown():
    table, last = Table(), {"table": "variants", "key": "mil", "hidden": True}
    table.act("edit-row", table="variants", key="sec", hidden=True)
    assert "cannot be hidden whole" in table.form("edit-row", **last).problem
    with pytest.raises(InputError, match="cannot be hidden whole"):
        table.act("edit-row", **last)


def test_a_status_that_somebody_has_cannot_be_taken_back():
    table = Table("sr6")
    table.act("edit-row", table="statuses", name="Itchy")
    table.act("add-effect", "rivet", condition="itchy")
    with pytest.raises(InputError, match="Rivet needs 'itchy'"):
        table.act("reset-row", row="statuses/itchy")


def test_time_still_passes_for_a_hopeless_addict():
    table = HouseRuled("x07", 1)
    table.act("edit-row", table="drugs", key="jazz", addiction=20)
    table.act("set-addiction", "sue", drug="jazz", boxes=40)
    until = table.world.clock + DAY
    table.act("pass-time", amount=1)
    table.answer_everything()
    assert (table.world.clock, table["sue"].health.addictions) == (until, {"jazz": 50})


def test_a_hidden_talent_stays_with_its_class():
    table = Table("d20")
    before = [table.view().sheet(key) for key in table.world.characters]
    for key in list(table.world.settings.talents)[:-1]:
        table.act("edit-row", table="talents", key=key, hidden=True)
    assert [table.view().sheet(key) for key in table.world.characters] == before


def test_an_item_of_ones_own_has_its_tables_bounds():
    table = Table("d20")
    table.act("reopen-build", "tracer")
    with pytest.raises(InputError, match=r"damage: .*600 faces"):
        table.act("invent", "tracer", table="weapons", name="Doom", damage="50d100")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        ({"attributes": {"body": 10**9}}, "Fenris, build, attributes, body: .* from 0 to 50"),
        (
            {"picks": [{"table": "weapons", "key": "x", "own": {"name": "X", "power": 10**9, "level": "m"}}]},
            "x, power: .* 0 to 50",
        ),
        ({"picks": [{"table": "gear", "key": "medkit", "count": -1}]}, "count: .* from 1 to"),
    ],
)
def test_a_character_file_has_the_same_bounds(spoil, cause):
    state = demo_campaign("sr2")
    file = json.loads(write_character(state, GM, "fenris"))
    file["character"]["build"] |= spoil
    with pytest.raises(InputError, match=cause):
        read_character("sr2", state.world, json.dumps(file).encode())


@pytest.mark.parametrize("changes", [{"nonsense": 1}, {"nonsense/smg": "{}"}, {"weapons/smg": "[1]"}])
def test_a_confirmed_import_is_checked_again(changes):
    with pytest.raises(InputError, match="neither a setting nor a change to a row"):
        Table().send(Prepared(adopting("Import", changes)))


@pytest.mark.parametrize(
    ("system", "changes"),
    [
        ("sr2", {"weapons/katana": {"reach": 10**9}, "weapons/assault-rifle": {"power": 10**9, "ranges": []}}),
        ("sr2", {"situations/short": {"hidden": True}, "fatigue_power": 10**9}),
        ("minced", {"weapons/smg": {"modes": ["zzz"]}, "weapons/zip": {"name": "Zip", "damage": -(10**9)}}),
        ("d20", {"species/dwarf": {"chosen_skills": 10**9}}),
    ],
)
def test_a_stored_value_out_of_range_is_kept_and_flagged_and_play_goes_on(system, changes):
    table = HouseRuled(system, 1, stored(system, changes))
    table.edited = [tuple(name.split("/")) for name in changes if "/" in name]
    table.play(steps=8)
    assert table.world.house_rules == stored(system, changes).world.house_rules
    assert house_rules_page(table.world.settings).count("Not in force:") == len(changes)


def test_only_the_faulty_column_gives_way_until_it_is_mended():
    zip_gun = {"name": "Zip", "power": 10**9, "level": "s", "modes": ["ss"], "ranges": [1, 2, 3, 4]}
    changes = {"weapons/katana": {"reach": 10**9, "price": 7}, "weapons/zip": zip_gun, "fatigue_power": 10**9}
    table, printed = Table(state=stored("sr2", changes)), ruleset("sr2").settings.of({})
    katana, gun = table.world.settings.weapons["katana"], table.world.settings.weapons["zip"]
    assert (katana.reach, katana.price) == (printed.weapons["katana"].reach, 7)
    assert (gun.name, gun.level, gun.ranges, gun.price) == ("Zip", "s", (1, 2, 3, 4), 0)
    assert gun.power == printed.weapons["light-pistol"].power

    table.act("edit-row", table="armor", key="armor-vest", price=1)
    table.act("edit-row", table="weapons", key="katana", reach=2)
    table.act("settings", only="fatigue_power")
    assert list(table.world.settings.faults) == ["weapons/zip"]


def test_a_stored_item_of_ones_own_gives_way_too():
    doom = Pick("weapons", "doom", own={"name": "Doom", "power": 10**9, "level": "d"})
    fenris = replace(
        demo_campaign("sr2").world.characters["fenris"],
        build=replace(demo_campaign("sr2").world.characters["fenris"].build, picks=(doom,)),
    )
    world = stored("sr2", {}, characters={"fenris": fenris}).world
    assert world.settings.row(doom).power <= 50
    page = house_rules_page(world.settings, own_faults=own_items_out_of_bounds(world))
    assert "Not in force: Fenris's doom, power" in page


def test_a_long_table_is_listed_in_part_and_searched():
    settings = ruleset("x07").settings.of({})
    sheet = "name,damage\n" + "".join(f"Gun {number},5\n" for number in range(300))
    settings = settings.of(read_table(settings, "weapons", sheet.encode()).changes)
    assert f"And {len(settings.weapons) - 200} more" in house_rules_page(settings, "weapons")
    found = house_rules_page(settings, "weapons", query="gun 99")
    assert "Gun 99" in found
    assert "Gun 98" not in found
