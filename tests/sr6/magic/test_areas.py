import pytest

from shadowtable.errors import IllegalError
from tests.support.dice import successes
from tests.support.sr6_specialists import NO_DRAIN, built, in_the_warehouse, mage


def cast(table, spell, hits, *more, dice=11, **values):
    table.act("cast", "Ann", spell=spell, dice=[successes(hits, dice), *more, NO_DRAIN], **values)


def test_light_makes_up_for_darkness_until_it_is_dropped():
    table = mage("darkness", bob=built("spells light"))
    cast(table, "darkness", 4, also=["Bob", "Cal"])
    assert (table.statuses("Cal"), table.pool("Cal", "perception")) == (
        ["Darkness 4", "Blinded II (darkness)"],
        2,
    )
    table.act("cast", "Bob", also="Cal", sight_attack=False, dice=[successes(2, 8), NO_DRAIN])
    assert table.pool("Cal", "perception") == 5
    table.act("drop", "Bob")
    assert table.pool("Cal", "perception") == 2
    table.act("mark", "Ann", track="stun", marked=10)
    assert table.statuses("Cal") == table.statuses("Bob") == []


def test_darkness_spares_good_eyes_and_adds_nothing_to_worse_blindness():
    table = mage("darkness", bob={"metatype": "elf"}, cal={"metatype": "troll"})
    table.give("Bob", "blinded", level=2)
    cast(table, "darkness", 3, also=["Bob", "Cal"])
    assert ("Blinded I (darkness)" in table.statuses("Bob"), table.pool("Bob", "perception")) == (True, 2)
    assert table.statuses("Cal") == ["Darkness 3"]


def test_on_a_map_people_walk_into_and_out_of_an_area():
    table = in_the_warehouse(mage("thunder"), Ann=(3, 6), Bob=(10, 6), Cal=(3, 3))
    cast(table, "thunder", 2, x=10, y=7)
    assert (table.pool("Bob", "listening"), table.pool("Cal", "listening")) == (5, 8)
    table.act("move-token", "Bob", x=13, y=6)
    table.act("move-token", "Cal", x=9, y=7)
    assert (table.pool("Bob", "listening"), table.pool("Cal", "listening")) == (8, 5)
    table.act("shift-area", "Ann", target="Bob")
    assert (table.pool("Bob", "listening"), table.pool("Cal", "listening")) == (5, 8)


def test_a_players_darkness_reaches_the_hidden_in_secret():
    table = mage("darkness", played=True)
    table.act("hide", "Bob")
    cast(table, "darkness", 2, by="Ann")
    assert table.view("Ann").pending == []
    table.choose("bob")
    assert table.statuses("Bob") == ["Darkness 2", "Blinded I (darkness)"]
    assert "Bob" not in str(table.view("Ann").log)


def test_a_shifted_confusion_frees_whom_it_leaves_and_tries_nobody_twice():
    table = mage("confusion")
    cast(table, "confusion", 3, successes(1, 8), target="Bob", radius=1)
    table.act("shift-area", "Ann", also="Cal", dice=[successes(3, 8)])
    assert table.statuses("Bob") == table.statuses("Cal") == []
    table.act("shift-area", "Ann", also=["Bob", "Cal"], dice=[successes(0, 8)])
    assert (table.statuses("Bob"), table.statuses("Cal")) == (["Confused 3"], [])


def test_a_physical_barrier_takes_damage_until_it_is_broken():
    table = mage("physical-barrier")
    cast(table, "physical-barrier", 2, also=["Ann", "Cal"])
    shot = [successes(1, 8), successes(0, 8), successes(0, 4)]
    table.act("attack", "Bob", target="Cal", weapon="ak-97", dice=shot)
    assert table.boxes("Cal") == (5 - 4 + 1, 0)
    table.act("break-barrier", "Bob", weapon="ak-97", dice=[successes(1, 8), successes(2, 7)])
    assert (table.statuses("Cal"), table["Bob"].fired) == (["Physical Barrier 3"], {"ak-97": 2})
    table.act("break-barrier", "Bob", weapon="ak-97", dice=[successes(1, 8), successes(3, 3)])
    assert table.statuses("Cal") == table.statuses("Ann") == []


