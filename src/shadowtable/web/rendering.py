"""The regions of a live page. Each is a list of parts, so that only those that change are drawn and pushed."""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import lru_cache, partial
from hashlib import blake2s
from typing import Any, TypeVar

from markupsafe import Markup

from shadowtable.campaign import chronicle
from shadowtable.campaign.chronicle import Event, Handed, Heading
from shadowtable.campaign.roster import RosterRow
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.spoils import LOOT
from shadowtable.campaign.talk import Remark
from shadowtable.campaign.tidings import LOG_LENGTH
from shadowtable.campaign.views import Token, View
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.model.world import Stance
from shadowtable.engine.system.widgets import Section
from shadowtable.web.cards import log_entry, log_part
from shadowtable.web.maps import parts as map_parts
from shadowtable.web.templating import render

T = TypeVar("T")
Parts = Sequence[str]
Drawing = dict[str, Parts]
"""By the id of each region's element."""
Pushed = str | int | dict[str, int]
"""A new part, the place of one that its region had before, or that of a card in the same push's log."""

SEAM = '<!--"-->'  # Between parts, for `live.js`. No text can hold it: its bracket or its quote is escaped.


def regions(view: View, campaign_id: str = "") -> dict[str, str]:
    return joined(drawing(view, campaign_id))


def joined(drawn: Drawing, seam: str = "") -> dict[str, str]:
    return {name: Markup(seam.join(parts)) for name, parts in drawn.items()}


def digest(drawn: Drawing) -> str:
    """A page names what it came with, so that its socket need not send all of that again."""
    return blake2s(json.dumps(drawn).encode(), digest_size=12).hexdigest()


def drawing(
    view: View,
    campaign_id: str,
    talk: Sequence[Remark | Handed] = (),
    present: Mapping[str, bool] | None = None,
) -> Drawing:
    page, of_the_world = _Page(view, campaign_id, present or {}), view.drawn
    if not of_the_world:  # A roll or an answer leaves these as they are.
        own = page.of_the_gm() if view.seat.gm else page.of_a_player()
        # In one step, as another thread may be drawing the same seat.
        of_the_world.update(
            own | page.board() | page.map(), turn=page.turn(), roster=page.roster(), hearers=page.hearers()
        )
    if view.seat.gm and of_the_world.get("present") != (company := page.company()):
        of_the_world.update(present=company, roster=page.roster(), turn=page.turn())
    log, latest = page.log(talk), {} if view.seat.gm else {"latest": page.latest()}
    return {"history": page.history(), "pending": page.pending(), **latest, **of_the_world, "log": log}


def changes(before: Drawing, after: Drawing) -> dict[str, list[Pushed]]:
    """The regions that differ."""
    differing: dict[str, list[Pushed]] = {}
    for name, parts in after.items():
        if parts != before.get(name):
            places = {part: at for at, part in enumerate(before.get(name, ()))}
            differing[name] = [places.get(part, part) for part in parts]
    for at, part in enumerate(differing.get("log", ()) if "latest" in differing else ()):
        if isinstance(part, str) and differing["latest"] == [_again(part)]:
            differing["latest"] = [{"log": at}]
    return differing


