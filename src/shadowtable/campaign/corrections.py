"""Correcting a roll of a finished action: the game is wound back, and played again with the same dice."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.campaign import undo
from shadowtable.campaign.commands import Correct
from shadowtable.campaign.game import Game
from shadowtable.campaign.log import Entry
from shadowtable.campaign.outlook import Outlook
from shadowtable.campaign.patches import fits, patched
from shadowtable.campaign.permission import permitted
from shadowtable.campaign.proceedings import Proceedings, new_id
from shadowtable.campaign.recall import Recall
from shadowtable.campaign.records import Played, Record
from shadowtable.campaign.replies import set_right
from shadowtable.campaign.secrets import ONLOOKER, as_heard
from shadowtable.campaign.state import State, to_document
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer, RollRequest
from shadowtable.engine.model.seats import GM, GM_ONLY, Seat
from shadowtable.errors import InputError, StaleError

REACH = 100
"""How many commands back a roll can be corrected."""
OPEN = Answer(kept=False)
TOO_LATE = "Too much has happened since that roll. Undo back to it, or set the result by hand."


def corrected(state: State, command: Correct, record: Record, rng: Random) -> tuple[Record, Game[Any]]:
    """The correction's record, without its patches, and the game as it then is."""
    entry = standing_entry(state, command.entry)
    card = next((each for each in entry.cards if each.run and each.key == command.card), None)
    if card is None:
        raise StaleError("That roll is not part of the action.")
    span = _span(state.history, card.run)
    runs = [run for each in _in_force(span) for run in each.played]
    as_it_was = _Replay(state, span, runs, rng)
    # Whatever could not be played again just as it went would be lost.
    same_world = to_document(state.system, as_it_was.game)["world"] == state.document["world"]
    if not same_world or as_it_was.game.paused.keys() != state.game.paused.keys():
        raise StaleError(TOO_LATE)
    if (card.run, card.request) not in as_it_was.rolls:
        raise StaleError(TOO_LATE)
    run, request, answer = as_it_was.rolls[card.run, card.request]
    fix = replace(run, answers={request.key: request.filed(set_right(request, answer, command))})
    replay = _Replay(state, span, [*runs, fix], rng)
    title = f"Corrected: {entry.title}"
    record = replace(record, title=title, played=(fix, *replay.played), dice=True, since=span[0].deed)
    return _telling(record, _standing(span), replay, entry, rng), replay.game


def standing_entry(state: State, key: str) -> Entry:
    entry = next((each for each in _standing(state.history[-REACH:]) if each.id == key), None)
    if entry is None:
        raise StaleError(f"That is undone, corrected already, or more than {REACH} commands ago.")
    return entry


def _in_force(records: Sequence[Record]) -> list[Record]:
    """Oldest first, without undos, redos and what is undone by now."""
    return [each for each, undone in undo.with_fates(records[::-1]) if not (undone or each.turns_back)][::-1]


def _standing(records: Sequence[Record]) -> list[Entry]:
    """What the log tells of deeds that are neither undone nor corrected, oldest first."""
    standing = _in_force(records)
    replaced = {key for each in standing for key in each.replaces}
    return [entry for each in standing for entry in each.entries if entry.id not in replaced]


def _span(history: Sequence[Record], run: str) -> Sequence[Record]:
    """From the start of the run's deed, or of any that was undone, redone or corrected since."""
    needed = {
        each.declaration.deed for record in history for each in record.played if each.declaration.id == run
    }
    if needed:
        for back, record in enumerate(reversed(history), 1):
            needed.update(record.undoes, record.redoes, filter(None, [record.since]))
            needed -= {record.deed} if record.opens else set()
            if not needed:
                return history[-back:]
    raise StaleError(TOO_LATE)


