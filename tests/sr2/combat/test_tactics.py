"""How the simulator fights, and on what ground."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Ground
from shadowtable.simulation.scenario import Scenario
from shadowtable.simulation.skirmish import numbered
from tests.support.sr2 import GUARD, change, duel, misses

KATANA = Pick("weapons", "katana")


def next_move(table, *foes, **ground):
    foes = [table[foe] for foe in foes]
    return table.state.ruleset.tactic(table.world, table["Fenris"], foes, Ground(**ground))


def armed_with(*picks):
    table = duel("ganger", "street-cop")
    change(table, "Fenris", {"picks": picks})
    return table


def moves_of(table, name, **ground):
    fight = numbered(Scenario("sr2", table.world, ground=ground), 1, 0, told=True)
    fight.play()
    return [each.move for each in fight.story if each.move and each.move.actor == table.id(name)]


def test_a_grenade_follows_a_burst_only_against_a_group():
    table = duel("ganger")
    assert next_move(table, GUARD, "Ganger").order.volley.mode == "bf"
    table.act("attack", "Fenris", mode="bf", range="long", dice=[misses(6)])
    assert next_move(table, GUARD).order.volley.mode == "sa"
    assert next_move(table, GUARD, "Ganger").order.caught == {table.id(GUARD): 0, table.id("Ganger"): 2}


def test_an_empty_gun_is_reloaded_or_with_one_action_left_swapped():
    table = duel()
    change(table, "Fenris", fired={"assault-rifle": 35}, clips={})
    assert next_move(table, GUARD).action == "reload"
    table.act("aim", "Fenris")
    assert next_move(table, GUARD).order.volley.weapon.key == "heavy-pistol"


def test_a_swordsman_stands_up_first():
    table = duel()
    change(table, "Fenris", {"picks": (Pick("weapons", "katana"),)})
    table.act("add-effect", "Fenris", condition="prone")
    assert next_move(table, GUARD).action == "stand"


@pytest.mark.parametrize("per_blast", [1, 2, 3])
def test_a_grenade_catches_as_many_as_the_ground_says(per_blast):
    table = duel("ganger", "street-cop")
    table.act("aim", "Fenris")
    throw = next_move(table, GUARD, "Ganger", "Street cop", range="long", per_blast=per_blast).order
    assert (len(throw.caught), throw.range) == (per_blast, "long")


@pytest.mark.parametrize(
    ("ground", "expected"),
    [({}, ("short", "none")), ({"range": "long", "cover": "partial"}, ("long", "partial"))],
)
def test_a_shot_is_taken_on_the_ground_of_the_fight(ground, expected):
    shot = next_move(duel(), GUARD, **ground).order
    assert (shot.range, shot.cover) == expected


def test_at_a_distance_a_swordsman_draws_what_reaches():
    table = armed_with(KATANA, Pick("weapons", "light-pistol"))
    change(table, "Fenris", {"skills": {"armed_combat": 6, "firearms": 1}})
    assert next_move(table, GUARD, range="short").order.weapon.key == "katana"
    assert next_move(table, GUARD, range="medium").order.volley.weapon.key == "light-pistol"
    assert (
        next_move(armed_with(KATANA, Pick("grenades", "offensive")), GUARD, range="medium").action == "grenade"
    )


@pytest.mark.parametrize(
    ("band", "paces"), [("short", []), ("medium", ["running"]), ("long", ["running", "walking", "walking"])]
)
def test_range_holds_back_melee(band, paces):
    """Fenris runs 24 m once in a Combat Turn, and walks 8 m in another phase."""
    table = armed_with(KATANA, Pick("ware", "muscle-replacement", 2))
    change(table, GUARD, {"skills": {"firearms": 1}, "picks": (Pick("weapons", "light-pistol"),)})
    moves = moves_of(table, "Fenris", range=band)
    assert [move.order.pace.key for move in moves[: len(paces)]] == paces
    assert moves[len(paces)].action == "attack"


def test_the_range_shortens_as_a_foe_closes():
    table = armed_with(KATANA, Pick("ware", "muscle-replacement", 2))
    assert moves_of(table, GUARD, range="extreme")[0].order.range == "long"


def test_forms_open_on_the_encounters_ground_until_the_attacker_picks_another():
    def opens_on(action):
        values = table.form(action, "Fenris").form.values
        return values["range"], values.get("cover")

    table = duel()
    change(table, GUARD, ground={"range": "long", "cover": "partial"})
    assert (opens_on("attack"), opens_on("grenade")) == (("long", "partial"), ("long", None))
    table.act("attack", "Fenris", range="medium", cover="none", dice=[misses(6)])
    assert (opens_on("attack"), opens_on("grenade")) == (("medium", "none"), ("medium", None))
