"""Carrying out a command: the one way in which a campaign changes."""

from collections.abc import Collection
from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.campaign import backlog, undo
from shadowtable.campaign.commands import (
    Act,
    Amend,
    Cancel,
    Command,
    Correct,
    Prepared,
    Redo,
    Reply,
    RollAll,
    Undo,
)
from shadowtable.campaign.corrections import corrected
from shadowtable.campaign.forecasts import check_sight
from shadowtable.campaign.game import Declaration, Paused
from shadowtable.campaign.log import Entry
from shadowtable.campaign.patches import rebased
from shadowtable.campaign.permission import permitted
from shadowtable.campaign.proceedings import Proceedings, new_id
from shadowtable.campaign.records import Record
from shadowtable.campaign.replies import answer_to, overruled, usual_answer
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action
from shadowtable.engine.model.glimpses import as_believed
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError

MAX_WAITING = 40
MAX_ROUNDS_OF_ANSWERS = 20  # For one press, so that an action which keeps asking stalls nobody.
_FOR_THE_GM = {
    Prepared: "import a file",
    RollAll: "roll for everyone",
    Amend: "change a roll",
    Correct: "correct a roll",
    Cancel: "cancel an action",
}


def execute(state: State, seat: Seat, command: Command, rng: Random, at: int = 0) -> State:
    """The state after a command, whose record is the last of its history. A refusal is an `InputError`."""
    if not seat.gm and seat.character not in state.world.characters:
        raise ForbiddenError("Your character is no longer at the table. Ask the GM for the join link.")
    if not seat.gm and type(command) in _FOR_THE_GM:
        raise ForbiddenError(f"Only the GM can {_FOR_THE_GM[type(command)]}.")
    match command:
        case Undo():
            return state.after(_undo(state, seat, command, _opening(seat, rng, at), rng))
        case Redo():
            return _noting_sights(state, state.after(_redo(state, seat, command, _opening(seat, rng, at), rng)))
        case Correct():
            record, game = corrected(state, command, _opening(seat, rng, at), rng)
        case _:
            table = played(state, seat, command, rng, at)
            record, game = table.record, table.game
    return _noting_sights(state, state.after(replace(record, patches=state.patches_to(game)), game))


def played(state: State, seat: Seat, command: Command, rng: Random, at: int = 0) -> Proceedings:
    """A command that moves the game on, with all that it sets off."""
    record = _opening(seat, rng, at)
    if isinstance(command, Prepared):
        record = replace(record, filed=command.filed, binned=command.binned)
    table, deed = Proceedings(state.system, state.game, record, rng), record.deed
    match command:
        case Act():
            _act(table, state, seat, command, deed)
        case Prepared(action):
            table.start(Declaration(deed, deed, action.key, action.version), action)
        case Reply():
            _reply(table, seat, command)
        case RollAll():
            _roll_all(table, _waiting(table, seat, command.waiting), command.but.split(","))
        case Amend():
            _amend(table, _waiting(table, seat, command.waiting), command)
        case Cancel():
            table.cancel(_waiting(table, seat, command.waiting).declaration.id)
    if isinstance(command, Act | Prepared) and table.runs[0].scene.passes_turn:
        # Such as by taking whoever has it off the table.
        backlog.hold_the_turn(table.runs[0].scene, state.game.paused.values())
    table.follow_up()
    return table


def _noting_sights(before: State, after: State) -> State:
    """It goes by the tokens that players are shown, which pushes need anyway. The unseen play no part."""
    record, old, new = after.history[-1], before.world.map, after.world.map
    if record.seat is None or record.dice or not (old and new):
        return after
    appeared = after.known_to(ONLOOKER).places.keys() - before.known_to(ONLOOKER).places.keys()
    if new.opened - old.opened or any(after.world.characters[key].npc for key in appeared):
        return replace(after, history=(*after.history[:-1], replace(record, scouts=True)))
    return after


def _opening(seat: Seat, rng: Random, at: int) -> Record:
    deed = new_id(rng)
    return Record(deed, "", seat=seat.character, opens=True, id=deed, at=at)


def _act(table: Proceedings, state: State, seat: Seat, act: Act, deed: str) -> None:
    action = permitted(state.game, state.outlook, seat, act.action, act.actor)
    declaration = Declaration(
        deed, deed, action.key, action.version, act.actor, act.values, seat.character, act.throw
    )
    changed = state.world.map.last_seen.keys() if state.world.map and not seat.gm else set()
    if changed and (action.group or declaration.named & changed):
        _start_in_the_dark(table, state, action, declaration)
    else:
        _start(table, action, declaration)
    if len(table.paused) > max(MAX_WAITING, len(state.game.paused)):
        raise InputError(f"{MAX_WAITING} actions are waiting already. Finish or cancel one first.")
    gone = state.world.characters.keys() - table.world.characters.keys()
    for declared in (each.declaration for each in table.paused.values() if gone):
        if gone & {declared.actor, *declared.named}:
            raise IllegalError("A waiting action involves them. Finish or cancel it first.")


