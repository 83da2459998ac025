"""The catalogues: long enough for a campaign, with no filler."""

import pytest
from lucide.jinja import lucide

from shadowtable.rulesets.x07.settings import Settings
from tests.support.magic import options
from tests.support.shelves import shelf_faults
from tests.support.table import Table

RULES = Settings.of({})
SIZES = ["", *RULES.detectability]
COSTS = ["price", "availability"]


def for_sale(table):
    return {key: row for key, row in getattr(RULES, table).items() if row.price}


def test_the_shelves_are_full():
    least = {"weapons": 40, "armor": 10, "ware": 30, "gear": 40}
    assert {table: len(for_sale(table)) >= count for table, count in least.items()} == dict.fromkeys(
        least, True
    )
    assert min(len(RULES.spells), len(RULES.opponents)) >= 40


def test_every_pick_has_twice_the_options():
    richest = RULES.campaign_levels["ex-elite"]
    points = [row.points for row in RULES.qualities.values()]
    assert len(RULES.spells) >= 2 * richest.spells
    assert len(RULES.contacts) >= 2 * RULES.free_contacts
    assert len(RULES.subjects) >= 2 * RULES.free_knowledge
    assert min(points.count(1), points.count(-1)) >= 2 * RULES.quality_points
    assert sum(row.cost for row in RULES.powers.values()) >= 2 * RULES.essence


@pytest.mark.parametrize(
    ("table", "figures"),
    [
        (
            for_sale("weapons"),
            {
                "high": [
                    *("damage", "short_range", "reach", "accuracy", "ignores_armor", "burst", "quiet"),
                    lambda row: row.magazine or 1000,
                ],
                "low": [*COSTS, "min_strength", lambda row: SIZES.index(row.size)],
                "ignore": ["size", "magazine"],
            },
        ),
        (
            RULES.armor,
            {
                "high": ["armor", "modifiers", lambda row: SIZES.index(row.hides)],
                "low": COSTS,
                "ignore": ["hides"],
            },
        ),
        (RULES.ware, {"high": ["modifiers", "levels"], "low": [*COSTS, "essence", "obvious"]}),
        (RULES.gear, {"high": ["modifiers", "levels", "tighter", "minutes"], "low": COSTS}),
        (RULES.spells, {"high": ["power", "metres", "ignores_armor"], "low": ["drain", "touch"]}),
        (RULES.powers, {"high": ["modifiers", "damage"], "low": ["cost"]}),
        (RULES.qualities, {}),
        (RULES.opponents, {}),
        (RULES.totems, {}),
        (RULES.traits, {}),
    ],
    ids=["weapons", "armor", "ware", "gear", "spells", "powers", "qualities", "opponents", "totems", "traits"],
)
def test_no_row_is_filler(table, figures):
    # The rules or other rows know these by name, so their columns do not say what they do.
    by_name = {
        "comlink",
        "jammer",
        "medkit",
        "trauma-patch",
        "fake-id",
        "bipod",
        "smartpad",
        "plastic-explosive",
    }
    by_name |= {"simlink", "cyberleg", "astral-perception"}
    assert shelf_faults({key: row for key, row in table.items() if key not in by_name}, **figures) == []


def test_the_check_finds_each_kind_of_filler():
    rules = Settings.of(
        {
            "armor/twin": '{"name": "Twin", "armor": 1, "suit": false, "price": 200, "availability": 1}',
            "armor/long-coat": '{"price": 1, "availability": 0}',
        }
    )
    faults = shelf_faults(rules.armor, high=["armor"], low=COSTS, ignore=["hides"])
    assert faults == [
        "Twin has no line about it.",
        "Helmet and Twin differ only in name.",
        "Long coat beats Armored clothing.",
    ]


def test_opponents_are_offered_from_the_weakest_with_their_simulated_grade():
    table = Table()
    grades = [
        RULES.opponents[key].grade for key in options(table, "add-npcs", "", "stock") if key in RULES.opponents
    ]
    assert grades == sorted(grades)
    assert grades[0] > 0
    form = table.form("add-npcs").form
    assert form.values["stock"] == "ganger"
    assert "Simulated, not playtested." in form.notes[0]


def test_every_opponent_comes_to_the_table_as_it_is_listed():
    for key, row in RULES.opponents.items():
        values = Table().form("add-npcs", stock=key).form.values
        assert int(values["level"]) == row.build.level, key


def test_every_sample_is_offered_moves_whose_icons_exist():
    table = Table(then_random=True)
    table.act("add-samples", samples=[key for key in RULES.samples if key not in table.world.characters])
    table.act("start-fight")
    table.answer_everything()
    for _ in RULES.samples:
        moves = table.view(table.current).moves
        assert moves[0].pool
        assert all(lucide(move.icon) for move in moves)
        table.act("next-turn")
