"""On a map, walks become runs, rules move tokens, and a touch must reach."""

import pytest

from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import in_reach, within_touch
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Obstacle
from tests.conformance.test_map_rules import each_system, facing, give
from tests.support.maps import SITE, WAREHOUSE, MappedTable


def left(table, who):
    return table.state.ruleset.combat.footing.left(table.world, table[who.id])


def run(table, runner):
    """By the card, with dice that give no hit."""
    card = table.view(runner.id).moves[-1]
    assert card.icon == "footprints"
    table.act(card.action, runner.id, by=runner.id, throw="hand", **card.values)
    while table.prompts:
        table.enter(0)


@each_system
def test_a_walk_that_is_used_up_becomes_the_run_that_could_have_been_made_at_once(system):
    table, runner, _card = facing(system, "crosshair")
    start, walk = table.state, left(table, runner)
    run(table, runner)
    whole, spent = left(table, runner), table.view().figure(runner.id).place.note

    table.state = start
    table.act("move-token", runner.id, by=runner.id, x=2 + walk, y=6)
    assert left(table, runner) == pytest.approx(0, abs=0.02)
    run(table, runner)
    assert left(table, runner) == pytest.approx(whole - walk, abs=0.02)
    if system in ("minced", "sr6"):
        assert table.view().figure(runner.id).place.note == spent
        assert all(each.icon != "footprints" for each in table.view(runner.id).moves)


def test_in_minced_only_a_walk_becomes_a_run():
    table, runner, _card = facing("minced", "crosshair")
    table.act("aim", runner.id, by=runner.id)
    with pytest.raises(IllegalError, match="used this turn's move"):
        table.act("run", runner.id, by=runner.id)


def test_in_sr2_a_shot_at_a_walk_rules_out_the_run():
    table, runner, card = facing("sr2", "crosshair")
    table.put(table.foes[0], 10, 6)
    table.act("move-token", runner.id, by=runner.id, x=3, y=6)
    table.act(card.action, runner.id, by=runner.id, target=table.foes[0].id, **card.values)
    table.answer_everything()
    with pytest.raises(IllegalError, match="moves once"):
        table.act("move", runner.id, by=runner.id, pace="running")


def test_a_tackle_takes_the_tackler_to_the_target():
    table, runner, _card = facing("x07", "crosshair")
    table.put(table.foes[0], 6, 6)
    table.act("tackle", runner.id, by=runner.id, target=table.foes[0].id)
    table.answer_everything()
    assert table.place(runner) == (5, 6)


def test_a_tumble_through_a_foe_ends_on_their_far_side():
    table, runner, _card = facing("d20", "crosshair")
    table.put(table.foes[0], 3.5, 6)
    table.act("tumble", runner.id, by=runner.id, way="through", foe=table.foes[0].id, throw="hand")
    table.enter(25)
    assert table.place(runner) == (5, 6)


@pytest.mark.parametrize(
    ("system", "action", "harm", "values"),
    [
        ("x07", "first-aid", "mark", {"track": "physical", "marked": 2}),
        ("minced", "first-aid", "mark", {"track": "hp", "marked": 2}),
        ("sr2", "first-aid", "mark", {"track": "physical", "marked": 2}),
        ("sr6", "put-out", "add-effect", {"condition": "burning"}),
        ("d20", "stabilise", "mark", {"track": "hp", "marked": 0}),
    ],
)
def test_in_a_fight_help_by_hand_is_offered_only_within_reach(system, action, harm, values):
    table, runner, _card = facing(system, "crosshair")
    friend = next(each for each in table.party if each.id != runner.id)
    table.act(harm, friend.id, **values)

    def offered(by):
        view = table.view(by)
        return action in [
            *(each.key for each in view.actions(runner.id)),
            *(each.action for each in view.moves),
        ]

    table.put(friend, 6, 6)
    assert not offered(runner.id) and not offered(None)
    table.put(friend, 3.5, 7.5)
    assert offered(runner.id) and offered(None)
    table.put(runner, 21.5, 1)
    table.put(friend, 22.5, 1)
    assert not offered(None)


