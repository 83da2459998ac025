"""A campaign's notes. They are in the database, but no command patches them, so no undo takes prose back."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from shadowtable.errors import InputError, StaleError
from shadowtable.runs.links import PICTURE, Index, Link, Target, links_in, relinked
from shadowtable.runs.markdown import unmarked
from shadowtable.runs.merging import Merge, merged
from shadowtable.runs.names import Names, name_for_a_file, name_key, one_line
from shadowtable.runs.notes import MAX_NOTES, Kind, Note, checked_text, checked_title
from shadowtable.store import campaigns, models, pictures, versions
from shadowtable.store.locks import taking_turns, writing
from shadowtable.store.models import Campaign

GM_OWNED = ""
MOST_FOUND = 50
FIELDS = tuple(Note.model_fields)


class Found(NamedTuple):
    key: str
    kind: str
    title: str
    excerpt: str


def of(campaign: Campaign, owner: str = GM_OWNED, *, deleted: bool = False) -> QuerySet[models.Note]:
    return models.Note.objects.filter(campaign=campaign, owner=owner, deleted=deleted).order_by("place", "id")


def read(rows: QuerySet[models.Note]) -> list[Note]:
    return [Note(**each) for each in rows.values(*FIELDS)]


def find(campaign: Campaign, key: str, owner: str = GM_OWNED) -> Note | None:
    """Deleted or not."""
    rows = models.Note.objects.filter(campaign=campaign, owner=owner, key=key)
    return next(iter(read(rows)), None) if key.isprintable() else None


def index(campaign: Campaign) -> Index:
    """Of all that the GM can link to."""
    written = map(Target._make, of(campaign).values_list("key", "kind", "run", "title", "aliases"))
    drawn = pictures.of(campaign).exclude(name="").values_list("key", "run", "name")
    return Index([*written, *(Target(key, PICTURE, run, name) for key, run, name in drawn)])


def editing(campaign: Campaign) -> AbstractContextManager[None]:
    """A lock of their own, so that no command waits for prose. It is taken before the campaign's."""
    return taking_turns(f"notes {campaign.id}")


class Revision:
    """Changes to notes. They are worked out under `editing`, and then written all at once."""

    def __init__(self, campaign: Campaign, *, milestone: bool = False) -> None:
        """At a `milestone` a text that is replaced is sure to be kept as a version."""
        self.campaign, self._milestone = campaign, milestone
        self._stored = models.Note.objects.filter(campaign=campaign)
        self._titles: dict[tuple[str, str], Names] = {}
        self._new: list[models.Note] = []
        self._changed: dict[str, tuple[dict[str, Any], list[str]]] = {}  # Those that change alike, together.
        self._erased: Collection[str] = ()

    def claim(self, run: str, title: str, owner: str = GM_OWNED) -> str:
        """A title of its own, for a note that comes into this run."""
        if (owner, run) not in self._titles:
            self._titles[owner, run] = _titles(self.campaign, owner, run)
        return self._titles[owner, run].claim(title)

    def add(self, notes: Sequence[Note]) -> list[Note]:
        """Each last in its run. One that is there already is left."""
        known = set(self._stored.filter(key__in=[each.key for each in notes]).values_list("key", flat=True))
        if not (new := [each for each in notes if each.key not in known]):
            return []
        if self._stored.count() + len(self._new) + len(new) > MAX_NOTES:
            raise InputError(f"A campaign holds at most {MAX_NOTES:,} notes. Delete some and empty the bin.")
        first = _next_place(self.campaign) + len(self._new)
        for at, note in enumerate(new):
            title = self.claim(note.run, checked_title(note.title), note.owner)
            new[at] = note.but(title=title, text=checked_text(note.text), place=first + at)
        self._new += (row(self.campaign, each) for each in new)
        return new

    def put(self, old: Note, new: Note) -> None:
        differing = {name for name in FIELDS if getattr(old, name) != getattr(new, name)}
        columns = new.model_dump(mode="json", include=differing)
        if differing & {"title", "aliases", "text"}:
            columns |= _for_finding(new)
        if columns:
            self._changed.setdefault(repr(columns), (columns, []))[1].append(old.key)

    def erase(self, keys: Collection[str]) -> None:
        self._erased = keys

    def write(self) -> None:
        if not (self._new or self._changed or self._erased):
            return
        with writing():
            models.Note.objects.bulk_create(self._new, 200)
            for columns, keys in self._changed.values():
                rows = self._stored.filter(key__in=keys)
                if "text" in columns:
                    for old in rows:
                        versions.keep(old, columns["text"], self._milestone)
                    columns["edited"] = timezone.now()
                rows.update(**columns)
            self._stored.filter(key__in=self._erased).only("id").delete()
            campaigns.revise(self.campaign)


@contextmanager
def revising(campaign: Campaign, *, milestone: bool = False) -> Iterator[Revision]:
    """If the block fails, nothing is written."""
    with editing(campaign):
        yield (revision := Revision(campaign, milestone=milestone))
        revision.write()


def current(campaign: Campaign, note: Note) -> Note:
    found = find(campaign, note.key, note.owner)
    if found is None:
        raise StaleError("That note has been deleted for good.")
    return found


