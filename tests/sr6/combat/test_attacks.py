from fractions import Fraction

import pytest

import shadowtable
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6 import KIT, Sr6Table
from tests.support.table import Table


@pytest.fixture
def table():
    return Sr6Table()


def rating(table, **values):
    return int(table.form("attack", "Ann", target="Bob", **values).form.notes[0].split("Rating ")[1].split()[0])


@pytest.mark.parametrize(
    ("weapon", "soaked", "statuses", "wear"),
    [
        ("flamethrower", 2, ["Burning 2"], 0),
        ("cryo-projector", 2, ["Chilled"], 1),
        ("acid-sprayer", 2, ["Corrosive 2"], 1),
        ("stun-baton", 3, ["Zapped"], 0),
        ("ares-predator-vi", 1, [], 0),
        ("ares-predator-vi", 0, ["Bleeding", "Prone"], 0),
    ],
)
def test_damage_types_apply_their_status_and_wear_armor(table, weapon, soaked, statuses, wear):
    table.shoot(3, 1, soaked, weapon=weapon)
    assert (table.statuses("Bob"), table["Bob"].wear.get("armor-jacket", 0)) == (statuses, wear)


@pytest.mark.parametrize(
    ("weapon", "settings", "statuses"),
    [
        ("flamethrower", {}, []),
        ("cryo-projector", {}, []),
        ("acid-sprayer", {}, ["Corrosive 1"]),
        ("acid-sprayer", {"chemical_needs_damage": True}, []),
    ],
)
def test_only_chemicals_stick_after_a_full_soak(weapon, settings, statuses):
    table = Sr6Table(settings)
    table.shoot(1, 1, 4, weapon=weapon)
    assert (table.statuses("Bob"), table["Bob"].wear) == (statuses, {})


def test_wear_takes_the_best_piece_down_to_nothing_and_spares_natural_armor():
    table = Sr6Table(
        bob={"metatype": "troll", "picks": (Pick("armor", "armor-clothing"), Pick("armor", "helmet"))}
    )
    lost = []
    for _ in range(4):
        table.act("damage", "Bob", boxes=5, element="cold", dice=[successes(4, 4)])
        lost.append(sum(table["Bob"].wear.values()))
    (tile,) = (
        item
        for section in table.view().sheet("bob")
        for item in section.items
        if item.label == "Defense Rating"
    )
    assert (lost, tile.value) == ([1, 2, 3, 3], "5")


@pytest.mark.parametrize(
    ("mode", "attack_rating", "boxes", "fired"), [("ss", 10, 1, 1), ("sa", 8, 2, 2), ("bf", 6, 3, 4)]
)
def test_firing_modes(table, mode, attack_rating, boxes, fired):
    assert rating(table, mode=mode) == attack_rating
    table.shoot(1, 1, 2, mode=mode)
    assert (table.boxes("Bob")[0], table["Ann"].fired) == (boxes, {"ares-predator-vi": fired})


def test_ratings_by_range_and_strength(table):
    assert [rating(table, weapon="ak-97", range=band) for band in ("close", "near", "extreme")] == [4, 11, 1]
    assert [rating(table, weapon=key) for key in ("katana", "unarmed")] == [14, 8]
    assert "cannot attack at Far" in table.form("attack", "Ann", range="far").problem


def test_a_wide_burst_splits_the_pool(table):
    table.act("keep-rolls", "Cal", keeps=True)
    table.act(
        "attack",
        "Ann",
        target="Bob",
        mode="wide",
        also="Cal",
        dice=[successes(1, 4), successes(0, 4), successes(0, 8), successes(4, 4)],
    )
    assert (table.boxes("Bob"), table.boxes("Cal"), table["Ann"].fired) == (
        (1, 0),
        (0, 0),
        {"ares-predator-vi": 4},
    )


def test_full_auto_is_one_roll_against_everyone_in_the_area(table):
    values = {"weapon": "ak-97", "mode": "fa", "also": "Cal"}
    assert rating(table, radius=3, **values) == 1
    assert "to -1" in table.form("attack", "Ann", radius=4, **values).problem
    table.shoot(2, 2, 4, **values)
    table.choose("", by="Cal")
    table.enter(3, by="Cal")
    assert (table.boxes("Bob"), table.boxes("Cal"), table["Ann"].fired) == ((1, 0), (0, 0), {"ak-97": 10})


