from dataclasses import replace
from random import Random

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.errors import IllegalError
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import Skirmish
from tests.support.minced import build, fields, fight_with, table_with
from tests.support.minced_specialists import heard, mage, person, table_of, thug
from tests.support.table import Table


def dice(table, **values):
    return table.form("attack", "Ada", **values).form.forecasts[0].dice.dice


@pytest.mark.parametrize(("metres", "left"), [(5, 8), (6, 7), (20, 7), (21, 5), (40, 5), (41, 2), (60, 2)])
def test_each_band_of_a_heavy_pistol_costs_its_dice(metres, left):
    assert dice(table_with("weapons/heavy-pistol"), metres=metres) == left


def test_one_distance_is_another_band_for_each_weapon():
    table = table_with("weapons/heavy-pistol", "weapons/sniper-rifle")
    labels = [
        fields(table, "attack", weapon=key)["range"].options["far"] for key in ("heavy-pistol", "sniper-rifle")
    ]
    assert labels == ["50 m: extreme, harder by 6", "50 m: short"]


def test_a_player_cannot_shoot_beyond_the_last_band():
    with pytest.raises(IllegalError, match="carries 60 m at most"):
        table_with("weapons/heavy-pistol").act("attack", "Ada", by="Ada", range="distant")


def test_a_scope_and_a_bipod_only_give_back_what_was_lost():
    table = table_with("weapons/heavy-pistol", "gear/scope", "gear/bipod")
    assert [dice(table), dice(table, mode="double-tap"), dice(table, metres=30)] == [8, 8, 6]


def test_the_form_opens_on_the_last_shot():
    table = fight_with("weapons/heavy-pistol")
    last = {"range": "near", "mode": "double-tap", "cover": "car"}
    table.act("attack", "Ada", dice=[[1] * 6], **last)
    assert last.items() <= table.form("attack", "Ada").form.values.items()


def test_a_simulated_swordsman_runs_until_a_walk_brings_him_in_reach():
    world = table_with("weapons/sword", mook=build(), skills={"blades": 4}).world
    skirmish = Skirmish(Scenario("minced", world, ground={"range": "far"}), Random(1))
    skirmish.play()
    deeds = [each for each in skirmish.actions_taken if each in ("run", "move", "attack")]
    assert deeds[:4] == ["run", "run", "run", "attack"]


def bomber():
    return person("Ada", Pick("weapons", "frag-grenade", count=2), throwing_weapons=2)


def test_a_grenade_is_rolled_once_dodged_by_each_and_used_up():
    table = table_of(bomber(), thug(), thug(name="Goon"))
    table.act("grenade", "Ada", caught=["Thug", "Goon"], dice=[[6, 6, 1, 1, 1, 1], [6, 1], [6, 6]])
    assert (table["Thug"].harm.hp_lost, table["Goon"].harm.hp_lost) == (8 + 1 - 1, 0)
    assert table["Ada"].build.has("weapons", "frag-grenade").count == 1
    assert "Hit: 9 physical" in [line.verdict for line in table.entry.lines]


def test_a_grenade_without_a_success_harms_nobody():
    table = table_of(bomber(), thug())
    table.act("grenade", "Ada", caught=["Thug"], dice=[[1] * 6])
    assert table["Thug"].harm.hp_lost == 0


@pytest.mark.parametrize(("action", "pool", "lost"), [("grenade", 6, 8 + 1 - 1), ("cast", 8, 6 + 1)])
def test_the_gm_alone_is_asked_about_the_hidden_in_a_players_blast(action, pool, lost):
    ada = bomber() if action == "grenade" else mage(name="Ada", spells=["mana-burst"])
    table = Table(state=table_of(ada, replace(thug(), hidden=True)).state)
    table.act(action, "Ada", by="Ada", dice=[[6] + [1] * (pool - 1)])
    table.choose("thug", dice=[[1, 1]])
    assert table["Thug"].harm.hp_lost == lost
    assert "Thug" not in heard(table, "Ada")


def test_a_weapon_that_pierces_ignores_that_much_armor():
    table = table_of(
        person("Ada", Pick("weapons", "needler"), pistols=1), thug(Pick("armor", "security-armor"))
    )
    table.act("attack", "Ada", dice=[[6, 1, 1, 1, 1], [1, 1]])
    assert table["Thug"].harm.hp_lost == 4 + 1 - (7 - 5) - 1


def test_spurs_come_with_the_implant_and_cannot_be_taken_away():
    table = table_with("ware/spurs")
    table.act("add-effect", "Ada", condition="disarmed")
    assert list(fields(table, "attack")["weapon"].options) == ["spurs", "unarmed"]


def test_a_round_has_room_for_one_free_action():
    table = fight_with()
    table.act("free-action", "Ada", by="Ada")
    with pytest.raises(IllegalError, match="no free action left"):
        table.act("free-action", "Ada", by="Ada")
    table.act("next-turn")
    table.act("next-turn")
    table.act("free-action", "Ada", by="Ada")
