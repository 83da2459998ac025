"""The catalogue, and what buying from it does."""

import pytest

from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.state import World
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, gm_plays
from tests.support.table import Table

RULES = World().settings
TABLES = (
    "weapons",
    "armor",
    "accessories",
    "ammunition",
    "ammo_types",
    "explosives",
    "gear",
    "ware",
    "grades",
    "qualities",
    "vehicles",
    "papers",
)


def rich(*picks, house_rules=None, **ratings):
    table = Sr6Table(house_rules, ann=built(*picks, **ratings))
    table.act("pay", nuyen=5_000_000)
    return table


def buy(table, shelf, key, **values):
    table.act("buy", "Ann", by="Ann", table=shelf, key=key, **values)


def tiles(table, *labels):
    items = table.items("Ann")
    return [items[label].value if label in items else None for label in labels]


@pytest.mark.parametrize("name", TABLES)
def test_every_row_is_within_its_bounds_and_explained(name):
    rows = getattr(RULES, name)
    for row in rows.values():
        RULES.tables()[name].checked(RULES, row_values(row))
    assert [row.key for row in rows.values() if not row.about] == []


def test_ware_leaves_a_hole_that_new_ware_fills_first():
    table = rich(magic=6, body=6, willpower=6)
    buy(table, "ware", "wired-reflexes", level=2, grade="used")
    assert (tiles(table, "Essence", "Magic"), table.boxes("Ann")) == (["3.8", "3"], (7, 7))
    assert (table["Ann"].nuyen, table.statuses("Ann")) == (5_001_000 - 75_000, [])
    table.act("sell", "Ann", by="Ann")
    assert tiles(table, "Essence", "Magic") == ["3.8", "3"]
    buy(table, "ware", "control-rig", level=3, grade="alpha")
    assert (tiles(table, "Essence", "Magic"), table["Ann"].monitor.overflow) == (["3.6", "3"], 0)


def test_without_holes_new_ware_always_costs_essence():
    table = rich(Pick("ware", "wired-reflexes", 2), house_rules={"essence_holes": False})
    table.act("sell", "Ann", by="Ann")
    buy(table, "ware", "datajack")
    assert tiles(table, "Essence") == ["3.9"]


@pytest.mark.parametrize(
    ("owned", "wanted", "values", "refusal"),
    [
        (Pick("ware", "wired-reflexes", 3), "control-rig", {"level": 3}, "leave no Essence"),
        (Pick("ware", "wired-reflexes"), "synaptic-booster", {}, "do not go together"),
        (Pick("ware", "bone-lacing-plastic"), "bone-density-augmentation", {}, "do not go together"),
        (Pick("ware", "cybereye", 1), "smartlink-cybereye", {}, "has Capacity 1, and would hold 3"),
        (Pick("ware", "datajack"), "smartlink-cybereye", {}, "must be fitted"),
    ],
)
def test_ware_that_does_not_fit_is_refused(owned, wanted, values, refusal):
    with pytest.raises(IllegalError, match=refusal):
        buy(rich(owned), "ware", wanted, **values)


def test_a_part_in_an_implant_shares_its_grade_and_costs_no_essence():
    table = rich(Pick("ware", "cyberarm-fullarm-obvious", grade="alpha"))
    buy(table, "ware", "spurs", host="cyberarm-fullarm-obvious")
    assert (tiles(table, "Essence"), table["Ann"].nuyen) == (["5.2"], 5_001_000 - 3600)
    assert table.items("Ann")["Spurs"].note == "3P, AR 11/–/–/–/–"


def test_armor_stacks_and_only_bones_add_to_the_soak():
    table = rich(
        *("armor armor-jacket", "armor armor-vest", "armor helmet", "armor riot-shield"),
        *(Pick("ware", "orthoskin", 2), Pick("ware", "bone-lacing-titanium")),
    )
    assert tiles(table, "Defense Rating", "Soak") == [str(4 + 4 + 1 + 2 + 2 + 2), "6"]
    assert table.items("Ann")["Unarmed"].note.startswith("4P, AR 11")
    table.act("damage", "Ann", boxes=2, kind="stun", dice=[successes(0, 4)])


def test_a_second_of_a_weapon_has_its_own_accessories_and_mounts():
    table = rich("weapons ak-97", "ware smartlink-bodyware")
    buy(table, "weapons", "ak-97")
    buy(table, "accessories", "smartgun-system", host="ak-97~ak-97-2")
    buy(table, "accessories", "laser-sight", host="ak-97~ak-97-2")
    items = table.items("Ann")
    assert (items["AK-97"].note[:18], items["AK-97 2"].note[:18]) == (
        "5P, AR 4/11/9/7/1,",
        "5P, AR 6/13/11/9/3",
    )
    with pytest.raises(IllegalError, match="no free mount"):
        buy(table, "accessories", "imaging-scope", host="ak-97~ak-97-2")
    button = items["Laser sight"].button
    field = next(
        each.name
        for each in table.form(button.action, "Ann", **button.values).form.fields
        if "host" in each.name
    )
    table.act(button.action, "Ann", by="Ann", **button.values, **{field: "ak-97"})
    assert table.items("Ann")["AK-97"].note.startswith("5P, AR 5/12/10/8/2")