class _Page:
    """A part's template is given all that it shows, so the same values always mean the same drawing."""

    def __init__(self, view: View, campaign_id: str, present: Mapping[str, bool]) -> None:
        self.view, self.gm, self.campaign_id, self.present = view, view.seat.gm, campaign_id, present

    def of_the_gm(self) -> Drawing:
        view = self.view
        return {
            "clock": self._whole("clock", time=view.time),
            "present": self.company(),
            "tools": self._whole("tools", toolbar=view.buttons("Toolbar")),
            "arena": self.arena() if view.round else self.party(),
            "encounters": self._whole("encounters", encounters=view.encounters, fight=bool(view.round)),
        }

    def of_a_player(self) -> Drawing:
        view, own = self.view, self.view.figure(self.view.own.id)
        sections = [each for each in view.sheet(own.id) if each.items]
        spoils = view.spoils
        order = [(each.face, each.current, each.glance.out) for each in view.figures if each.place]
        return {
            "me": self._whole("me", id=own.id, face=own.face, glance=own.glance),
            "order": [self._part("order", shared=True, order=order)],
            "sheet": [self._part("sheet-head", figure=own), *self._sections(sections, gear=False)],
            "gear": [
                self._part("purse", id=own.id, balance="" if own.draft else own.balance),
                *self._sections([each for each in spoils if each.title == LOOT], gear=False),
                *self._sections(sections, gear=True),
                *self._sections([each for each in spoils if each.title != LOOT], gear=False),
            ],
            "people": self._whole("people", people=view.people),
        }

    def history(self) -> Parts:
        return self._whole("history", undoable=self.view.undoable, redoable=self.view.redoable)

    def turn(self) -> Parts:
        view, actor, current = self.view, self.view.actor, self.view.current
        glance = None if self.gm or view.round else view.own.glance
        return self._whole(
            "turn",
            down=glance and glance.out and (glance.state or "Down"),
            offline=actor and self.present.get(player_of(actor)) is False,
            round=view.round,
            time=not (view.round or self.gm) and view.time,
            current=current and current.face,
            place=current and current.place,
            mine=current and current.mine,
            own=current and current.id == view.seat.character,
            anything_waits=view.anything_waits,
            actor=actor and actor.id,
            draft=actor and actor.draft,
            finish=actor and actor.draft and view.figure(actor.id).finish,
            moves=view.moves,
            end_turn=view.end_turn,
            between_runs=view.buttons("Between runs") if self.gm and not view.round else [],
        )

    def company(self) -> Parts:
        """Whose players are connected, and whose have dropped out."""
        seen = [(face.name, self.present[key]) for key, face in self.view.faces.items() if key in self.present]
        return self._whole(
            "present", here=[name for name, on in seen if on], away=[name for name, on in seen if not on]
        )

    def roster(self) -> Parts:
        if not self.gm:
            # Players who have no button on a row are shown the same one.
            rows = self.view.roster
            shared = _slot(self.campaign_id, self.gm, "roster").showing(
                rows, lambda: [self._part("figure", each.id, shared=True, figure=each) for each in rows]
            )
            return [
                self._part("figure", each.id, figure=each) if each.mine or each.against else part
                for each, part in zip(self.view.figures, shared, strict=True)
            ]
        first = f"Round {self.view.round}" if self.view.round else "At the table"
        groups: dict[str, list[RosterRow]] = {first: [], "Not in the fight": [], "Down": []}
        for each in self.view.figures:
            watching = self.view.round and not each.place
            groups["Down" if each.glance.out else "Not in the fight" if watching else first].append(each)
        return [
            part
            for title, members in groups.items()
            if members or title == first
            for part in (self._part("heading", title, title=title), *map(self._row, members))
        ]

    def arena(self) -> Parts:
        """The foes across the top, facing the party."""
        ranks = (Stance.FOE, Stance.NEUTRAL, Stance.ALLY)
        everyone = sorted(self.view.figures, key=lambda each: (each.glance.out, not each.place))
        return [part for side in ranks for part in self._rank(side, [x for x in everyone if x.side is side])]

    def party(self) -> Parts:
        view = self.view
        party = [each for each in view.figures if each.playable]
        cards = [self._part("member", each.id, figure=each, pools=view.secret_pools(each.id)) for each in party]
        others = [each for each in view.figures if not each.playable]
        members = ['<div id="party" class="party">', *cards, "</div>"] if cards else self._whole("nobody")
        return [*members, *self._rank("others", others)]

    def board(self) -> Drawing:
        board = [*self.view.board, *(self.view.spoils if self.gm else ())]
        pictures = self.view.pictures(board)
        return {
            "board": self._whole("board", board=[each for each in board if not each.is_picture]),
            "pictures": self._whole("pictures", pictures=pictures, faces=self.view.faces if pictures else {}),
        }

    def map(self) -> Drawing:
        view, ground = self.view, self.view.ground
        if ground is None:
            return {"map-parts": []}
        draw = partial(map_parts.of_the_ground, ground, gm=self.gm)
        terrain = _slot(self.campaign_id, self.gm, "ground").showing(ground, draw)
        return {"map-parts": [*terrain, *map(self._token, view.tokens)]}

    def pending(self) -> Parts:
        view = self.view
        here = [key for key, connected in self.present.items() if connected] if view.anything_waits else []
        return [
            self._part("pending", at, pending=each, faces=view.faces, luck=view.luck, here=here)
            for at, each in enumerate(view.pending)
        ]

    def hearers(self) -> Parts:
        return self._whole("hearers", hearers=self.view.hearers)

    def latest(self) -> Parts:
        return [_again(log_entry(each.entry, each.undone, self.view.faces)) for each in self.view.heard[:1]]

    def log(self, talk: Sequence[Remark | Handed]) -> Parts:
        """Talk pushes no card out."""
        view, faces, seat = self.view, self.view.faces, self.view.seat
        since = view.heard[-1].at if len(view.heard) == LOG_LENGTH else 0
        talk = [each for each in talk if each.at >= since]
        shown = view.heard, talk, faces, view.calendar

        def draw() -> Sequence[tuple[Event | Heading, str]]:
            events = list(chronicle.interleaved(view.heard, talk)) if talk else view.heard
            divided = chronicle.divided(events[::-1], view.calendar)
            return [(each, log_part(each, faces, seat if self.gm else ONLOOKER, self.gm)) for each in divided][
                ::-1
            ]

        # Players share it, but a remark looks different to whoever made it.
        parts = [
            log_part(each, faces, seat) if isinstance(each, Remark) and each.speaker == seat.character else part
            for each, part in _slot(self.campaign_id, self.gm, "log").showing(shown, draw)
        ]
        return [*parts, self._part("log-end", shared=True, empty=not parts)]

    def _row(self, figure: RosterRow) -> str:
        """The odds are on the stage, so a new turn leaves most rows as they are."""
        plain = replace(figure, against=None, chances={})
        return self._part("figure", figure.id, figure=plain, connected=self.present.get(figure.id))

    def _token(self, token: Token) -> str:
        figure, seat = token.figure, self.view.seat
        draw = partial(map_parts.of_a_token, token, gm=self.gm, own=figure.id == seat.character)
        whose = seat.character if figure.mine or figure.against else self.gm
        return _slot(self.campaign_id, whose, "on the map", figure.id).showing(token, draw)

    def _rank(self, name: str, figures: Sequence[RosterRow]) -> Parts:
        tokens = [self._part("token", each.id, figure=each) for each in figures]
        return [f'<div id="rank-{name}" class="rank {name}">', *tokens, "</div>"] if tokens else []

    def _sections(self, sections: Sequence[Section], *, gear: bool) -> Parts:
        return [self._part("section", each.title, section=each) for each in sections if each.gear == gear]

    def _whole(self, template: str, **shown: Any) -> Parts:
        return [self._part(template, **shown)]

    def _part(self, template: str, key: Hashable = "", *, shared: bool = False, **shown: object) -> str:
        slot = _slot(self.campaign_id, self.gm if shared else self.view.seat.character, template, key)
        return slot.showing(shown, lambda: render(f"regions/{template}.html", gm=self.gm, **shown))


class _Slot:
    """A place on a page, with what was last drawn there and what from."""

    _last: tuple[object, Any] = None, ""  # One value, as several threads draw at once.

    def showing(self, shown: object, draw: Callable[[], T]) -> T:
        """It is drawn only if it shows something else than last time. Most commands change few."""
        drawn_from, drawn = self._last
        now: T = drawn if drawn_from == shown else draw()
        # Even if equal: the next seat then finds the very same objects, which is quicker.
        self._last = shown, now
        return now


@lru_cache(maxsize=16384)
def _slot(*_place: Hashable) -> _Slot:
    return _Slot()


@lru_cache(maxsize=256)
def _again(card: str) -> str:
    """Under ids of its own. Text cannot be mistaken for an id, as its quotes are escaped."""
    return str(card).replace(' id="entry-', ' id="latest-')
