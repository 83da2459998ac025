"""Which deeds an undo takes back, and a redo brings back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from shadowtable.campaign.backlog import PLAIN_ROLLS
from shadowtable.campaign.patches import Patch
from shadowtable.campaign.records import Record
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.text import listed


@dataclass(frozen=True)
class Retraction:
    deed: str
    records: tuple[Record, ...]  # Those whose changes are turned back, oldest first.
    deeds: tuple[Record, ...]  # The first record of each deed that this undoes or redoes.

    @property
    def title(self) -> str:
        return listed(record.title for record in self.deeds)

    @property
    def patches(self) -> tuple[Patch, ...]:
        return tuple(
            patch.reversed() for record in reversed(self.records) for patch in reversed(record.patches)
        )

    @property
    def characters_added(self) -> list[str]:
        """The ids of those whom these records put on the table."""
        new = (patch for record in self.records for patch in record.patches if patch.before is None)
        paths = (patch for patch in new if patch.path[:2] == ("world", "characters") and len(patch.path) < 4)
        return [key for patch in paths for key in patch.path[2:] or patch.after]

    def bar(self, seat: Seat) -> str:
        """Why only the GM may undo it, if that keeps this seat from it."""
        if seat.gm:
            return ""
        if any(record.dice or record.seat != seat.character for record in self.records):
            return "dice were rolled, or others have acted on it"
        return "a door was opened, or someone came into view" * any(record.scouts for record in self.records)


def with_fates(newest_first: Iterable[Record]) -> Iterator[tuple[Record, bool]]:
    """Each record, and whether its deed is undone by now."""
    undone: dict[str, bool] = {}
    for record in newest_first:
        if record.turns_back:
            undone = dict.fromkeys(record.undoes, True) | dict.fromkeys(record.redoes, False) | undone
        yield record, undone.get(record.deed, False)


def latest(history: Sequence[Record], seat: Seat) -> Retraction | None:
    """The latest deed that the seat knows of, with any that have since changed the same things."""
    standing: list[Record] = []
    last, unopened, scouting = None, set[str](), set[str]()
    # Every seat asks after every command, so it looks back only to where the deeds in question began.
    for record, undone in with_fates(reversed(history)):
        if record.scouts:
            scouting.update(record.redoes)
        if undone or record.turns_back:
            continue
        standing.insert(0, replace(record, scouts=True) if record.deed in scouting else record)
        last = last or (record if seat.hears(record.audience) else None)
        unopened = unopened - {record.deed} if record.opens else unopened | {record.deed}
        if last and not unopened:
            break
    if last is None:
        return None
    deeds = {last.deed}
    while entangled := _entangled(standing, deeds, seat):
        deeds.add(entangled)
    records = tuple(record for record in standing if record.deed in deeds)
    openings = tuple(record for record in records if record.opens)
    # A deed that began before the history at hand could only be half undone.
    return Retraction(last.deed, records, openings) if len(openings) == len(deeds) else None


def open_to(history: Sequence[Record], seat: Seat) -> Retraction | None:
    """The `latest`, if the seat may undo it. For a player it is mostly another's, which is quick to tell."""
    heard = (each for each, undone in with_fates(reversed(history)) if seat.hears(each.audience) and not undone)
    last = next((each for each in heard if not each.turns_back), None)
    retraction = latest(history, seat) if last and (seat.gm or last.seat == seat.character) else None
    return retraction if retraction and not retraction.bar(seat) else None


def latest_undone(history: Sequence[Record], seat: Seat) -> Retraction | None:
    """The seat's latest undo, unless it has done something new since, or anyone has changed the same things."""
    since: list[Record] = []
    redone: list[tuple[str, ...]] = []
    for record, undone in with_fates(reversed(history)):
        if record.redoes:
            redone.append(record.redoes)
        elif record.undoes in redone:
            redone.remove(record.undoes)
        elif record.undoes and record.seat == seat.character:
            if any(_in_the_way(later, record.patches, seat) for later in since):
                return None
            openings = tuple(each for each in history if each.opens and each.deed in record.undoes)
            return Retraction(record.deed, (record,), openings) if len(openings) == len(record.undoes) else None
        elif not undone:
            if record.seat == seat.character:
                return None
            since.append(record)
    return None


def _entangled(standing: Sequence[Record], deeds: set[str], seat: Seat) -> str | None:
    changed: list[Patch] = []
    played = (each.declaration for record in standing if record.deed in deeds for each in record.played)
    befallen = {each.actor for each in played if each.queued and each.actor}
    for record in standing:
        if record.deed in deeds:
            changed += record.patches
        elif changed and (_in_the_way(record, changed, seat) or _went_on(record, befallen, seat)):
            return record.deed
    return None


def _went_on(record: Record, befallen: set[str], seat: Seat) -> bool:
    """What someone did while a consequence waited for them does not outlast its cause."""
    begun = (each.declaration for each in record.played[:1] if record.opens and seat.hears(record.audience))
    return any(each.actor in befallen and each.action not in PLAIN_ROLLS for each in begun)


def _in_the_way(record: Record, patches: Sequence[Patch], seat: Seat) -> bool:
    # A secret must not give itself away by standing in the way of a player's undo.
    meets = Patch.overlaps if seat.hears(record.audience) else Patch.clashes
    return any(meets(patch, other) for patch in record.patches if not patch.follows for other in patches)