@each_system
def test_a_player_stops_beside_someone_in_sight_and_the_hidden_stop_nobody(system):
    table, runner, _card = facing(system, "crosshair")
    foe = table.foes[0]
    table.put(foe, 4, 6)
    lurking = table.again()
    table.act("move-token", runner.id, by=runner.id, x=4, y=6)
    assert table.place(runner) == pytest.approx((2.95, 6), abs=0.06)
    with pytest.raises(IllegalError, match=f"{foe.name} is in the way"):
        table.act("move-token", runner.id, by=runner.id, x=4, y=6)
    lurking.act("hide", foe.id)
    lurking.act("move-token", runner.id, by=runner.id, x=4, y=6)
    assert lurking.place(runner) == (4, 6)


@pytest.mark.parametrize(("system", "title"), [("sr2", "Run"), ("sr6", "Sprint")])
def test_the_form_of_a_run_is_titled_as_its_button(system, title):
    table, runner, _card = facing(system, "crosshair")
    card = table.view(runner.id).moves[-1]
    assert card.label == table.form(card.action, runner.id, by=runner.id, **card.values).form.title == title


@each_system
def test_a_tap_on_a_foe_whom_no_weapon_reaches_opens_on_a_spell_that_does(system):
    table, _runner, _card = facing(system, "crosshair")
    ruleset, (nearer, foe, *_) = table.state.ruleset, table.foes
    mage = next(
        x for x in table.party if any("spell" in y.values for y in ruleset.attacks(table.world, x).values())
    )
    picks = tuple(each for each in mage.build.picks if "weapon" not in each.table)
    give(table, replace(mage, build=replace(mage.build, picks=picks[:-1])), picks[-1])
    table.fight_until(mage)
    table.put(mage, 2, 6)
    table.put(nearer, 10, 4)
    table.put(foe, 12, 6)
    tap = next(each.against for each in table.view(mage.id).figures if each.id == foe.id)
    shown = table.form(tap.action, mage.id, by=mage.id, **tap.values)
    assert tap.action == "cast" and not shown.problem and foe.id in shown.form.values.values()


@each_system
def test_a_player_stops_before_high_cover_and_can_stand_on_low_or_climb_past(system):
    table = MappedTable(system)
    runner = table.party[0]

    def go(x, y):
        table.act("move-token", runner.id, by=runner.id, x=x, y=y)
        return table.place(runner)

    table.put(runner, 10, 9)
    assert go(14.6, 9) == (13.85, 9)
    with pytest.raises(IllegalError, match="no room to stand in high cover"):
        go(14.3, 9)
    assert (go(16, 9), go(14.5, 3)) == ((16, 9), (14.5, 3))
    table.put(runner, 14.5, 9)
    assert table.place(runner) == (14.5, 9) and go(12, 9) == (12, 9)


def test_high_cover_behind_a_wall_makes_no_difference_to_a_move():
    crated = replace(WAREHOUSE, obstacles=(Obstacle(22, 1, 24, 3, high=True),))
    table = MappedTable("x07", replace(SITE, layout=crated))
    runner = table.party[0]
    table.put(runner, 18, 2)
    with pytest.raises(IllegalError, match="A wall"):
        table.act("move-token", runner.id, by=runner.id, x=23, y=2)


def test_a_tumble_does_not_end_in_high_cover():
    table, runner, _card = facing("d20", "crosshair")
    table.put(runner, 11.3, 9)
    table.put(table.foes[0], 12.8, 9)
    table.act("tumble", runner.id, by=runner.id, way="through", foe=table.foes[0].id, throw="hand")
    table.enter(25)
    assert table.place(runner) == (13.8, 9)


@pytest.mark.parametrize(("square", "reached"), [(1.5, False), (2, True)])
def test_a_touch_reaches_as_far_as_a_blow_also_in_the_world_that_a_player_knows(square, reached):
    table = MappedTable("x07", replace(SITE, layout=replace(WAREHOUSE, square=square)))
    runner, friend, *_ = table.party
    table.fight_until(runner)
    table.put(runner, 10, 5)
    table.put(friend, 12, 7)
    known = table.state.known_to(table.seat(runner.id)).world
    assert in_reach(table.world, runner, friend) == bool(within_touch(known, runner, [friend])) == reached