def test_multiple_attacks_called_shots_and_aim(table):
    table.fight()
    assert table.attack_pool("Ann", also="Cal") == 4
    assert table.attack_pool("Ann", also="Cal", edge="anticipation") == 8
    table.act("aim", "Ann", by="Ann")
    with pytest.raises(IllegalError, match="once in a round"):
        table.act("aim", "Ann", by="Ann")
    table.shoot(1, 1, 2, pool=5, called=True)
    assert (table.boxes("Bob"), table.left("Ann"), table.attack_pool("Ann")) == (
        (3, 0),
        "0 Majors, 0 Minors",
        8,
    )


def test_an_empty_gun_must_be_reloaded(table):
    for _ in range(3):
        table.shoot(1, 2, mode="bf")
    with pytest.raises(IllegalError, match="3 shots left"):
        table.act("attack", "Ann", mode="bf", by="Ann")
    table.fight().act("reload", "Ann", by="Ann")
    assert (table["Ann"].fired, table.left("Ann")) == ({}, "1 Major, 1 Minor")


def test_four_minors_buy_a_major_and_a_major_a_minor():
    table = Sr6Table(ann={"bonuses": {"initiative_dice": 4}})
    table.act("start-fight", dice=[[6] * 5, [4], [1]])
    assert table.left("Ann") == "1 Major, 5 Minors"
    for _ in range(2):
        table.shoot(1, 2, by="Ann")
    assert table.left("Ann") == "0 Majors, 1 Minor"
    with pytest.raises(IllegalError, match="takes 1 Major"):
        table.act("attack", "Ann", by="Ann")
    with pytest.raises(IllegalError, match="not Cal's turn"):
        table.act("attack", "Cal", by="Cal")
    table.act("next-turn")
    for _ in range(3):
        table.act("other-action", "Bob")
    assert table.left("Bob") == "0 Majors, 0 Minors"


@pytest.mark.parametrize(
    ("choice", "weapon", "dice", "left", "statuses"),
    [
        ("dodge", "ak-97", 12, "1 Major, 1 Minor", []),
        ("block", "katana", 12, "1 Major, 1 Minor", []),
        ("dirt", "ak-97", 10, "1 Major, 1 Minor", ["Prone", "Hit the dirt"]),
        ("full", "ak-97", 12, "0 Majors, 2 Minors", ["Full Defense"]),
    ],
)
def test_a_defender_spends_actions_out_of_turn(table, choice, weapon, dice, left, statuses):
    table.fight().act("next-turn")
    table.act("attack", "Bob", target="Cal", weapon=weapon, dice=[successes(1, 8)])
    table.choose(choice, by="Cal")
    table.reply(by="Cal", dice=[successes(2, dice)])
    assert (table.left("Cal"), table.statuses("Cal")) == (left, statuses)
    table.end_round()
    assert table.statuses("Cal") == statuses[:1] * (choice == "dirt")


def test_stun_spills_into_physical_and_overflow_until_the_gm_confirms_death(table):
    table.act("damage", "Ann", boxes=23, kind="stun", soak=False)
    assert (table.boxes("Ann"), table["Ann"].monitor.overflow, table.statuses("Ann")) == ((10, 10), 3, [])
    table.act("trauma-patch", "Cal", dice=[[1]])
    table.act("damage", "Ann", boxes=6, kind="stun", soak=False)
    assert (table["Ann"].monitor.overflow, table.prompts) == (7, [])
    table.act("damage", "Ann", boxes=1, soak=False)
    table.choose("dies")
    assert table.view().figure("ann").glance.state == "Dead"


def test_death_a_box_later():
    table = Sr6Table({"dies_a_box_later": True})
    table.act("damage", "Bob", boxes=18, soak=False)
    assert not table["Bob"].dead
    table.act("run-round")
    assert table["Bob"].dead


def test_wounds_count_for_each_monitor_on_all_but_soak(table):
    table.act("mark", "Ann", track="physical", marked=5)
    table.act("mark", "Ann", track="stun", marked=7)
    assert [table.pool("Ann", test) for test in ("con", "defense", "soak")] == [5, 5, 4]


