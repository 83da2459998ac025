"""Loot and the stash, as a phone's Gear tab and the GM's stage list them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from shadowtable.campaign.actions.loot import label, searchable, unfound
from shadowtable.campaign.goods import FOUND, STASH, held_by
from shadowtable.campaign.roster import RosterRow
from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import listed

LOOT = "Loot"


def spoils(world: Any, seat: Seat, roster: Sequence[RosterRow]) -> list[Section]:
    """The GM's buttons act for the first of the party who is on their feet."""
    able = (each.id for each in roster if each.playable and not (each.draft or each.glance.out))
    actor = seat.character or next(able, "")
    if not actor or world.characters[actor].draft or (seat.gm and world.fight):
        return []
    carriers = [each for each in roster if each.playable and (seat.gm or each.id == actor)]
    sections = [
        Section("Not found yet", tuple(_unfound(world))),
        Section(LOOT, (*_fallen(world, roster, actor), *_found(world, actor))),
        *(
            Section(f"{each.name} carries" if seat.gm else "Loot you carry", _carried(world, each.id))
            for each in carriers
        ),
    ]
    stash = _pile(world, STASH, "take-loot", actor)
    if stash or world.stashed_nuyen or not seat.gm:
        sections.append(Section("The team's stash", (*_dealings(world.stashed_nuyen, seat.gm, actor), *stash)))
    return [each for each in sections if each.items]


def _unfound(world: Any) -> Iterator[Item]:
    for key, each in unfound(world).items():
        yield Item(label(each), "They find it", button=Button("", "find-loot", values={"loot": key}))


def _fallen(world: Any, roster: Sequence[RosterRow], actor: str) -> Iterator[Item]:
    down = {each.id for each in roster if each.glance.out}
    if not world.fight and (names := [each.name for each in searchable(world) if each.id in down]):
        yield Item("Search the fallen", note=listed(names), button=Button("", "search-fallen", actor))


def _found(world: Any, actor: str) -> Iterator[Item]:
    if found := _pile(world, FOUND, "take-loot", actor):
        yield from found
        yield Item("Stash or leave the rest", button=Button("", "clear-loot", actor))


def _carried(world: Any, carrier: str) -> tuple[Item, ...]:
    return _pile(world, carrier, "give-gear", carrier)


@lru_cache(maxsize=512)
def _dealings(nuyen: int, gm: bool, actor: str) -> list[Item]:
    items = [Item("Nuyen", yen(nuyen), button=Button("", "stash-nuyen", actor))]
    if nuyen:
        items.append(Item("Split the nuyen", button=Button("", "split-fee", values={"from": STASH})))
    if not gm:
        items.append(Item("Give or stash gear", button=Button("", "give-gear", actor)))
    return [*items, Item("Fence loot", button=Button("", "fence-loot", actor))]


def _pile(world: Any, holder: str, action: str, actor: str) -> tuple[Item, ...]:
    return tuple(
        Item(
            label(each),
            "" if each.cash or not each.worth else f"worth {yen(each.worth + each.fittings_worth)}",
            each.fittings and f"With {each.fittings}",
            button=Button("", action, actor, {"item": key}),
        )
        for key, each in held_by(world, holder).items()
    )
