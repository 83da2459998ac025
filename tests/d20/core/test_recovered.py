"""The author's recovered rules, as a new campaign plays them."""

import pytest

from shadowtable.errors import InputError
from tests.support.d20 import D20Table, Draft


def bare(species="human", career="fighter", level=1, scores=(12, 15, 14, 13, 11, 10)):
    return Draft(species, career, level, scores, printed=True, starting_kits=False)


def fight(*order, **options):
    return D20Table(printed=True).fight(*order, **options)


def joined(sample, *order, **options):
    table = D20Table(printed=True)
    table.act("add-samples", samples=sample)
    return table.fight(*order, **options) if order else table


@pytest.mark.parametrize(
    ("species", "career", "level", "con", "hp"),
    [("human", "fighter", 1, 14, "18"), ("troll", "tough", 1, 14, "25"), ("human", "tech", 5, 13, "41")],
)
def test_hit_points(species, career, level, con, hp):
    assert bare(species, career, level, (12, 15, con, 10, 11, 10)).sheet("New")["Hit points"] == hp


@pytest.mark.parametrize(
    ("armor", "ac", "ballistic"),
    [(["lined-coat"], "18", "2"), (["armor-jacket"], "18", "3"), (["armor-jacket", "riot-shield"], "20", "4")],
)
def test_armor(armor, ac, ballistic):
    figures = bare("elf", scores=(12, 14, 15, 13, 11, 10)).pick("armor", *armor).sheet("New")
    assert (figures["AC"], figures["Ballistic Hardness"]) == (ac, ballistic)


def test_a_rifle_against_a_troll_with_jacket_and_shield():
    table = fight("Tracer", npcs=["troll-enforcer"], armor=["armor-jacket", "riot-shield"])
    table.act("attack", "Tracer", dice=[[19], [6, 7]])
    assert (table.hp("Troll enforcer"), table.entry.lines[-1].verdict) == (52, "Takes 10 ballistic")


def test_strain_exhausts_until_the_limit_rises_and_never_kills():
    draft = bare("elf", scores=(12, 14, 15, 13, 11, 10)).build("species", species="ork")
    draft.act("invent", "New", table="implants", name="Chrome", strain=13)
    assert (draft.sheet("New", "Armor and gear")["Strain"], draft.sheet("New")["Speed"]) == (
        "13 of 10",
        "15 ft",
    )
    draft.pick("talents", "upgradable")
    assert (draft.sheet("New", "Armor and gear")["Strain"], draft.sheet("New")["Speed"]) == (
        "13 of 16",
        "30 ft",
    )
    with pytest.raises(InputError, match="would kill"):
        draft.finish().act("buy", "New", by="New", table="implants", key="", name="More", strain=14)


def test_the_fullest_deadly_aim():
    draft = bare("elf", "tough", 5).build("abilities", boost_dex=1).pick("feats", "deadly-aim")
    draft.pick("weapons", "assault-rifle").finish().act("add-npcs")
    assert draft.form("attack", "New", deadly=3).form.forecasts[0].summary == "d20+4, for 2d8+10"
    with pytest.raises(InputError):
        draft.act("attack", "New", deadly=4)


@pytest.mark.parametrize(("pounds", "speed", "ac"), [(60, 30, "19"), (100, 20, "17"), (130, 5, "15")])
def test_load(pounds, speed, ac):
    draft = bare(level=8).build("abilities", boost_dex=3).pick("armor", "lined-coat")
    draft.act("invent", "New", table="gear", name="Loot", weight=pounds - 15)
    assert (draft.sheet("New")["Speed"], draft.sheet("New")["AC"]) == (f"{speed} ft", ac)


def test_the_ganger_is_as_printed():
    figures = fight("Tracer").sheet("Ganger")
    assert [figures[each] for each in ("AC", "Hit points", "Wound threshold", "Initiative")] == [
        "13",
        "18",
        "16",
        "+3",
    ]


def test_a_class_gives_its_equipment_for_free():
    draft = Draft("elf", "tough", printed=True)
    assert {"AK-97", "Ares Predator", "Sword, keen"} <= draft.sheet("New", "Weapons").keys()
    assert (draft.review.faults, draft.finish()["New"].nuyen) == ([], 6200)


