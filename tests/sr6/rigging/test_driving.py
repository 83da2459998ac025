import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError, InputError
from shadowtable.files.characters import read_character, write_character
from shadowtable.rulesets.sr6.build import Talent
from tests.support.dice import successes
from tests.support.sr6 import Sr6Table
from tests.support.sr6_specialists import built, faces

CAR = Pick("vehicles", "ford-americar", name="Car")
DOG = Pick("vehicles", "gm-nissan-dobermann", name="Dog")
GUN = Pick("weapons", "fn-har", host=DOG.handle)


def rigger(*picks, **others):
    table = Sr6Table(ann=built(*picks, talent=Talent.MUNDANE), **others)
    table.act("launch", "Ann", by="Ann")
    return table


def driving(speed, **others):
    table = rigger(CAR, **others)
    table.act("get-in", "Ann", by="Ann")
    table.act("drive", "Ann", by="Ann", speed=speed)
    return table


def test_a_failed_stunt_and_crash_test_hurt_those_aboard():
    table = driving(65)
    table.act("mark", "Car", marked=3)
    table.act("stunt", "Ann", by="Ann", dice=faces("65352", "64361", "3464"))
    table.reply(dice=[successes(3, 11)])
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((6, 0), ["Bleeding"])
    assert (table.boxes("Car"), table["Car"].machine.speed, table.items("Car")["Handling"].value) == (
        (7, 0),
        0,
        "6",
    )


def test_speed_changes_by_the_acceleration_and_the_road_shows_the_lead():
    table = driving(40)
    table.act("add-vehicle", vehicle="dodge-scoot", name="Scooter")
    table.act("get-in", "Bob", vehicle="Scooter")
    table.fight()
    with pytest.raises(InputError, match="from 31 to 49"):
        table.act("drive", "Ann", by="Ann", speed=50)
    table.act("drive", "Ann", by="Ann", speed=48)
    assert table.attack_pool("Ann") == 6
    table.end_round()
    road = next(each for each in table.view("Cal").board if each.style == "road")
    assert [(item.label, item.spot.who) for item in road.items] == [
        ("On the road", (table.id("Scooter"), "bob")),
        ("44 m ahead", (table.id("Car"), "ann")),
    ]


def test_a_ram_hurts_both_and_net_hits_add_nothing():
    table = driving(45, bob=built(body=8))
    table.act("ram", "Ann", by="Ann", target="Bob", dice=[successes(6, 6), successes(0, 8), successes(0, 8)])
    table.reply(dice=[successes(0, 11)])
    assert (table.boxes("Bob"), table.boxes("Car")) == ((8, 0), (2, 0))


def test_a_driver_defends_the_machine_which_shrugs_off_stun_and_most_statuses():
    table = driving(20, bob=built("weapons club", "weapons ak-97"))
    assert (table.items("Car")["Defense Rating"].value, table.items("Car")["Defense"].value) == ("8", "7")
    table.act("attack", "Bob", target="Car", weapon="club", dice=[successes(8, 8)])
    table.reply(by="Ann", dice=[successes(0, 7)])
    assert table.boxes("Car") == (0, 0)
    table.act("damage", "Car", boxes=12, element="cold", soak=False)
    assert (table.boxes("Car"), table.statuses("Car")) == ((12, 0), [])


def test_a_lone_drone_has_its_own_turn_and_fights_by_its_autosofts():
    table = rigger(DOG, GUN, Pick("programs", "targeting", 5), Pick("programs", "evasion", 3), bob=built())
    assert [table.items("Dog")[name].value for name in ("Initiative", "Defense", "FN HAR")] == [
        "4+3d6",
        "1",
        "8 dice",
    ]
    assert "FN HAR" not in table.items("Ann")
    assert "no order to attack" in table.form("attack", "Dog", by="Ann").problem
    table.act("order-drones", "Ann", by="Ann", orders="attack")
    table.act("start-fight", dice=[[3], [2], [1], [6, 6, 6]])
    assert (table.current, table.seat("Ann").plays(table["Dog"])) == ("Dog", True)
    table.act("attack", "Dog", by="Ann", dice=[successes(1, 8), successes(1, 8), successes(1, 4)])
    assert table.boxes("Bob") == (4, 0)