def test_initiative_ties_go_to_edge_and_then_to_chance():
    table = Sr6Table(cal={"bonuses": {"edge": 1}})
    table.act("start-fight", dice=[[3], [3], [3], [10], [90]])
    assert [name for name, _score in table.order()] == ["Cal", "Bob", "Ann"]


def test_surprise_costs_the_first_round(table):
    table.fight().act("surprise", who="Bob", dice=[successes(2, 8)])
    assert table.left("Bob") == "0 Majors, 0 Minors"
    table.end_round()
    assert table.left("Bob") == "1 Major, 2 Minors"


def test_the_stock_opponents_have_their_printed_figures():
    table = Table("sr6")
    figures = {}
    for key in table.world.settings.opponents:
        table.act("add-npcs", stock=key, name=key)
        tiles = {
            item.label: item.value for section in table.view().sheet(table.id(key)) for item in section.items
        }
        figures[key] = (
            tiles["Initiative"],
            tiles["Defense Rating"],
            table.view().figure(table.id(key)).glance.tracks[0].size,
        )
    assert len(figures) == 27
    assert (
        figures.items()
        >= {
            "debt-collector": ("4+1d6", "7", 9),
            "blademaster": ("8+2d6", "6", 10),
            "renraku-red-samurai": ("10+3d6", "16", 11),
            "sioux-wildcat-combat-specialist": ("16+5d6", "9", 12),
            "thug": ("4+1d6", "2", 9),
            "ganger": ("4+1d6", "3", 9),
            "patrol": ("6+1d6", "6", 10),
            "swat": ("8+2d6", "11", 10),
            "mage": ("7+1d6", "6", 11),
            "torch": ("6+1d6", "13", 14),
        }.items()
    )


def test_grunts_attack_as_one_and_share_their_edge(table):
    table.act("add-npcs", stock="ganger", count=5)
    mates = [f"Ganger {number}" for number in range(2, 6)]
    table.act("attack", "Ganger 1", target="Bob", dice=[successes(0, 6)], **{"with": mates})
    assert [table.edge(name) for name in ("Ganger 1", "Ganger 5")] == [2, 2]
    table.act("damage", "Ganger 2", boxes=12, kind="stun", soak=False)
    assert (table.boxes("Ganger 2"), table["Ganger 2"].monitor.overflow) == ((9, 0), 0)


def test_the_form_shows_the_named_rules_odds_but_not_to_a_player(table):
    (forecast,) = table.form("attack", "Ann", target="Bob", weapon="flamethrower").form.forecasts
    odds = shadowtable.odds("sr6.attack", {"dice": 8, "defense": 8, "damage": 4, "body": 4}, of="boxes")
    assert (
        forecast.chances["Drops"]
        == sum((share for boxes, share in odds.items() if boxes >= 10), Fraction(0))
        > 0
    )
    seen = table.form("attack", "Ann", by="Ann", target="Bob").form
    assert (list(seen.forecasts[0].chances), "Defense Rating" in seen.notes[0]) == (["At least 1 hit"], False)


def test_a_specialization_counts_for_its_weapons_only():
    table = Sr6Table(
        ann={
            "specializations": {"firearms": "pistols_heavy"},
            "expertises": {"firearms": "Rifle"},
            "picks": KIT,
        }
    )
    assert [table.attack_pool("Ann", weapon=key) for key in ("ares-predator-vi", "ak-97", "katana")] == [
        10,
        11,
        8,
    ]


def test_the_drain_stands_when_a_corrected_miss_waits_for_a_soak(table):
    table.act("cast", "Bob", target="Ann", dice=[successes(2, 8)])
    table.choose("", by="Ann")
    table.enter(3, by="Ann", dice=[successes(2, 8)])
    table.correct(1, 1)
    table.enter(0, by="Ann")
    assert (table.boxes("Ann"), table.boxes("Bob")) == ((3, 0), (0, 3))
    table.correct(2, 1)
    assert (table.boxes("Ann"), table.boxes("Bob")) == ((2, 0), (0, 3))
