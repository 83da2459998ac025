"""Carrying out a command: the one way in which a campaign changes."""

from dataclasses import replace
from random import Random
from typing import Any

from shadowtable.campaign import undo
from shadowtable.campaign.actions import actions_of, permitted
from shadowtable.campaign.commands import Act, Amend, Cancel, Command, Prepared, Reply, Undo
from shadowtable.campaign.log import Entry
from shadowtable.campaign.patches import rebased
from shadowtable.campaign.replies import answer_to, overruled
from shadowtable.campaign.run import Run
from shadowtable.campaign.state import Declaration, Game, Paused, Record, State
from shadowtable.engine.ledger import entered
from shadowtable.engine.ruleset import Boost
from shadowtable.engine.scene import Line
from shadowtable.engine.seats import EVERYONE, Seat
from shadowtable.engine.tape import Answer
from shadowtable.engine.world import Booking
from shadowtable.errors import ForbiddenError, IllegalError, InputError, StaleError

MAX_WAITING = 40
MAX_FOLLOW_UPS = 5000


def execute(state: State, seat: Seat, command: Command, rng: Random) -> State:
    """The state after a command, whose record is the last of its history. A refusal is an `InputError`."""
    table = _Table(state, seat, rng)
    match command:
        case Act():
            table.act(command)
        case Reply():
            table.reply(command)
        case Amend():
            table.amend(command)
        case Cancel():
            table.cancel(command)
        case Prepared():
            table.carry_out(command)
        case Undo():
            return state.after(table.undo(command))
    table.work_through_queue()
    game = Game(table.world, table.paused)
    patches = state.patches_to(game)
    return state.after(replace(table.record, patches=patches, entries=tuple(table.entries)), game)