def test_a_physical_barrier_parts_nobody_on_one_side_and_stops_no_direct_spell():
    table = mage("physical-barrier", "clout", bob=built("spells powerbolt"))
    cast(table, "physical-barrier", 6, also=["Ann", "Cal"])
    table.act("cast", "Bob", target="Cal", dice=[successes(2, 8), successes(0, 8), NO_DRAIN])
    cast(table, "clout", 1, successes(0, 8), dice=9, target="Bob")
    cast(table, "clout", 1, successes(0, 8), successes(0, 4), dice=9, target="Cal")
    assert (table.boxes("Bob"), table.boxes("Cal")) == ((0, 0), (2, 4))


def test_a_mana_barrier_opposes_a_spell_and_stops_an_astral_blow_until_it_is_forced():
    table = mage("mana-barrier", "levitate")
    cast(table, "mana-barrier", 1)
    cast(table, "levitate", 3, successes(1, 12), dice=9, target="Cal")
    assert table.statuses("Cal") == ["Levitate 2"]
    table.act("perceive-astrally", "Ann")
    table.act("project", "Bob")
    assert "A mana barrier stands between Bob and Ann." in table.form("astral-strike", "Bob").form.warnings
    table.act("force-barrier", "Bob", dice=[successes(2, 8), successes(1, 12)])
    assert table.statuses("Ann") == ["Sustaining Levitate", "Perceiving astrally"]


def test_a_form_flies_100_metres_in_a_round_and_must_come_back_to_return():
    table = mage("stunbolt", played=True).fight()
    table.act("project", "Ann", by="Ann", dice=[[1, 1]])
    with pytest.raises(IllegalError, match="That is 101 m"):
        table.act("fly", "Ann", by="Ann", metres=101)
    table.act("fly", "Ann", by="Ann", metres=3000, pace=5000)
    assert table.statuses("Ann") == ["Projecting (3,000 m away)", "Flying blind"]
    assert table.items("Ann")["Stunbolt"].value == "fails: Flying blind"
    table.end_round()
    with pytest.raises(IllegalError, match="must first fly back"):
        table.act("return", "Ann", by="Ann")
    table.act("end-fight")
    table.act("return", "Ann", by="Ann")
    assert (table.said[0], table.statuses("Ann")) == ("The flight back takes 1 minute 30 seconds.", [])


def test_a_form_scouts_through_walls_but_not_through_a_mana_barrier():
    table = in_the_warehouse(mage(played=True, bob=built("spells mana-barrier")), Ann=(3, 6), Bob=(28, 2))
    table.act("hide", "Bob")
    table.act("cast", "Bob", target="Bob", dice=[successes(1, 8), NO_DRAIN])
    table.act("project", "Ann", by="Ann")
    table.act("fly", "Ann", by="Ann", x=27, y=2)
    assert table.verdicts() == ["Stopped"]
    table.act("fly", "Ann", by="Ann", x=23, y=2)
    table.choose("all")
    assert table.view("Ann").log[0][0].lines[-1].text == "Something: human."


def test_a_flight_names_its_place_and_leaves_the_others_behind():
    table = mage("stunbolt", played=True)
    table.act("project", "Ann", by="Ann")
    assert "Bob" in table.form("assense", "Ann").form.fields[0].options.values()
    table.act("fly", "Ann", by="Ann", metres=3000, place="Pier 9")
    (planes,) = (each for each in table.view().board if each.style == "planes")
    assert "Pier 9" in table.entry.title and planes.items[0].note == "Ann: Pier 9, 3,000 m away."
    assert "Bob" not in table.form("assense", "Ann").form.fields[0].options.values()