def add(campaign: Campaign, notes: Sequence[Note]) -> list[Note]:
    with revising(campaign) as revision:
        return revision.add(notes)


def change(campaign: Campaign, note: Note, edit: Callable[[Note], Note], *, milestone: bool = False) -> Note:
    """`edit` is given the note as it is by now."""
    with revising(campaign, milestone=milestone) as revision:
        revision.put(old := current(campaign, note), new := edit(old))
    return new


def write(campaign: Campaign, note: Note, base: str, text: str) -> Merge:
    """`base` is the text from which the writer started. What others have written since is kept."""
    with editing(campaign):
        now = find(campaign, note.key, note.owner) or note
        merge = merged(checked_text(base), checked_text(text), now.text)
        change(campaign, note, lambda old: old.but(text=checked_text(merge.text)))
    return merge


def rename(revision: Revision, note: Note, title: str) -> None:
    """Links to it follow."""
    campaign, before = revision.campaign, index(revision.campaign)
    if title in _titles(campaign, note.owner, note.run, but=note.key):
        raise InputError(f"Another note here is called {title}.")

    def rewrite(source: Note, link: Link) -> str | None:
        by_title = name_key(note.title) in link.keys and _leads_to(note, link, source, before)
        return link.to(name_for_a_file(title)) if by_title else None

    for old in {each.key: each for each in (note, *backlinks(campaign, note, before))}.values():
        new = old.but(text=relinked(old.text, partial(rewrite, old)))
        revision.put(old, new.but(title=title) if old.key == note.key else new)


def file_under(campaign: Campaign, note: Note, run: str, kind: Kind) -> None:
    """Last in that run."""
    with revising(campaign) as revision:
        old = current(campaign, note)
        if old.deleted:
            raise StaleError(f"{old.title} is in the bin. Bring it back first.")
        new = old.but(kind=kind)
        if run != old.run:
            new = new.but(run=run, place=_next_place(campaign), title=revision.claim(run, old.title))
        revision.put(old, new)


def move(campaign: Campaign, note: Note, steps: int) -> None:
    """Up or down among those of its kind in its run."""
    with editing(campaign):
        rows = list(of(campaign, note.owner).filter(run=note.run, kind=note.kind).only("key", "place"))
        at = next((at for at, each in enumerate(rows) if each.key == note.key), None)
        if at is None or not 0 <= at + steps < len(rows):
            return
        one, other = rows[at], rows[at + steps]
        one.place, other.place = other.place, one.place
        with writing():
            models.Note.objects.bulk_update([one, other], ["place"])
            campaigns.revise(campaign)


def backlinks(campaign: Campaign, note: Note, names: Index) -> list[Note]:
    mentions = Q()
    for name in (note.title, *note.aliases):
        mentions |= Q(links__contains=f"\n{name_key(name)}\n")
    return [
        other
        for other in read(of(campaign, note.owner).filter(mentions))
        if any(_leads_to(note, link, other, names) for link in links_in(other.text))
    ]


def search(campaign: Campaign, query: str, owner: str = GM_OWNED) -> list[Found]:
    """Those with every word, in any letter case. The ones with it in their title come first."""
    words, rows = one_line(query).casefold().split()[:10], of(campaign, owner)
    if not words:
        return []
    for word in words:
        rows = rows.filter(folded__contains=word)
    titles = dict(rows.values_list("key", "title"))
    best = sorted(titles, key=lambda key: -sum(word in titles[key].casefold() for word in words))[:MOST_FOUND]
    found = {each.key: each for each in read(of(campaign, owner).filter(key__in=best))}
    return [
        Found(key, found[key].kind, titles[key], excerpt(unmarked(_around(found[key].text, words)), words))
        for key in best
        if key in found
    ]


def excerpt(text: str, words: Iterable[str]) -> str:
    start = max(0, _first(text, words) - 40)
    return "…" * bool(start) + one_line(text[start : start + 140]) + "…" * (len(text) > start + 140)


def _around(text: str, words: Iterable[str]) -> str:
    """Ample for an excerpt, so that a long note costs no more than a short one."""
    at = _first(text, words)
    return text[max(0, at - 500) : at + 1000]


def _first(text: str, words: Iterable[str]) -> int:
    found = re.search("|".join(map(re.escape, words)), text, re.IGNORECASE)
    return found.start() if found else 0


def row(campaign: Campaign, note: Note) -> models.Note:
    return models.Note(campaign=campaign, **note.model_dump(mode="json"), **_for_finding(note))


def _for_finding(note: Note) -> dict[str, str]:
    linked = sorted({key for link in links_in(note.text) if not link.remote for key in link.keys})
    folded = one_line(" ".join([note.title, *note.aliases, note.text])).casefold()
    return {"links": "\n".join(["", *linked, ""]), "folded": folded}


def _titles(campaign: Campaign, owner: str, run: str, but: str = "") -> Names:
    return Names(of(campaign, owner).filter(run=run).exclude(key=but).values_list("title", flat=True))


def _next_place(campaign: Campaign) -> int:
    return int(models.Note.objects.filter(campaign=campaign).aggregate(last=Max("place"))["last"] or 0) + 1


def _leads_to(note: Note, link: Link, source: Note, names: Index) -> bool:
    target = names.find(link, source.run)
    return target is not None and target.key == note.key
