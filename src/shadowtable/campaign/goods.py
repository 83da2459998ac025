"""Things as they change hands: off a sheet with what is fitted and loaded, into a pile, and onto another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from shadowtable.campaign.drafts import add_pick, for_sale, pick_key
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import Character, Goods, LootRow
from shadowtable.engine.system.system import System
from shadowtable.errors import InputError

FOUND, STASH = "*found", "*stash"
"""Who holds goods that no character does."""


def held_by(world: Any, *holders: str) -> dict[str, Goods]:
    mine = ((key, each) for key, each in world.goods.items() if each.holder in holders)
    return dict(sorted(mine, key=lambda each: (holders.index(each[1].holder), not each[1].cash, each[1].name)))


def cash(amount: int) -> Goods:
    return Goods("Nuyen", amount, amount, cash=True)


def from_a_scene(row: LootRow) -> Goods:
    picks = (asdict(Pick(row.table, row.key)),) if row.table else ()
    return Goods(row.name, row.count, row.price * row.count, picks)


def portion(goods: Goods, count: int) -> Goods:
    """What is fitted and loaded goes with the last of a stack."""
    if count == goods.count:
        return goods
    bare = replace(goods, picks=goods.picks[:1], condition={}, fittings="", fittings_worth=0)
    return replace(bare, count=count, worth=goods.worth * count // goods.count)


def belongings(ruleset: System[Any, Any], world: Any, who: Character) -> dict[str, Goods]:
    """All on their sheet that can change hands, by the key of its pick."""
    shop, picks, found = for_sale(ruleset), ruleset.builder.picks(who), {}
    for pick in picks:
        fitted = list(_fitted_into(pick, picks))
        loose = not any(each.handle == pick.host and each is not pick for each in picks)
        portable = loose and all(_portable(ruleset, each) for each in (pick, *fitted))
        # What no shop offers is part of them, such as claws.
        if portable and shop[pick.table].offers(world, who, world.settings.row(pick)):
            found[pick_key(pick)] = _packed(ruleset, world, who, pick, fitted)
    return found


def without(ruleset: System[Any, Any], world: Any, who: Character, key: str, count: int) -> Any:
    picks = ruleset.builder.picks(who)
    old = next(each for each in picks if pick_key(each) == key)
    gone = [old, *_fitted_into(old, picks)] if count == old.count else []
    staying = (each for each in picks if not any(each is other for other in gone))  # An equal one stays.
    left = tuple(replace(each, count=each.count - count) if each is old else each for each in staying)
    poorer = for_sale(ruleset)[old.table].traded(world, who, ruleset.builder.with_picks(who, left))
    handles = {each.handle for each in gone} - {each.handle for each in left}
    records = {name: getattr(poorer, name) for name in ruleset.cast.goes_with_gear}
    return replace(
        poorer, **{name: {x: kept[x] for x in kept if x not in handles} for name, kept in records.items()}
    )


def hindrance(ruleset: System[Any, Any], world: Any, who: Character, key: str) -> str:
    """Why they cannot part with it now, if they cannot."""
    pick = next(each for each in ruleset.builder.picks(who) if pick_key(each) == key)
    return for_sale(ruleset)[pick.table].cannot_sell(world, who, pick)


def equipped(ruleset: System[Any, Any], world: Any, who: Character, goods: Goods) -> Any:
    """None if their sheet has no place for it, as for an implant in its box or a second of the same gun."""
    picks = [Pick(**each) for each in goods.picks]
    if not picks or not all(_portable(ruleset, each) for each in picks):
        return None
    picks[0], shop, richer = replace(picks[0], count=goods.count), for_sale(ruleset), who
    had = {each.handle for each in ruleset.builder.picks(who)}
    # Their own would take on its fittings and its rounds, or it theirs.
    marked = any(picks[0].handle in getattr(who, name) for name in ruleset.cast.goes_with_gear)
    if picks[0].handle in had and (marked or picks[1:] or goods.condition):
        return None
    try:
        for pick in picks:
            richer = add_pick(ruleset, world, shop[pick.table], richer, pick)
    except InputError:
        return None
    records: dict[str, Any] = {
        name: {**getattr(richer, name), **_record(ruleset, name).validate_python(values)}
        for name, values in goods.condition.items()
    }
    return shop[picks[0].table].traded(world, who, replace(richer, **records))


def _portable(ruleset: System[Any, Any], pick: Pick) -> bool:
    return pick.table in for_sale(ruleset) and pick.table not in ruleset.cast.bound


def _fitted_into(host: Pick, picks: Sequence[Pick]) -> Iterator[Pick]:
    others = [each for each in picks if each is not host]
    for each in others:
        if each.host == host.handle:
            yield each
            yield from _fitted_into(each, others)


def _packed(ruleset: System[Any, Any], world: Any, who: Character, pick: Pick, fitted: Sequence[Pick]) -> Goods:
    main, *parts = (ruleset.cast.second_hand(each) for each in (replace(pick, host=""), *fitted))
    handles, condition = {each.handle for each in (pick, *fitted)}, dict[str, Mapping[str, Any]]()
    for name in ruleset.cast.goes_with_gear:
        if values := {handle: each for handle, each in getattr(who, name).items() if handle in handles}:
            condition[name] = _record(ruleset, name).dump_python(values, mode="json")
    return Goods(
        _name(world, main),
        main.count,
        _worth(ruleset, world, who, main),
        tuple(map(asdict, (replace(main, count=1), *parts))),
        condition,
        ", ".join(_name(world, each) for each in parts),
        sum(_worth(ruleset, world, who, each) for each in parts),
    )


def _name(world: Any, pick: Pick) -> str:
    return str(pick.name or world.settings.row(pick).name) + f" {pick.level}" * (pick.level > 1)


def _worth(ruleset: System[Any, Any], world: Any, who: Character, pick: Pick) -> int:
    price = for_sale(ruleset)[pick.table].price
    assert price is not None
    # A shop may take a single round for a whole box.
    return min(price(world, who, each) for each in (pick, replace(pick, count=pick.count + 1)))


@cache
def _record(ruleset: System[Any, Any], name: str) -> TypeAdapter[Any]:
    return TypeAdapter(get_type_hints(ruleset.character)[name])