def _start(table: Proceedings, action: Action, declaration: Declaration) -> None:
    table.start(declaration)
    check_sight(table.runs[0].scene, action)


def _start_in_the_dark(table: Proceedings, state: State, action: Action, declaration: Declaration) -> None:
    """Something has befallen an NPC out of sight. A refusal is one that the player would have had anyway."""
    believed = replace(state.game, world=as_believed(state.world))
    trial = Proceedings(state.system, believed, table.record, Random(0))
    _start(trial, action, declaration)
    tried = trial.runs[0].declared
    unseen = [
        each
        for key, each in state.world.characters.items()
        if key in tried.named and out_of_sight(state.world, each)
    ]

    def in_vain(scene: TableScene) -> None:
        scene.declare(f"{scene.actor.name}: {action.label}", about=unseen)
        scene.say(
            f"Nothing comes of it with {listed(each.name for each in unseen)}.", *unseen, verdict="In vain"
        )

    try:
        table.start(tried if unseen else declaration)
    except InputError:
        if not (unseen and declaration.actor):
            raise
        # It reaches them from afar, so the party is told that it failed, and the GM sees how.
        table.start(declaration, replace(action, perform=in_vain))


def _reply(table: Proceedings, seat: Seat, reply: Reply) -> None:
    paused = _waiting(table, seat, reply.waiting)
    prompt = next((each for each in paused.prompts if each.key == reply.prompt), None)
    if prompt is None:
        raise StaleError("That has been answered already.")
    if not seat.hears(prompt.audience):
        raise ForbiddenError("That is for someone else to answer.")
    table.take_up(paused)
    run = table.peek(paused)
    request = next((each for each in run.tape.requests if each.key == prompt.key), None)
    if request is None or paused.declaration.version != run.action.version:
        table.go_on(paused, {})
        return
    answer, boost = answer_to(run, request, reply)
    if boost and request.who:
        table.pay_for(boost, request.who.id)
    table.go_on(paused, {prompt.key: request.filed(answer)})


def _roll_all(table: Proceedings, paused: Paused[Any], but: Collection[str]) -> None:
    """What an answer leads to is answered too, such as the soak after a dodge."""

    def open_in(waiting: Paused[Any]) -> set[str]:
        theirs = (each for each in waiting.prompts if not (each.audience and each.audience in but))
        return {each.key for each in theirs if each.has_usual_answer}

    if not open_in(paused):
        raise StaleError("Nothing is left that the table may roll.")
    table.take_up(paused)
    for _ in range(MAX_ROUNDS_OF_ANSWERS):
        run, keys = table.peek(paused), open_in(paused)
        asked = (each for each in run.tape.requests if each.key in keys)
        answers = {each.key: each.filed(usual_answer(run, each)) for each in asked}
        table.go_on(paused, answers)
        still = table.paused.get(paused.declaration.id)
        if not (still and open_in(still) and answers and paused.declaration.version == run.action.version):
            return
        paused = still


def _amend(table: Proceedings, paused: Paused[Any], amend: Amend) -> None:
    if not any(card.key == amend.card for card in paused.entry.cards):
        raise StaleError("That roll is no longer part of the action.")
    table.take_up(paused)
    table.go_on(paused, {amend.card: overruled(paused.answers[amend.card], amend.count)})


def _waiting(table: Proceedings, seat: Seat, key: str) -> Paused[Any]:
    if key not in table.paused or not table.paused[key].known_to(seat):
        raise StaleError("That action is no longer waiting.")
    return table.paused[key]


def _undo(state: State, seat: Seat, command: Undo, record: Record, rng: Random) -> Record:
    retraction = undo.latest(state.history, seat)
    if retraction is None or retraction.deed != command.deed:
        raise StaleError("Something else has happened since, so nothing was undone.")
    if reason := retraction.bar(seat):
        raise ForbiddenError(f"Only the GM can undo that: {reason}.")
    record = replace(record, undoes=tuple(each.deed for each in retraction.deeds))
    return _turning_back(state, retraction, "Undone", record, rng)


def _redo(state: State, seat: Seat, command: Redo, record: Record, rng: Random) -> Record:
    retraction = undo.latest_undone(state.history, seat)
    if retraction is None:
        raise StaleError("There is nothing to redo.")
    if command.deed not in ("", retraction.deed):
        raise StaleError("Something else has happened since, so nothing was redone.")
    record = replace(record, redoes=tuple(each.deed for each in retraction.deeds))
    return _turning_back(state, retraction, "Redone", record, rng)


def _turning_back(state: State, retraction: undo.Retraction, word: str, record: Record, rng: Random) -> Record:
    clock, calendar = state.world.clock, state.world.calendar
    entries = tuple(
        Entry(new_id(rng), record.deed, f"{word}: {deed.title}", deed.audience, clock=clock, calendar=calendar)
        for deed in retraction.deeds
    )
    patches = state.refitted(rebased(state.document, retraction.patches))
    return replace(record, patches=patches, entries=entries, opens=False)