def test_a_console_shares_autosofts_and_orders_all_at_once():
    softs = (Pick("programs", "targeting", 5), Pick("programs", "evasion", 3))
    table = rigger(DOG, GUN, Pick("vehicles", "mct-gnat"), "devices scratch-built-junk", *softs)
    table.act("launch", "Ann", by="Ann")
    assert table.items("Dog")["Defense"].value == "5"
    table.act("start-fight", dice=[[6], [2], [1], [1] * 3, [1, 1, 2]])
    table.act("order-drones", "Ann", by="Ann")
    assert table.left("Ann") == "1 Major, 1 Minor"


def test_damage_stays_with_a_machine_until_it_is_repaired():
    table = rigger(DOG)
    table.act("mark", "Dog", marked=4)
    exported = read_character(
        "sr6", table.world, write_character(table.state, table.seat("Ann"), "ann").encode()
    )
    assert exported.character.wear == {DOG.handle: 4}
    assert "Put it away first" in table.form("sell", "Ann", by="Ann").problem
    table.act("remove", "Dog")
    table.act("repair-machine", "Ann", by="Ann", dice=[successes(3, 8)])
    table.act("launch", "Ann", by="Ann")
    assert table.boxes("Dog") == (1, 0)


RIG = (Pick("ware", "control-rig", 2), "devices allegiance-control-center")


def jumped_in(**others):
    table = rigger(DOG, GUN, *RIG, **others)
    table.act("start-fight", dice=[[6], [2], [1], [1] * 3])
    table.act("jump-in", "Ann", by="Ann", dice=[[3, 3]])
    return table


def test_a_rigger_who_has_jumped_in_fights_as_the_machine():
    table = jumped_in(bob=built("armor armor-jacket"))
    assert (table.items("Ann")["Initiative"].value, table.items("Dog")["Handling"].value) == ("7+3d6", "1")
    table.end_round()
    move = table.view("Ann").moves[0]
    assert (move.label, move.action, move.pool) == ("FN HAR", "gunnery", "10 dice")
    table.act(
        "gunnery", "Ann", by="Ann", **move.values, dice=[successes(1, 10), successes(1, 8), successes(1, 4)]
    )
    assert (table.boxes("Bob"), table.edge("Ann"), table.left("Ann")) == ((4, 0), 5, "0 Majors, 4 Minors")
    assert "34 of 35 loaded" in table.items("Dog")["FN HAR"].note


def test_a_wreck_brings_dump_shock():
    table = jumped_in()
    table.act("damage", "Dog", boxes=10, soak=False)
    table.reply(by="Ann", dice=[successes(1, 4), [1, 1]])
    assert (table.boxes("Ann"), table.statuses("Ann")) == ((2, 0), ["Dazed"])


def test_leaving_vr_leaves_the_machine_for_good():
    table = rigger(DOG, GUN, *RIG)
    table.act("jump-in", "Ann", by="Ann")
    for mode in ("ar", "hot"):
        table.act("matrix-mode", "Ann", by="Ann", mode=mode)
    with pytest.raises(IllegalError):
        table.form("gunnery", "Ann", by="Ann")


def test_somebody_elses_machine_takes_access_and_a_test():
    table = Sr6Table(ann=built(*RIG, talent=Talent.MUNDANE))
    table.act("add-vehicle", vehicle="steel-lynx-combat-drone", name="Lynx")
    assert "User access" in table.form("jump-in", "Ann", by="Ann").problem
    table.act("jump-in", "Ann", dice=[successes(2, 8), successes(3, 8)])
    assert (table.verdicts(), table.statuses("Ann")) == (["Kept out"], [])
