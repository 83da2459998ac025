"""A campaign's notes. They are in the database, but no command patches them, so no undo takes prose back."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from shadowtable.errors import InputError, StaleError
from shadowtable.runs.links import PICTURE, Index, Link, Target, links_in, relinked
from shadowtable.runs.merging import Merge, merged
from shadowtable.runs.names import name_for_a_file, name_key, one_line
from shadowtable.runs.notes import MAX_NOTES, Kind, Note, checked_text, checked_title, free_title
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
    """A lock of their own, so that no command waits for prose."""
    return taking_turns(f"notes {campaign.id}")


def add(campaign: Campaign, notes: Sequence[Note]) -> list[Note]:
    """All or none, each last in its run and under a title of its own. One that is there already is left."""
    with editing(campaign):
        everything = models.Note.objects.filter(campaign=campaign)
        known = set(everything.values_list("key", flat=True))
        new = [each for each in notes if each.key not in known]
        check_room(campaign, len(new))
        last = everything.aggregate(last=Max("place"))["last"] or 0
        taken = {place: _titles(campaign, *place) for place in {(each.owner, each.run) for each in new}}
        for at, note in enumerate(new):
            title = free_title(checked_title(note.title), taken[note.owner, note.run])
            taken[note.owner, note.run].add(name_key(title))
            new[at] = note.but(title=title, text=checked_text(note.text), place=last + 1 + at)
        rows = [row(campaign, each) for each in new]
        with writing():
            models.Note.objects.bulk_create(rows, 200)
            campaigns.revise(campaign)
    return new


def check_room(campaign: Campaign, wanted: int) -> None:
    if models.Note.objects.filter(campaign=campaign).count() + wanted > MAX_NOTES:
        raise InputError(f"A campaign holds at most {MAX_NOTES:,} notes. Delete some and empty the bin.")


def change(campaign: Campaign, note: Note, edit: Callable[[Note], Note], *, milestone: bool = False) -> Note:
    """`edit` is given the note as it is by now. At a `milestone` its text is sure to be kept as a version."""
    with editing(campaign):
        old = find(campaign, note.key, note.owner)
        if old is None:
            raise StaleError("That note has been deleted for good.")
        new = edit(old)
        if new != old:
            stored, columns = models.Note.objects.filter(campaign=campaign, key=note.key), _columns(new)
            with writing():
                if new.text != old.text:
                    versions.keep(stored.get(), new.text, milestone)
                    columns["edited"] = timezone.now()
                stored.update(**columns)
                campaigns.revise(campaign)
    return new


def write(campaign: Campaign, note: Note, base: str, text: str) -> Merge:
    """`base` is the text from which the writer started. What others have written since is kept."""
    with editing(campaign):
        now = find(campaign, note.key, note.owner) or note
        merge = merged(checked_text(base), checked_text(text), now.text)
        change(campaign, note, lambda old: old.but(text=checked_text(merge.text)))
    return merge


def rename(campaign: Campaign, note: Note, title: str) -> Note:
    """Links to it follow."""
    title = checked_title(title)
    with editing(campaign):
        if name_key(title) in _titles(campaign, note.owner, note.run) - {name_key(note.title)}:
            raise InputError(f"Another note here is called {title}.")
        before = index(campaign)
        linking = backlinks(campaign, note, before)
        renamed = change(campaign, note, lambda old: old.but(title=title))

        def following(other: Note) -> Note:
            def rewrite(link: Link) -> str | None:
                by_title = name_key(note.title) in link.keys and _leads_to(note, link, other, before)
                return link.to(name_for_a_file(title)) if by_title else None

            return other.but(text=relinked(other.text, rewrite))

        for each in linking:
            change(campaign, each, following)
    return renamed


def file_under(campaign: Campaign, note: Note, run: str) -> Note:
    """Last in that run, and out of the bin."""
    with editing(campaign):
        taken = _titles(campaign, note.owner, run, but=note.key)
        last = of(campaign, note.owner).aggregate(last=Max("place"))["last"] or 0
        place = note.place if run == note.run else last + 1
        return change(
            campaign,
            note,
            lambda old: old.but(run=run, place=place, title=free_title(old.title, taken), deleted=False),
        )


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


def empty_bin(campaign: Campaign, portraits: set[str]) -> None:
    """A run's pictures go with it, but for portraits, those in another note, and those that were shown."""
    with editing(campaign):
        binned = of(campaign, deleted=True)
        runs = list(binned.filter(kind=Kind.RUN).values_list("key", flat=True))
        with writing():
            binned.only("id").delete()
            campaigns.revise(campaign)
        linked = {name for each in of(campaign).values_list("links", flat=True) for name in each.split("\n")}
        showings = models.Showing.objects.filter(campaign=campaign).values_list("pictures", flat=True)
        shown = portraits.union(*showings)
        orphans = pictures.of(campaign).filter(run__in=runs)
        pictures.discard(
            campaign, [each.key for each in orphans if not (each.name_key in linked or each.key in shown)]
        )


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
        Found(key, found[key].kind, titles[key], excerpt(found[key].text, words))
        for key in best
        if key in found
    ]


def excerpt(text: str, words: Iterable[str]) -> str:
    first = re.search("|".join(map(re.escape, words)), text, re.IGNORECASE)
    start = max(0, first.start() - 40) if first else 0
    return "…" * bool(start) + one_line(text[start : start + 140]) + "…" * (len(text) > start + 140)


def row(campaign: Campaign, note: Note) -> models.Note:
    return models.Note(campaign=campaign, **_columns(note))


def _columns(note: Note) -> dict[str, Any]:
    linked = sorted({key for link in links_in(note.text) if not link.remote for key in link.keys})
    folded = one_line(" ".join([note.title, *note.aliases, note.text])).casefold()
    return note.model_dump(mode="json") | {"links": "\n".join(["", *linked, ""]), "folded": folded}


def _titles(campaign: Campaign, owner: str, run: str, but: str = "") -> set[str]:
    return set(
        map(name_key, of(campaign, owner).filter(run=run).exclude(key=but).values_list("title", flat=True))
    )


def _leads_to(note: Note, link: Link, source: Note, names: Index) -> bool:
    target = names.find(link, source.run)
    return target is not None and target.key == note.key