class _Replay:
    def __init__(self, state: State, span: Sequence[Record], runs: Sequence[Played], rng: Random) -> None:
        self.system, self.rng, self.recall = state.system, rng, Recall.of(runs, replaying=True)
        self.game = State.of(
            state.system, patched(state.document, undo.Retraction("", tuple(span), ()).patches)
        ).game
        self.entries: list[Entry] = []
        self.played: list[Played] = []
        self.dropped: list[Record] = []
        self.rolls: dict[tuple[str, str], tuple[Played, RollRequest, Answer]] = {}
        for record in _in_force(span):
            if not record.since:
                self._again(record)

    def _again(self, record: Record) -> None:
        table = Proceedings(self.system, self.game, replace(record, title=""), self.rng, self.recall)
        first = record.played[0].declaration if record.played else None
        try:
            if record.answered:
                waiting, *keys = record.answered
                own = (each.answers for each in record.played if each.declaration.id == waiting)
                given = {key: answer for answers in own for key, answer in answers.items()}
                for key in keys:
                    self._answer(table, waiting, given[key])
            elif record.cancels:
                if record.cancels in table.paused:
                    table.cancel(record.cancels)
            elif first and first.id == record.id:
                outlook = Outlook(self.system, self.game.world)
                permitted(self.game, outlook, Seat(first.seat), first.action, first.actor)
                table.start(first)
            else:
                self._patch(record)
                return
            table.follow_up()
        except InputError:
            self.dropped.append(record)
            return
        self._keep_for_later(table, record)
        self.game = table.game
        self.entries += table.entries
        self.played += table.record.played
        for run in table.runs:
            for request in run.tape.requests:
                if isinstance(request, RollRequest) and (answer := run.tape.answers.get(request.key)):
                    self.rolls[run.declaration.id, request.key] = Played(run.declared), request, answer

    def _answer(self, table: Proceedings, waiting: str, given: Answer) -> None:
        """An answer that nobody needs any more is left out."""
        paused = table.paused.get(waiting)
        if paused is None:
            return
        run = table.peek(paused)
        request = next((each for each in run.tape.requests if each.slot == given.slot), None)
        answer = self.recall.thrown(waiting, request, self.rng, given) if request else None
        if request is None or answer is None:
            return
        if isinstance(request, RollRequest) and request.who:
            paid = paused.answers.get(request.key, Answer()).boosts
            for boost in run.boosts(request, paid).values():
                if boost.key in answer.boosts:
                    table.pay_for(boost, request.who.id)
        table.go_on(paused, {request.key: answer})

    def _keep_for_later(self, table: Proceedings, record: Record) -> None:
        """An action that now waits for something new has yet to reach these rolls. Their dice must stand."""
        for run in record.played:
            if paused := table.paused.get(run.declaration.id):
                waits_on = {prompt.key for prompt in paused.prompts}
                # A boost that is not reached is not paid for, so it is offered again.
                later = {
                    key: self.recall.unboosted(run.declaration.id, key, given)
                    for key, given in run.answers.items()
                    if not (given.boosts or key in waits_on or paused.answers.get(key, OPEN).kept)
                }
                table.paused[run.declaration.id] = replace(paused, answers={**paused.answers, **later})

    def _patch(self, record: Record) -> None:
        """For an import, whose file is gone."""
        before = State.of(self.system, to_document(self.system, self.game))
        if not fits(before.document, (each for each in record.patches if not each.follows)):
            raise StaleError(TOO_LATE)
        self.game = before.after(replace(record, patches=before.refitted(record.patches))).game
        self.entries += record.entries


def _telling(record: Record, old: Sequence[Entry], replay: _Replay, fixed: Entry, rng: Random) -> Record:
    """The entries that now read differently take the place of the old ones."""
    new = replay.entries
    was, now = ({_gist(each, GM) for each in entries} for entries in (old, new))
    replaced = [each for each in old if _gist(each, GM) not in now]
    told = [replace(each, deed=record.deed, corrects=True) for each in new if _gist(each, GM) not in was]
    if not told or replay.dropped:
        lines = tuple(Line(f"No longer happens: {each.title}.", each.audience) for each in replay.dropped)
        clock, audience = replay.game.world.clock, fixed.title_audience
        notice = Entry(new_id(rng), record.deed, record.title, audience, lines=lines, clock=clock)
        told.append(replace(notice, calendar=replay.game.world.calendar))
    seats = {
        ONLOOKER,
        *(Seat(audience) for each in (*replaced, *told) for audience in each.audiences if audience),
    }
    noticed = any(_heard(replaced, seat) != _heard(told, seat) for seat in seats)
    if not noticed:
        told = [replace(each, audience=GM_ONLY) for each in told]
    audience = fixed.title_audience if noticed else GM_ONLY
    return replace(record, entries=tuple(told), replaces=tuple(each.id for each in replaced), audience=audience)


def _heard(entries: Sequence[Entry], seat: Seat) -> list[object]:
    return [_gist(each, seat) for each in entries if seat.hears(each.audience)]


def _gist(entry: Entry, seat: Seat) -> object:
    heard = as_heard(entry, seat)
    return heard.title, heard.cards, heard.lines
