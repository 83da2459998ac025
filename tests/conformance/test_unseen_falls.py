"""Two games that differ only in whether an NPC out of sight is down look alike to players as turns pass."""

from copy import copy
from dataclasses import replace
from difflib import unified_diff

import pytest

from shadowtable.campaign.commands import Act
from shadowtable.campaign.founding import beginning_with
from shadowtable.campaign.roster import FELL_UNSEEN
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.rulesets.minced.health.elements import ACID
from shadowtable.web.rendering import regions
from shadowtable.web.tv_regions import of_the_game
from tests.conformance.test_map_rules import each_system
from tests.support.improvising import SameFace
from tests.support.maps import OFFICE, THE_FIVE, MappedTable


class Twins:
    """A table with foes in plain view. Once `part` has put one out of sight, there is a second to change."""

    def __init__(self, system):
        self.table = table = MappedTable(system)
        self.foe, self.other, *_ = table.bring_foes()
        self.seat, self.step = Seat(table.party[0].id), 0
        self.turns = []  # The GM's row for the foe in the changed game, at each of its turns.

    def start(self):
        who = ",".join(each.id for each in (*self.table.party[:2], self.foe, self.other))
        self.table.state = execute(
            self.table.state, GM, Act(action="start-fight", values={"who": who}), SameFace(0)
        )

    def part(self):
        self.table.put(self.foe, *OFFICE)
        return copy(self.table)

    def send(self, changed, command):
        self.step += 1
        while (row := View(changed.state, GM).current) and changed.world.fight.owed:
            self.turns.append(row)
            changed.act("next-turn")
        for each in (self.table, changed):
            each.state = execute(each.state, GM, command, SameFace(self.step))
        plain, other = (self.told(each.state).split() for each in (self.table, changed))
        assert not " ".join(unified_diff(plain, other, n=8))
        if (row := View(changed.state, GM).current) and row.id == self.foe.id and not changed.world.fight.owed:
            self.turns.append(row)

    def pass_rounds(self, changed, count):
        last = self.table.world.fight.round + count
        while self.table.world.fight.round < last:
            self.send(changed, Act(action="next-turn"))
        plain, other = (
            (regions(View(x.state, self.seat)), of_the_game(x.state)) for x in (self.table, changed)
        )
        assert plain == other

    def told(self, state):
        view = View(state, self.seat)
        return repr(
            [view.figures, view.round, view.pending, view.log, view.undoable, view.end_turn, view.moves]
        )


def kill(table, foe):
    if table.state.system == "sr2":
        table.act("mark", foe.id, track="physical", marked=10)
    else:
        table.act("damage", foe.id, boxes=40, amount=90)
    table.answer_everything()
    assert table.view().figure(foe.id).glance.out


def mark(share):
    def marking(table, foe):
        for track in table.view().figure(foe.id).glance.tracks:
            if track.key in ("hp", "wound", "physical"):
                boxes = int(track.size * share)
                table.act("mark", foe.id, track=track.key, marked=track.size - boxes if track.bar else boxes)
                table.answer_everything()

    return marking


# Only in two systems do wounds move initiative.
@pytest.mark.parametrize(
    ("system", "befall"), [*((each, kill) for each in THE_FIVE), ("minced", mark(0.6)), ("sr2", mark(0.6))]
)
def test_a_foe_who_is_hurt_or_falls_unseen_keeps_their_place_in_the_order(system, befall):
    twins = Twins(system)
    twins.start()
    changed = twins.part()
    befall(changed, twins.foe)
    twins.pass_rounds(changed, 2)
    assert twins.turns and all((each.place.note == FELL_UNSEEN) == (befall is kill) for each in twins.turns)
    if befall is kill:
        changed.put(twins.foe, 10, 6)
        until = changed.world.fight.round + 2
        while changed.world.fight.round < until:
            changed.act("next-turn")
            assert changed.world.fight.current != twins.foe.id


def test_a_foe_who_fell_unseen_is_not_missed_when_a_fight_starts():
    twins = Twins("sr2")
    changed = twins.part()
    kill(changed, twins.foe)
    twins.send(changed, Act(action="start-fight"))
    assert changed.world.fighting(twins.foe)


@each_system
def test_a_foe_who_was_left_for_dead_and_gets_up_unseen_is_owed_their_turns(system):
    twins = Twins(system)
    twins.start()
    while twins.table.world.fight.current == twins.foe.id:
        twins.table.act("next-turn")
    kill(twins.table, twins.foe)
    changed = twins.part()
    mark(0)(changed, twins.foe)
    assert not changed.view().figure(twins.foe.id).glance.out
    twins.pass_rounds(changed, 2)
    assert twins.turns and {each.id for each in twins.turns} == {twins.foe.id}


def test_a_foe_whom_acid_kills_unseen_as_their_turn_begins_still_seems_to_take_it():
    twins = Twins("minced")
    table, foe = twins.table, twins.foe
    table.fight_until(table.party[0])
    eaten = table[foe.id].under(Effect(ACID, "Acid", level=900))
    table.state = beginning_with(
        "minced", replace(table.world, characters={**table.world.characters, foe.id: eaten})
    )
    table.put(foe, *OFFICE)
    while not table[foe.id].dead:
        table.act("next-turn")
    current = View(table.state, twins.seat).current
    assert (current.id, current.glance.out) == (foe.id, False)
