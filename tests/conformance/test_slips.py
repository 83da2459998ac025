"""In every system, a slip can be put right, and the table never rolls a real-dice player's dice."""

import os
from dataclasses import replace
from random import Random

import pytest

from shadowtable.campaign.commands import Act, Correct, Redo, Undo
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.state import State
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError, StaleError
from tests.support.improvising import improvise, party, play_on
from tests.support.systems import EVERY_SYSTEM

pytestmark = [
    pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 2)))),
    pytest.mark.parametrize("system", EVERY_SYSTEM),
]


def act(state, rng, action, actor="", **values):
    return execute(state, GM, Act(action=action, actor=actor, values=values), rng)


def answered(state, rng):
    while state.game.paused:
        state = execute(state, *improvise(state, rng), rng)
    return state


def in_a_fight(state, rng):
    return act(state, rng, "start-fight", encounter=next(iter(state.world.encounters)))


def standing(state):
    view = View(state, GM)
    return [entry for entry, undone in view.entries(reversed(state.history)) if not undone]


def dice_by_roll(state):
    entries = [*standing(state), *(each.entry for each in state.game.paused.values())]
    return {(card.run, card.request): card.dice for entry in entries for card in entry.cards if card.dice}


def undone(state, rng):
    return execute(state, GM, Undo(deed=View(state, GM).undoable.deed), rng)


def test_a_real_dice_player_is_never_rolled_for(system, seed):
    rng, state = Random(seed), replace(demo_campaign(system), reach=10_000)
    for key in party(state):
        state = act(state, rng, "keep-rolls", key, real="on")
    state = answered(play_on(in_a_fight(answered(play_on(state, rng, 20), rng), rng), rng, 120), rng)
    state = answered(act(state, rng, "end-fight"), rng)
    if not state.world.fight:
        state = answered(act(state, rng, "pass-time", amount="3"), rng)
    names = {state.world.characters[key].name for key in party(state)}
    cards = [card for entry in standing(state) if entry.audience for card in entry.cards if card.audience]
    own = [card for card in cards if card.name in names and card.dice]
    assert len(own) > 10
    assert [card.title for card in own if "Rolled by hand" not in card.notes] == []


def test_any_recent_roll_can_be_corrected_and_no_other_dice_change(system, seed):
    rng, corrections = Random(seed), 0
    state = in_a_fight(demo_campaign(system), rng)
    for _ in range(14):
        state = play_on(state, rng, 5)
        if rng.random() < 0.2:
            state = undone(state, rng) if View(state, GM).undoable else state
        # The log is read back as a restart would.
        state = State.of(system, state.document, [read_record(write_record(each)) for each in state.history])
        rolls = [
            (entry, card) for entry in standing(state)[:4] for card in entry.cards if card.run and card.dice
        ]
        if not rolls:
            continue
        entry, card = rng.choice(rolls)
        command = Correct(entry=entry.id, card=card.key, count=card.count + rng.choice([-2, -1, 1, 2]))
        try:
            after = execute(state, GM, command, rng)
        except StaleError:
            raise
        except InputError:  # The dice cannot show that.
            continue
        corrections += 1
        before, now = dice_by_roll(state), dice_by_roll(after)
        assert {key: now[key] for key in before if key in now} == {
            key: before[key] for key in before if key in now
        }
        told = [*standing(after), *(each.entry for each in after.game.paused.values())]
        assert any(
            f"The GM changed {card.count} to {command.count}" in each.notes for e in told for each in e.cards
        )
        assert undone(after, rng).document == state.document
        state = after
    assert corrections > 3


def test_redo_brings_back_all_that_was_undone(system, seed):
    rng = Random(seed)
    state = played = play_on(in_a_fight(demo_campaign(system), rng), rng, 40)
    for _ in range(8):
        state = undone(state, rng)
    assert state.document != played.document
    for _ in range(8):
        state = execute(state, GM, Redo(), rng)
    assert state.document == played.document
    assert View(state, GM).redoable is None
    assert standing(state)[-len(standing(played)) :] == standing(played)