class _Table:
    """The game while one command is working on it."""

    def __init__(self, state: State, seat: Seat, rng: Random) -> None:
        self.state, self.seat, self.rng = state, seat, rng
        self.actions = actions_of(state.system)
        self.world, self.paused = state.world, dict(state.game.paused)
        self.entries: list[Entry] = []
        self.record = Record(self._new_id(), "", seat=seat.character, opens=True)

    def act(self, command: Act) -> None:
        action, deed = permitted(self.state, self.seat, command.action, command.actor), self.record.deed
        declaration = Declaration(
            deed,
            deed,
            action.key,
            action.version,
            command.actor,
            command.values,
            self.seat.character,
            command.throw,
        )
        self._settle(self._run(declaration))
        if len(self.paused) > max(MAX_WAITING, len(self.state.game.paused)):
            raise InputError(f"{MAX_WAITING} actions are waiting already. Finish or cancel one first.")
        self._check_nobody_is_missed()

    def carry_out(self, command: Prepared) -> None:
        self._gm_only("import a file")
        action, deed = command.action, self.record.deed
        declaration = Declaration(deed, deed, action.key, action.version)
        self._settle(Run(self.state.ruleset, action, declaration, self.world, self.rng))

    def reply(self, command: Reply) -> None:
        paused = self._take_up(command.waiting)
        prompt = next((each for each in paused.prompts if each.key == command.prompt), None)
        if prompt is None:
            raise StaleError("That has been answered already.")
        if not self.seat.hears(prompt.audience):
            raise ForbiddenError("That is for someone else to answer.")
        run = self._run(paused.declaration, paused)
        request = next((each for each in run.tape.requests if each.key == prompt.key), None)
        if paused.declaration.version != run.action.version:
            self._start_again(paused, run.action.version)
        elif request is None:
            self._settle(run)
        else:
            answer, boost = answer_to(run, request, command)
            if boost:
                self._pay_for(boost, request.roller.who.id)  # type: ignore[union-attr]
            self._go_on(paused, prompt.key, answer)

    def _pay_for(self, boost: Boost, who: str) -> None:
        """Karma that a boost takes is booked, so that the ledger still explains the balance."""
        world = self.world
        payer = boost.pay(world.characters[who])
        if karma := payer.karma - world.characters[who].karma:
            world = entered(world, Booking(who, world.clock, boost.note, karma))
        self.world = replace(world, characters={**world.characters, who: payer})

    def amend(self, command: Amend) -> None:
        self._gm_only("change a roll")
        paused = self._take_up(command.waiting)
        if not any(card.key == command.card for card in paused.entry.cards):
            raise StaleError("That roll is no longer part of the action.")
        self._go_on(paused, command.card, overruled(paused.answers[command.card], command.count))

    def cancel(self, command: Cancel) -> None:
        self._gm_only("cancel an action")
        entry = self._waiting(command.waiting).entry
        del self.paused[command.waiting]
        title = f"Cancelled: {entry.title}"
        self.entries.append(replace(entry, id=self._new_id(), deed=self.record.deed, title=title))
        self.record = replace(self.record, title=title, audience=entry.audience)

    def undo(self, command: Undo) -> Record:
        retraction = undo.latest(self.state.history, self.seat)
        if retraction is None or retraction.deed != command.deed:
            raise StaleError("Something else has happened since, so nothing was undone.")
        if not retraction.open_to(self.seat):
            raise ForbiddenError("Only the GM can undo that: dice were rolled, or others have acted on it.")
        entries = tuple(
            Entry(
                self._new_id(), self.record.deed, f"Undone: {deed.title}", deed.audience, clock=self.world.clock
            )
            for deed in retraction.deeds
        )
        undoes = tuple(deed.deed for deed in retraction.deeds)
        patches = tuple(rebased(self.state.document, retraction.patches))
        return replace(self.record, patches=patches, entries=entries, opens=False, undoes=undoes)

    def work_through_queue(self) -> None:
        """Start what has fallen due, in order. While one of those waits, so do the rest."""
        for _ in range(MAX_FOLLOW_UPS):
            queue = self.world.queue
            if not queue or queue[0].at > self.world.clock:
                return
            if any(paused.declaration.queued for paused in self.paused.values()):
                return
            due, self.world = queue[0], self.world.after_the_first_due()
            version = self.actions[due.action].version
            self._settle(
                self._run(
                    Declaration(
                        self._new_id(),
                        self.record.deed,
                        due.action,
                        version,
                        due.actor,
                        due.values,
                        queued=True,
                    )
                )
            )
        raise InputError("Too much would happen at once. Pass the time in shorter steps.")

    def _run(self, declaration: Declaration, paused: Paused[Any] | None = None) -> Run:
        return Run(
            self.state.ruleset, self.actions[declaration.action], declaration, self.world, self.rng, paused
        )

    def _settle(self, run: Run) -> None:
        self.world, entry = run.world, run.entry()
        if not self.record.title:
            self.record = replace(self.record, title=entry.title, audience=entry.audience)
        self.record = replace(self.record, dice=self.record.dice or bool(entry.cards))
        if run.waiting:
            self.paused[entry.id] = run.paused()
            return
        self.paused.pop(entry.id, None)
        if not (entry.cards or entry.lines) and (run.action.quiet or run.declaration.queued):
            return
        last = self.entries[-1] if self.entries else None
        if run.declaration.queued and last and last.audience == entry.audience:
            # What follows from an action is told in the same summary.
            self.entries[-1] = replace(last, cards=last.cards + entry.cards, lines=last.lines + entry.lines)
        else:
            self.entries.append(replace(entry, id=self._new_id()))

    def _go_on(self, paused: Paused[Any], key: str, answer: Answer) -> None:
        self._settle(self._run(paused.declaration, replace(paused, answers={**paused.answers, key: answer})))

    def _start_again(self, paused: Paused[Any], version: int) -> None:
        notice = Line("This rule changed in an update of Shadowtable, so the action starts again.", EVERYONE)
        fresh = replace(paused, answers={}, preamble=(*paused.preamble, notice))
        self._settle(self._run(replace(paused.declaration, version=version), fresh))

    def _waiting(self, key: str) -> Paused[Any]:
        if key not in self.paused or not self.seat.hears(self.paused[key].entry.audience):
            raise StaleError("That action is no longer waiting.")
        return self.paused[key]

    def _take_up(self, key: str) -> Paused[Any]:
        """This command continues the deed of a waiting action."""
        paused = self._waiting(key)
        self.record = replace(self.record, deed=paused.declaration.deed, opens=False)
        return paused

    def _check_nobody_is_missed(self) -> None:
        gone = self.state.world.characters.keys() - self.world.characters.keys()
        for paused in self.paused.values():
            declared = paused.declaration
            if gone & {
                declared.actor,
                *(key for value in declared.values.values() for key in value.split(",")),
            }:
                raise IllegalError("A waiting action involves them. Finish or cancel it first.")

    def _gm_only(self, what: str) -> None:
        if not self.seat.gm:
            raise ForbiddenError(f"Only the GM can {what}.")

    def _new_id(self) -> str:
        # Random, so that a gap in the ids never betrays a secret action.
        return f"{self.rng.getrandbits(40):010x}"
