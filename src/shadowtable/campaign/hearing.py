"""What one seat is told of what has happened, and of what is waiting."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from shadowtable.campaign import undo
from shadowtable.campaign.game import Game, Paused
from shadowtable.campaign.log import Entry, Prompt
from shadowtable.campaign.records import Record
from shadowtable.campaign.secrets import as_heard
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import in_sight
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import World
from shadowtable.engine.text import listed


@dataclass(frozen=True)
class Pending:
    """A waiting action."""

    entry: Entry
    prompts: tuple[Prompt, ...]
    waiting_for: tuple[str, ...]
    area: Area | None = None


@dataclass(frozen=True)
class Undoable:
    deed: str
    title: str
    warning: str = ""


class Heard(NamedTuple):
    at: int
    entry: Entry
    undone: bool
    record: Record  # With all its secrets.


def entries(newest_first: Iterable[Record], seat: Seat) -> Iterator[tuple[Entry, bool]]:
    """Log entries, each with whether it has been undone, or corrected by a later one."""
    return ((each.entry, each.undone) for each in heard(newest_first, seat))


def heard(newest_first: Iterable[Record], seat: Seat) -> Iterator[Heard]:
    replaced: set[str] = set()
    for record, undone in undo.with_fates(newest_first):
        if record.replaces and not undone and seat.hears(record.audience):
            replaced.update(record.replaces)
        for entry in reversed(record.entries):
            if seat.hears(entry.audience):
                yield Heard(record.at, as_heard(entry, seat), undone or entry.id in replaced, record)


def pending(game: Game[Any], seat: Seat) -> Iterator[Pending]:
    for paused in game.paused.values():
        if paused.known_to(seat):
            mine = tuple(_as_asked(each, seat) for each in paused.prompts if seat.hears(each.audience))
            others = (
                each.name if each.audience else "the GM"
                for each in paused.prompts
                if not seat.hears(each.audience)
            )
            area = _area_shown(game.world, paused, seat)
            yield Pending(as_heard(paused.entry, seat), mine, tuple(dict.fromkeys(others)), area)


def _area_shown(world: World, paused: Paused[Any], seat: Seat) -> Area | None:
    """Players are shown one whose source the party sees, and nothing of where it was thrown from."""
    area = paused.area
    if seat.gm or area is None:
        return area
    betrays = paused.entry.veiled and area.source == area.origin
    if betrays or not (world.map and in_sight(world, area.source)):
        return None
    return Area(area.source, area.aim, area.size, area.shape)


def offer(retraction: undo.Retraction, world: World) -> Undoable:
    going = (world.characters.get(key) for key in retraction.characters_added)
    names = [each.name for each in going if each and each.playable]
    warning = f"This takes {listed(names)} off the table, and unseats whoever plays them until they are back."
    return Undoable(retraction.deed, retraction.title, warning if names else "")


def _as_asked(prompt: Prompt, seat: Seat) -> Prompt:
    if seat.gm:
        return prompt
    return replace(prompt, numbers=tuple(number.without_secrets() for number in prompt.numbers))
