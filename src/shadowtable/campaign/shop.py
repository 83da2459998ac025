"""The shop as one buyer sees it: what is on the shelves, its price, and what it would change on their sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from shadowtable.campaign.drafts import add_pick, for_sale, what_changes
from shadowtable.campaign.finding import matches, names_row
from shadowtable.campaign.state import State
from shadowtable.campaign.views import View
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Button, Item
from shadowtable.errors import InputError

PAGE = 20


class Wish(NamedTuple):
    search: str = ""
    shelf: str = ""
    group: str = ""
    affordable: bool = False
    cheapest_first: bool = False
    page: int = 0


@dataclass(frozen=True)
class Ware:
    item: Item
    price: int
    changes: Sequence[str]  # "Soak 14 → 16"
    refusal: str
    buy: Button


@dataclass(frozen=True)
class Shop:
    buyer: str
    name: str
    nuyen: int
    wish: Wish  # As it was understood.
    shelves: Mapping[str, str]
    groups: Sequence[str]  # Of the chosen shelf.
    wares: Sequence[Ware]
    found: int
    invent: Button | None

    @property
    def pages(self) -> int:
        return -(-self.found // PAGE)


def shop(state: State, seat: Seat, buyer_id: str, wish: Wish) -> Shop:
    """Only the page that is shown is tried on the buyer, so a long catalogue costs little."""
    if not View(state, seat).figure(buyer_id).playable:
        raise InputError("Only a player's character goes shopping.")
    world, shelves = state.known_to(seat).world, for_sale(state.ruleset)
    buyer, titles = world.characters[buyer_id], {key: each.name(world) for key, each in shelves.items()}
    chosen = shelves.get(wish.shelf)
    offers = [
        offer for each in ([chosen] if chosen else shelves.values()) for offer in _offers(world, buyer, each)
    ]
    groups = list(dict.fromkeys(filter(None, (each.group for each in offers)))) if chosen else []
    wish = wish._replace(shelf=wish.shelf if chosen else "", group=wish.group if wish.group in groups else "")
    offers = [
        each
        for each in offers
        if wish.group in ("", each.group)
        and names_row(wish.search, each.row.name, each.row.about, each.group, titles[each.shelf.table])
        and not (wish.affordable and (each.price(world, buyer) > buyer.nuyen or each.refusal(world, buyer)))
    ]
    if wish.cheapest_first:
        offers.sort(key=lambda each: each.price(world, buyer))
    else:
        offers.sort(key=lambda each: not matches(wish.search, each.row.name))
    wish = wish._replace(page=wish.page if 0 <= wish.page * PAGE < len(offers) else 0)
    shown = offers[wish.page * PAGE :][:PAGE]
    own = Button("Something of my own", "buy", buyer_id, {"table": wish.shelf, "key": ""})
    wares = [_ware(state.ruleset, world, buyer, each) for each in shown]
    invent = own if chosen and chosen.invent else None
    return Shop(buyer_id, buyer.name, buyer.nuyen, wish, titles, groups, wares, len(offers), invent)


class _Offer(NamedTuple):
    shelf: Shelf[Any, Any]
    row: Any
    group: str

    @property
    def pick(self) -> Pick:
        return Pick(self.shelf.table, self.row.key)

    def price(self, world: Any, buyer: Any) -> int:
        assert self.shelf.price is not None
        return self.shelf.price(world, buyer, self.pick)

    def refusal(self, world: Any, buyer: Any) -> str:
        return self.shelf.cannot_buy(world, buyer, self.pick)


def _offers(world: Any, buyer: Any, shelf: Shelf[Any, Any]) -> Iterator[_Offer]:
    rows = getattr(world.settings, shelf.table).values()
    return (_Offer(shelf, row, shelf.group(row)) for row in rows if shelf.offers(world, buyer, row))


def _ware(ruleset: System[Any, Any], world: Any, buyer: Any, offer: _Offer) -> Ware:
    shelf, pick, refusal = offer.shelf, offer.pick, offer.refusal(world, buyer)
    changes: Sequence[str] = ()
    try:
        changes = what_changes(ruleset, world, buyer, add_pick(ruleset, world, shelf, buyer, pick))
    except InputError as error:
        # One that asks for a level or an option is not whole until its form is filled in.
        refusal = refusal or ("" if shelf.asks(offer.row) else str(error))
    buy = Button("Buy", "buy", buyer.id, {"table": pick.table, "key": pick.key})
    return Ware(shelf.describe(world, buyer, pick), offer.price(world, buyer), changes, refusal, buy)
