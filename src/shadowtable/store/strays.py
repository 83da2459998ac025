"""Pictures that nothing leads to any more: replaced portraits and maps, and what a deleted run left behind."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db.models import Q

from shadowtable.campaign.state import HISTORY
from shadowtable.runs.links import links_in
from shadowtable.runs.notes import UNFILED, Kind
from shadowtable.store import campaigns, models, pictures
from shadowtable.store.locks import taking_turns
from shadowtable.store.models import Campaign

_TILE = re.compile(r"(-\d+){3}$")  # The rest of its key is its map's.
_WORD = re.compile(r"[\w-]+")


def sparing(campaign: Campaign) -> AbstractContextManager[None]:
    """Held from keeping a picture until something names it, so that it is not taken for a stray."""
    return taking_turns(f"importing {campaign.id}")


@contextmanager
def making_room(campaign: Campaign) -> Iterator[None]:
    """For new pictures. The strays go first, so that they never count against the limit."""
    with sparing(campaign):
        discard(campaign)
        yield


def discard(campaign: Campaign) -> None:
    """A run lists its pictures, in the bin too, so those stay until the GM deletes them."""
    with sparing(campaign):
        runs = models.Note.objects.filter(campaign=campaign, kind=Kind.RUN).values("key")
        listed = ~Q(name="") & (Q(run=UNFILED) | Q(run__in=runs))
        if not (loose := dict(pictures.of(campaign).exclude(listed).values_list("key", "name_key"))):
            return
        named = {word for text in _holders(campaign) for word in _WORD.findall(text)}
        loose = {key: name for key, name in loose.items() if _TILE.sub("", key) not in named}
        unlinked = set(filter(None, loose.values()))
        if unlinked:
            own = set(pictures.of(campaign).filter(listed).values_list("run", "name_key"))
            for run, names in _links(campaign):
                unlinked.difference_update(name for name in names if (run, name) not in own)
                if not unlinked:
                    break
        pictures.discard(campaign, [key for key, name in loose.items() if not name or name in unlinked])


def _holders(campaign: Campaign) -> Iterator[str]:
    """All that can hold a picture's key. The game is last: what leaves it meanwhile is in its records."""
    yield from map(json.dumps, models.Note.objects.filter(campaign=campaign).values_list("data", flat=True))
    yield from map(
        json.dumps, models.Showing.objects.filter(campaign=campaign).values_list("pictures", flat=True)
    )
    last, state = campaigns.last_number(campaign), campaigns.load(campaign)
    yield json.dumps(state.document)
    # From the database, because amid a run of undos another process may have more of them at hand.
    reach = HISTORY * (3 if state.history[-1].turns_back else 1)
    records = models.Command.objects.filter(campaign=campaign, number__gt=last - reach)
    yield from records.values_list("record", flat=True).iterator(50)


def _links(campaign: Campaign) -> Iterator[tuple[str, Iterable[str]]]:
    """Of each note and each earlier version: its run, and the keys of the names that it links to."""
    for run, names in models.Note.objects.filter(campaign=campaign).values_list("run", "links"):
        yield run, names.split("\n")
    earlier = models.Version.objects.filter(note__campaign=campaign, text__contains="[")
    for run, text in earlier.values_list("note__run", "text").iterator(20):
        yield run, [key for link in links_in(text) for key in link.keys]
