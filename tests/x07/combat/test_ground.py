"""Range, cover and the size of a blast: for tactics, and on the forms."""

import pytest

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Ground
from tests.support.dice import successes
from tests.support.fights import fight
from tests.support.magic import next_round
from tests.support.rigging import altered, given, start_fight, with_npcs


def move(table, actor, ground):
    foes = [each for each in table.world.characters.values() if each.npc != table[actor].npc]
    return table.state.ruleset.tactic(
        table.world, table[actor], list(filter(table.world.fighting, foes)), ground
    )


def turn_of(table, actor):
    while not table.world.is_current(table[actor]):
        table.act("next-turn")


def first_round_with_a_move(table, actor, ground):
    turn_of(table, actor)
    while move(table, actor, ground) is None and table.world.fight.round < 20:
        next_round(table)
        turn_of(table, actor)
    return table.world.fight.round


def with_a_grenade(gangers):
    table = fight("sue", npcs=["ganger"] * gangers)
    given(table, "sue", Pick("weapons", "grenade"))
    return table


def opens_on(table, action, actor, **values):
    form = table.form(action, actor, **values).form.values
    return form["range"], form["cover"]


def test_the_simulator_offers_the_ranges_and_covers_of_the_attack_form():
    table = fight("sue")
    fields = {each.name: list(each.options) for each in table.form("attack", "sue").form.fields}
    combat = table.state.ruleset.combat
    assert (list(combat.ranges(table.world)), list(combat.covers(table.world))) == (
        fields["range"],
        fields["cover"],
    )


def test_a_tactic_shoots_across_the_ground():
    shot = move(fight("sue"), "sue", Ground("long", "trench")).order
    assert (shot.weapon.ranged, [each.key for each in shot.situations]) == (True, ["long", "trench"])


@pytest.mark.parametrize(
    ("distance", "arrives"),
    [("", 1), ("point-blank", 1), ("short", 1), ("medium", 2), ("long", 4), ("astronomical", 6)],
)
def test_whoever_has_nothing_that_reaches_must_first_run_there(distance, arrives):
    table = fight("sue", npcs=["ghoul"], level=5)
    assert first_round_with_a_move(table, "Ghoul", Ground(distance)) == arrives


def test_a_vehicle_must_drive_up_before_it_rams():
    table = start_fight(with_npcs("car"), "Car", "sue")
    assert move(table, "Car", Ground("short")).action == "ram"
    assert move(table, "Car", Ground("astronomical")) is None


def test_a_foe_who_has_come_to_blows_is_shot_at_short_range():
    table = fight("sue", weapons="heavy-pistol")
    table.act("attack", "sue", weapon="unarmed", extra_dice=-200)
    turn_of(table, "Ganger")
    assert [each.key for each in move(table, "Ganger", Ground("long")).order.situations] == ["short"]


@pytest.mark.parametrize("per_blast", [2, 3])
def test_a_grenade_catches_as_many_as_the_ground_says(per_blast):
    table = with_a_grenade(gangers=4)
    assert len(move(table, "sue", Ground(per_blast=per_blast)).order.caught) == per_blast


def test_no_grenade_is_thrown_further_than_it_flies():
    table = with_a_grenade(gangers=4)
    assert [move(table, "sue", Ground(each)).action for each in ("long", "astronomical")] == [
        "grenade",
        "attack",
    ]


def test_an_area_spell_catches_as_many_as_the_ground_says():
    table = fight("henry", npcs=["ganger"] * 5)
    casting = move(table, "henry", Ground(per_blast=4)).order
    assert (casting.working.spell.area, len(casting.targets)) == (True, 4)


def test_forms_open_on_the_encounters_ground_until_the_attacker_picks_another():
    table = with_a_grenade(gangers=1)
    altered(table, "Ganger", ground={"range": "long", "cover": "trench"})
    assert opens_on(table, "attack", "sue") == opens_on(table, "grenade", "sue") == ("long", "trench")
    assert opens_on(table, "attack", "Ganger", target="sue") == ("long", "trench")
    table.act("attack", "sue", range="medium", cover="open", dice=[successes(0, of=9)])
    assert opens_on(table, "attack", "sue") == ("medium", "open")
