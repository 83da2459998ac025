"""What the seats share for one history, as an `Outlook` is what they share for one world."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice

from shadowtable.campaign import hearing, undo
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.records import Record
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.seats import Seat

LOG_LENGTH = 25


class Tidings:
    def __init__(self, history: Sequence[Record], earlier: Mapping[Seat, list[Heard]] | None = None) -> None:
        self.history = history
        self._earlier = earlier or {}  # What seats had heard before the last record.
        self._heard: dict[Seat, list[Heard]] = {}

    def followed_by(self, history: Sequence[Record]) -> "Tidings":
        """For a history with one record more. Most only add to the log, so the rest is not read again."""
        return Tidings(history, None if history[-1].turns_back or history[-1].replaces else self._heard)

    def heard_by(self, seat: Seat) -> Sequence[Heard]:
        """The newest first. Players who have lately been told nothing in private get the very same list."""
        return self._heard_by(seat) if seat.gm or seat.character in self._addressed else self._public

    def latest_undone(self, seat: Seat) -> undo.Retraction | None:
        return undo.latest_undone(self.history, seat) if seat.character in self._undoers else None

    def _heard_by(self, seat: Seat) -> list[Heard]:
        if seat not in self._heard:
            unread = self.history[-1:] if seat in self._earlier else reversed(self.history)
            heard = chain(hearing.heard(unread, seat), self._earlier.get(seat, ()))
            self._heard[seat] = list(islice(heard, LOG_LENGTH))
        return self._heard[seat]

    @worked_out
    def _public(self) -> list[Heard]:
        return self._heard_by(ONLOOKER)

    @worked_out
    def _addressed(self) -> set[str]:
        """Every audience, as far back as the public log goes."""
        oldest = self._public[-1].record if len(self._public) == LOG_LENGTH else None
        audiences: set[str] = set()
        for record in reversed(self.history):
            audiences.add(record.audience)
            for entry in record.entries:
                audiences.update([entry.audience], entry.audiences)
            if record is oldest:
                break
        return audiences

    @worked_out
    def _undoers(self) -> set[str | None]:
        return {record.seat for record in self.history if record.undoes}