def test_a_lining_keeps_off_its_status_once_for_each_level():
    table = gm_plays(
        rich("armor armor-jacket", Pick("accessories", "fire-resistance", 1, host="armor-jacket")), "Ann"
    )
    burnt = []
    for _ in range(2):
        table.act("damage", "Ann", boxes=1, element="fire", soak=False)
        burnt.append(table.statuses("Ann"))
    assert burnt == [[], ["Burning 1"]]


def test_qualities_change_monitors_penalties_and_edge():
    picks = (
        Pick("qualities", "glass-jaw", 2),
        "qualities low-pain-tolerance",
        "qualities analytical-mind",
        "qualities uncouth",
    )
    table = rich(*picks, "qualities catlike")
    table.act("mark", "Ann", track="physical", marked=3)
    assert (table.view().figure("ann").glance.tracks[1].size, table.pool("Ann", "con")) == (8, 6)
    assert "edge" not in table.form("test", "Ann", test="con").form.values
    gained = []
    for values in ({"test": "athletics"}, {"test": "athletics", "fitting": "catlike"}, {"test": "electronics"}):
        table.act("test", "Ann", dice=[successes(0, 6)], **values)
        gained.append(table.edge("Ann"))
    assert gained == [4, 5, 6]


def test_edge_that_comes_with_a_test_is_spent_first():
    table = rich("qualities photographic-memory", edge=3)
    table.act("test", "Ann", test="memory", edge="push", dice=[successes(0, 11)])
    assert table.edge("Ann") == 0


def test_a_change_from_a_drug_to_a_toxin_does_not_poison_whoever_was_to_be_helped():
    table = rich("gear jazz", "gear narcoject")
    drug = table.form("use", "Ann", what="jazz:1").form
    toxin = table.form("use", "Ann", **drug.pins, what="narcoject:1").form
    assert drug.values["on"] == table["Ann"].id != toxin.values["on"]


def test_a_drug_lifts_for_a_while_and_then_hurts():
    table = rich("gear jazz")
    table.act("use", "Ann", by="Ann")
    assert (tiles(table, "Initiative"), table["Ann"].build.picks) == (["9+3d6"], ())
    table.act("pass-time", amount=30, unit="minutes", activity="busy")
    assert (tiles(table, "Initiative"), table.boxes("Ann")) == (["8+1d6"], (0, 2))


def test_picking_a_priority_that_is_taken_swaps_the_two():
    table = Table("sr6")
    table.act("new-character", name="Moth")
    shown = table.form("build", "Moth", step="priorities", priority_resources="a").form.values
    table.act("build", "Moth", by="Moth", step="priorities", priority_resources="a")
    assert "".join(table["Moth"].build.priorities.values()) == "dcbea"
    assert shown["priority_attributes"] == "c"


def test_a_tool_that_is_ticked_adds_its_dice_to_any_form():
    table = rich("gear biomonitor", "gear first-aid-kit", "ware enhanced-articulation")
    table.act("mark", "Cal", track="stun", marked=5)
    table.act("first-aid", "Ann", fitting="biomonitor", dice=[successes(1, 9)])
    assert (table.boxes("Cal"), table.pool("Ann", "stealth", fitting="enhanced-articulation")) == ((0, 3), 9)


def test_social_stress_bars_the_edge_of_a_first_impression():
    table = rich("qualities first-impression", "qualities social-stress")
    for ticked, edge in ((["first-impression", "social-stress"], 4), (["first-impression"], 6)):
        table.act("test", "Ann", test="con", fitting=ticked, dice=[successes(1, 8)])
        assert table.edge("Ann") == edge


def test_a_targeting_autosoft_is_for_one_weapon():
    dog = Pick("vehicles", "gm-nissan-dobermann", name="Dog")
    table = rich(dog, *(Pick("weapons", key, host=dog.handle) for key in ("fn-har", "ak-97")))
    buy(table, "programs", "targeting", level=5, option="ak-97")
    table.act("launch", "Ann")
    assert "Targeting 5 (AK-97)" in table.items("Ann")
    assert [table.items("Dog")[name].value for name in ("AK-97", "FN HAR")] == ["8 dice", "2 dice"]


def test_the_matrix_step_changes_a_cyberjack_and_finishing_starts_the_programs_that_fit():
    programs = ("programs exploit", "programs armor", "programs toolbox")
    table = rich(
        Pick("ware", "cyberjack", grade="alpha"), "devices erika-mcd6", *programs, talent=Talent.MUNDANE
    )
    table.act("new-character", start="Ann", name="Moth")
    table.act("build", "Moth", step="matrix", cyberjack=3)
    assert table["Moth"].build.picked("ware")[0] == Pick("ware", "cyberjack", 3, grade="alpha")
    table.act("build", "Moth", step="matrix", cyberjack="none")
    table.act("finish-build", "Moth")
    assert (table["Moth"].build.has("ware", "cyberjack"), table["Moth"].persona.running) == (
        None,
        ("toolbox", "exploit"),
    )