def test_a_burst_spends_rounds_that_reloading_takes_from_the_spares():
    table = fight("Tracer", hp=100)
    table.act("attack", "Tracer", fire="burst", dice=[[20], [1] * 5])
    table.act("reload", "Tracer")
    assert (table.hp("Ganger"), table["Tracer"].build.has("gear", "rifle-rounds").count) == (92, 87)


def test_hold_person_costs_its_magnitude_and_ends_with_a_save():
    table = fight("Garnet")
    table.act("cast", "Garnet", by="Garnet", spell="hold-person", dice=[[1]])
    assert (table.conditions("Ganger"), table.sheet("Garnet", "Spells")["Magic Points"]) == (
        {"paralyzed"},
        "7 of 9",
    )
    table.next()
    table.next([20])
    assert (table.conditions("Ganger"), table.current) == (set(), "Garnet")


def test_a_fireballs_side_effect_burns_as_the_victims_turn_begins():
    table = fight("Garnet", hp=50)
    table.act(
        "cast", "Garnet", spell="fireball", side_effect=True, caught=["Ganger"], dice=[[1, 1, 1], [1], [1]]
    )
    table.next([4, 4])
    assert table.hp("Ganger") == 39


def test_a_spirit_serves_for_an_hour():
    table = D20Table(printed=True)
    table.act("summon", "Garnet", by="Garnet", spirit="fire-spirit")
    assert table.hp("Fire spirit") == 18
    table.act("rest")
    assert len(table.world.characters) == 4


def test_a_projector_cannot_touch_the_mundane():
    table = fight("Garnet")
    table.act("cross-planes", "Garnet")
    table.act("cast", "Garnet", spell="mana-bolt")
    assert (table.entry.lines[-1].verdict, table.view().board[-1].style) == ("No effect", "planes")


def test_a_drone_rigger_lends_their_proficiency():
    table = joined("hornet")
    table.act("bring-out", "Hornet", by="Hornet")
    rigged = table.sheet("Rotor drone")["AC"]
    table.act("take-controls", "Hornet", vehicles=[])
    assert (rigged, table.sheet("Rotor drone")["AC"]) == ("17", "13")


def test_a_vehicle_reels_until_power_is_rerouted():
    table = joined("clutch")
    table.act("bring-out", "Clutch")
    for _ in range(2):
        table.hurt("Rigged van", 36)
    table.act("reroute", "Clutch", dice=[[20]])
    assert table.conditions("Rigged van") == {"reeling"}


@pytest.mark.parametrize(("face", "condition"), [(20, "reeling"), (1, "stunned")])
def test_dumpshock(face, condition):
    table = D20Table(printed=True)
    table.act("dumpshock", "Tracer", dice=[[face]])
    assert table.conditions("Tracer") == {condition}


def test_action_surge_gives_a_second_action_once_between_rests():
    draft = bare(level=2).pick("feats", "action-surge").finish().fight("New")
    draft.act("use", "New", by="New", power="action-surge")
    for _ in range(2):
        draft.act("dodge", "New", by="New")
    for action in ("dodge", "use"):
        with pytest.raises(InputError):
            draft.act(action, "New", by="New")


def test_tumbling_past_opens_an_acrobatic_strike():
    table = joined("heron", "Heron")
    table.act("tumble", "Heron", by="Heron", way="past", dice=[[19]])
    assert table.die("attack", "Heron", weapon="katana").endswith("with advantage")


def test_a_rigger_fires_the_turret_and_rams():
    table = joined("clutch")
    table.act("bring-out", "Clutch")
    table.act("add-npcs", hp=100)
    table.act("gunnery", "Clutch", by="Clutch", target="Ganger", dice=[[19], [5, 5]])
    table.act("ram", "Clutch", by="Clutch", target="Ganger", dice=[[19], [2] * 8])
    assert (table.hp("Ganger"), table.hp("Rigged van"), table["Rigged van"].fired) == (
        72,
        88,
        {"machine-gun": 1},
    )
