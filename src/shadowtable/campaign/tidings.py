"""What the seats share for one history, as an `Outlook` is what they share for one world."""

from collections.abc import Sequence
from itertools import islice

from shadowtable.campaign import hearing, undo
from shadowtable.campaign.hearing import Heard
from shadowtable.campaign.records import Record
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.model.seats import Seat

LOG_LENGTH = 25


class Tidings:
    def __init__(self, history: Sequence[Record]) -> None:
        self.history = history

    def heard_by(self, seat: Seat) -> Sequence[Heard]:
        """The newest first. Players who have lately been told nothing in private get the very same list."""
        return self._heard_by(seat) if seat.gm or seat.character in self._addressed else self._public

    def latest_undone(self, seat: Seat) -> undo.Retraction | None:
        return undo.latest_undone(self.history, seat) if seat.character in self._undoers else None

    def _heard_by(self, seat: Seat) -> list[Heard]:
        return list(islice(hearing.heard(reversed(self.history), seat), LOG_LENGTH))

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
