"""The regions of a live page. Each is a list of parts, so that only those that change are drawn and pushed."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from shadowtable.campaign.log import Entry
from shadowtable.campaign.views import View
from shadowtable.web.templating import log_entry, render

Parts = Sequence[str]
Drawing = dict[str, Parts]
"""By the id of each region's element."""


def regions(view: View, campaign_id: str = "") -> dict[str, str]:
    return {name: Markup("".join(parts)) for name, parts in drawing(view, campaign_id).items()}


def drawing(view: View, campaign_id: str) -> Drawing:
    page, of_the_world = _Page(view, campaign_id), view.drawn
    if not of_the_world:  # A roll or an answer leaves these as they are.
        own = {"encounters": page.encounters()} if view.seat.gm else {"sheet": page.sheet()}
        of_the_world.update(own, turn=page.turn(), roster=page.roster(), board=page.board())
    latest = {} if view.seat.gm else {"latest": page.latest()}
    return {"tools": page.tools(), "pending": page.pending(), **latest, **of_the_world, "log": page.log()}


def changes(before: Drawing, after: Drawing) -> dict[str, list[str | int]]:
    """The regions that differ. A part that one had before is given as the number of its place there."""
    differing: dict[str, list[str | int]] = {}
    for name, parts in after.items():
        if parts != before.get(name):
            places = {part: at for at, part in enumerate(before.get(name, ()))}
            differing[name] = [places.get(part, part) for part in parts]
    return differing


class _Page:
    """A part's template is given all that it shows, so the same values always mean the same drawing."""

    def __init__(self, view: View, campaign_id: str) -> None:
        self.view, self.gm, self.campaign_id = view, view.seat.gm, campaign_id

    def tools(self) -> Parts:
        view = self.view
        own, toolbar = (None, view.buttons("Toolbar")) if self.gm else (view.own, [])
        return self._whole(
            "tools",
            name=own and own.name,
            tracks=own and own.glance.tracks,
            undoable=view.undoable,
            redoable=view.redoable,
            toolbar=toolbar,
        )

    def turn(self) -> Parts:
        view, actor, current = self.view, self.view.actor, self.view.current
        return self._whole(
            "turn",
            when=f"Round {view.round}" if view.round else view.time,
            fight=bool(view.round),
            current=current and current.name,
            place=current and current.place,
            mine=current and current.mine,
            own=current and current.id == view.seat.character,
            unseen=current and current.hidden,
            anything_waits=view.anything_waits,
            actor=actor and actor.id,
            draft=actor and actor.draft,
            moves=view.moves,
            end_turn=view.end_turn,
            between_runs=view.buttons("Between runs") if self.gm and not view.round else [],
        )

    def roster(self) -> Parts:
        figures = self.view.figures
        if not figures:
            return self._whole("nobody")
        # Players who have no button on a row are shown the same one.
        rows = [
            self._part("figure", each.id, shared=not (each.mine or each.against), figure=each)
            for each in figures
        ]
        if not self.gm:
            return rows
        aimed = any(each.chances for each in figures)
        return [self._part("columns", track_names=self.view.track_names, aimed=aimed), *rows]

    def sheet(self) -> Parts:
        own = self.view.own.id
        sections = (each for each in self.view.sheet(own) if each.items)
        return [
            self._part("sheet-head", figure=self.view.figure(own)),
            *(self._part("section", each.title, section=each) for each in sections),
        ]

    def board(self) -> Parts:
        return self._whole("board", board=self.view.board)

    def encounters(self) -> Parts:
        return self._whole("encounters", encounters=self.view.encounters, fight=bool(self.view.round))

    def pending(self) -> Parts:
        return [self._part("pending", at, pending=each) for at, each in enumerate(self.view.pending)]

    def latest(self) -> Parts:
        return [] if self.view.pending else [_latest_entry(*each) for each in self.view.log[:1]]

    def log(self) -> Parts:
        entries = [log_entry(entry, undone, self.gm) for entry, undone in self.view.log]
        return [*entries, self._part("log-end", empty=not entries)]

    def _whole(self, template: str, **shown: Any) -> Parts:
        return [self._part(template, **shown)]

    def _part(self, template: str, key: Hashable = "", *, shared: bool = False, **shown: object) -> str:
        """Drawn only if it shows something else than last time. Most commands change few."""
        viewer = self.gm if shared else self.view.seat.character
        last = _last_drawn(self.campaign_id, viewer, template, key)
        drawn_from, html = last[0]
        if drawn_from != shown:
            html = render(f"regions/{template}.html", gm=self.gm, **shown)
        last[0] = (
            shown,
            html,
        )  # Even if equal: the next seat then finds the very same objects, which is quicker.
        return html


@lru_cache(maxsize=16384)
def _last_drawn(*_place: Hashable) -> list[tuple[object, str]]:
    return [(None, "")]


@lru_cache(maxsize=256)
def _latest_entry(entry: Entry, undone: bool) -> str:
    """The same again, under ids of its own. Text cannot be mistaken for an id, as its quotes are escaped."""
    return str(log_entry(entry, undone, False)).replace(' id="entry-', ' id="latest-')
