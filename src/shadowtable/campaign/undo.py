"""Which deeds an undo takes back."""

from collections.abc import Sequence
from dataclasses import dataclass

from shadowtable.campaign.patches import Patch
from shadowtable.campaign.state import Record
from shadowtable.engine.explained import listed
from shadowtable.engine.seats import Seat


@dataclass(frozen=True)
class Retraction:
    deed: str
    records: tuple[Record, ...]  # Oldest first.

    @property
    def deeds(self) -> list[Record]:
        """The first record of each deed."""
        return [record for record in self.records if record.opens]

    @property
    def title(self) -> str:
        return listed(record.title for record in self.deeds)

    @property
    def patches(self) -> tuple[Patch, ...]:
        return tuple(
            patch.reversed() for record in reversed(self.records) for patch in reversed(record.patches)
        )

    def open_to(self, seat: Seat) -> bool:
        """Once dice have been seen, or someone else is involved, only the GM may undo."""
        return seat.gm or all(record.seat == seat.character and not record.dice for record in self.records)


def latest(history: Sequence[Record], seat: Seat) -> Retraction | None:
    """The latest deed that the seat knows of, with any that have since changed the same things."""
    standing: list[Record] = []
    last, gone, unopened = None, set[str](), set[str]()
    # Every seat asks after every command, so it looks back only to where the deeds in question began.
    for record in reversed(history):
        gone.update(record.undoes)
        if record.deed in gone or record.undoes:
            continue
        standing.insert(0, record)
        last = last or (record if seat.hears(record.audience) else None)
        unopened = unopened - {record.deed} if record.opens else unopened | {record.deed}
        if last and not unopened:
            break
    if last is None:
        return None
    deeds = {last.deed}
    while entangled := _entangled(standing, deeds, seat):
        deeds.add(entangled)
    retraction = Retraction(last.deed, tuple(record for record in standing if record.deed in deeds))
    # A deed that began before the history at hand could only be half undone.
    return retraction if len(retraction.deeds) == len(deeds) else None


def _entangled(standing: Sequence[Record], deeds: set[str], seat: Seat) -> str | None:
    changed: list[Patch] = []
    for record in standing:
        # A secret effect must not give itself away by standing in the way of a player's undo.
        in_the_way = Patch.overlaps if seat.hears(record.audience) else Patch.clashes
        if record.deed in deeds:
            changed += record.patches
        elif changed and any(in_the_way(patch, other) for patch in record.patches for other in changed):
            return record.deed
    return None
