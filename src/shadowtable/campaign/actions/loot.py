"""Finding things, and passing them round. Each move is booked, with or without an amount."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from shadowtable.campaign import goods
from shadowtable.campaign.actions.money import MOST, in_play
from shadowtable.campaign.goods import FOUND, STASH
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.ledger import MONEY, yen
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Booking, Character, Goods, Loot, Stance
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import InputError, StaleError

MAX_GOODS = 1000
THE_STASH = "the team's stash"

action = Actions()


def label(each: Goods) -> str:
    return yen(each.count) if each.cash else f"{each.count:,} × {each.name}" if each.count > 1 else each.name


def unfound(world: Any, _actor: object = None) -> dict[str, Goods]:
    """Of the scene that is being played. A key holds while other rows are found."""
    loot = world.staged.loot if world.staged else Loot()
    rows = {f"{at}": goods.from_a_scene(row) for at, row in enumerate(loot.rows) if row.count}
    return ({"nuyen": goods.cash(loot.nuyen)} if loot.nuyen else {}) | rows


def searchable(world: Any) -> list[Any]:
    """Those who could be searched if they were down."""
    npcs = (each for each in world.characters.values() if each.npc and each.has_pockets)
    return [each for each in npcs if not (each.hidden or each.searched)]


def _at_hand(world: Any, actor: Character) -> dict[str, Goods]:
    return goods.held_by(world, FOUND, actor.id, STASH) if in_play(world, actor) else {}


def _anything_found(world: Any, actor: Character) -> bool:
    return in_play(world, actor) and bool(goods.held_by(world, FOUND))


@action("find-loot", "Let them find loot", by=By.TABLE, group="NPCs", offered=unfound)
def find_loot(scene: TableScene) -> None:
    waiting, staged = unfound(scene.world), scene.world.staged
    keys = scene.ask.many("loot", "They find", {key: label(each) for key, each in waiting.items()}, waiting)
    scene.ask.want(keys, "Tick what they find.")
    scene.declare(f"The team finds {listed(label(waiting[key]) for key in keys)}")
    for key in keys:
        _pile(scene, waiting[key], FOUND)
    rows = tuple(replace(row, count=0) if str(at) in keys else row for at, row in enumerate(staged.loot.rows))
    scene.edit_world().staged = replace(staged, loot=Loot(0 if "nuyen" in keys else staged.loot.nuyen, rows))


@action(
    "search-fallen",
    "Search the fallen",
    offered=lambda world, actor: in_play(world, actor) and searchable(world),
)
def search_fallen(scene: TableScene) -> None:
    world, ruleset = scene.world, scene.ruleset
    down = [each for each in searchable(world) if ruleset.health.is_out(world, each)]
    fallen = scene.ask.characters("who", "Whom", down, (each for each in down if each.side is Stance.FOE))
    scene.ask.note("What they carry is laid out for the team to take. Implants stay where they are.")
    if world.fighting(scene.actor):
        scene.disallow("There is no time for that until the fight is over.")
    scene.declare(f"{scene.actor.name} searches {listed(each.name for each in fallen)}", about=fallen)
    for npc in fallen:
        carried = goods.belongings(ruleset, world, npc)
        carried = {key: each for key, each in carried.items() if not goods.hindrance(ruleset, world, npc, key)}
        for key, each in carried.items():
            scene.put(goods.without(ruleset, scene.now, scene.current(npc), key, each.count))
        found = [*carried.values(), *([goods.cash(npc.nuyen)] if npc.nuyen > 0 else [])]
        ledger.book(scene, npc, "Searched", nuyen=-max(0, npc.nuyen))
        scene.edit(npc).searched = True
        for each in found:
            _pile(scene, each, FOUND)
        scene.say(f"{npc.name}: {listed(map(label, found)) if found else 'nothing worth taking'}.", npc)
    _book(scene, scene.actor_id, f"Searched {listed(each.name for each in fallen)}")


@action("take-loot", "Take loot", group=MONEY, offered=_at_hand)
def take_loot(scene: TableScene) -> None:
    key, taken = _ask_goods(scene, _at_hand(scene.world, scene.actor))
    takers = _party(scene) if scene.seat.gm else [scene.actor]
    taker = _ask_receiver(scene, "Who takes it", takers, stash=taken.holder != STASH)
    source = {FOUND: "", STASH: f" from {THE_STASH}"}.get(taken.holder, " out")
    if taker and taker.id == taken.holder and not goods.equipped(scene.ruleset, scene.world, taker, taken):
        raise InputError(f"{taker.name}'s sheet has no place for {taken.name}. It can be given away or fenced.")
    title = f"{taker.name} takes {label(taken)}{source}" if taker else f"{label(taken)} goes into {THE_STASH}"
    scene.declare(title, by=taker)
    _part_with(scene, key, taken)
    if taken.holder == STASH:
        _book(scene, STASH, title)
    _receive(scene, taker, taken, f"Took {label(taken)}{source}" if taker else f"Put in: {label(taken)}")


@action("give-gear", "Give or stash gear", group=MONEY, offered=in_play)
def give_gear(scene: TableScene) -> None:
    actor = scene.actor
    key, given = _ask_goods(scene, _own(scene))
    friend = _ask_receiver(scene, "To", [each for each in _party(scene) if each.id != actor.id], stash=True)
    to = friend.name if friend else THE_STASH
    _check_parting(scene, key)
    scene.declare(f"{actor.name} gives {label(given)} to {to}", about=[friend])
    _part_with(scene, key, given)
    _book(scene, actor.id, f"Gave {label(given)} to {to}")
    _receive(scene, friend, given, f"From {actor.name}: {label(given)}")


@action("clear-loot", "Stash or leave what was found", group=MONEY, offered=_anything_found)
def clear_loot(scene: TableScene) -> None:
    found = goods.held_by(scene.world, FOUND)
    keep = scene.ask.one("fate", "All of it", {"stash": "Goes into the stash", "leave": "Is left"}) == "stash"
    scene.ask.note(f"{listed(map(label, found.values()))}.")
    scene.declare(f"{scene.actor.name} {'stashes' if keep else 'leaves'} the rest of the loot")
    for key, each in found.items():
        _part_with(scene, key, each)
        if keep:
            _receive(scene, None, each, f"Put in: {label(each)}")


@action("fence-loot", "Fence loot", group=MONEY, needs=Faculty.MIND, offered=in_play)
def fence_loot(scene: TableScene) -> None:
    ask, actor = scene.ask, scene.actor
    wares = {key: each for key, each in (_at_hand(scene.world, actor) | _own(scene)).items() if not each.cash}
    sold = {key: wares[key] for key in ask.many("items", "Sell", _labels(wares))}
    ask.want(sold, "Tick what to sell.")
    rate = scene.ruleset.cast.fence(scene.world, actor)
    worth = sum(each.worth + each.fittings_worth for each in sold.values())
    paid = worth * rate.percent // 100
    ask.note(f"The fence pays {rate.percent}% of {yen(worth)}: {yen(paid)}. {rate.why}")
    if scene.seat.gm and ask.switch("haggled", "At another price"):
        paid = ask.number("price", "Price", 0, MOST["nuyen"], min(paid, MOST["nuyen"]))
    purses = {STASH: THE_STASH.capitalize(), actor.id: actor.name}
    all_theirs = all(each.holder not in (FOUND, STASH) for each in sold.values())
    purse = ask.one("to", "The money goes to", {"": "Whoever owned it"} | purses) or (
        "" if all_theirs else STASH
    )
    for key in sold:
        _check_parting(scene, key)
    if scene.world.fighting(actor):
        scene.disallow("No fence comes to a fight.")
    what = listed(map(label, sold.values()))
    scene.declare(f"{actor.name} fences loot for {yen(paid)}")
    scene.say(f"{what}. The money goes to {THE_STASH if purse == STASH else actor.name}.")
    for key, each in sold.items():
        _part_with(scene, key, each)
    _book(scene, purse or actor.id, f"Fenced {what}", paid)


@action("stash-nuyen", "Pay into or out of the stash", group=MONEY, needs=Faculty.LIFE, offered=in_play)
def stash_nuyen(scene: TableScene) -> None:
    actor, held = scene.actor, scene.world.stashed_nuyen
    puts = scene.ask.one("way", "Nuyen", {"in": "Put in", "out": "Take out"}) == "in"
    amount = scene.ask.number("nuyen", "How much", 0, max(0, actor.nuyen if puts else held))
    scene.ask.note(f"{actor.name} has {yen(actor.nuyen)}, and the stash {yen(held)}.")
    scene.ask.want(amount, "Enter an amount.")
    title = f"{actor.name} {'puts' if puts else 'takes'} {yen(amount)} {'into' if puts else 'from'} {THE_STASH}"
    scene.declare(title)
    _book(scene, actor.id, f"{'Into' if puts else 'From'} {THE_STASH}", -amount if puts else amount)
    _book(scene, STASH, f"{'From' if puts else 'To'} {actor.name}", amount if puts else -amount)


@action("split-fee", "Split a fee", by=By.ANYONE, group="Between runs")
def split_fee(scene: TableScene) -> None:
    ask, held = scene.ask, scene.world.stashed_nuyen
    own = scene.world.characters.get(scene.seat.character)
    sources = ({own.id: own.name} if own else {"": "A client"}) | {STASH: THE_STASH.capitalize()}
    source = ask.one("from", "Paid by", sources)
    most = max(0, held if source == STASH else own.nuyen if own else MOST["nuyen"])
    fee = ask.number("nuyen", "Nuyen in all", 0, most, held if source == STASH else 0)
    note = ask.text("note", "For", most=100)
    party = ask.characters("who", "Between", _party(scene), _party(scene))
    share, odd = divmod(fee, len(party) or 1)
    outcome = f"{yen(share)} each" + f", and the odd {yen(odd)} for {THE_STASH}" * bool(odd)
    ask.note(f"{outcome}.")
    ask.want(fee, "Enter an amount.")
    scene.declare(
        f"{yen(fee)} is split{f' from {THE_STASH}' * (source == STASH)}{note and f': {note}'}", by=own
    )
    scene.say(f"{listed(each.name for each in party)}: {outcome}.", *party)
    if source:
        _book(scene, source, f"Split: {note or 'a fee'}", -fee)
    for each in party:
        ledger.book(scene, each, f"A share of {note or 'a fee'}", nuyen=share)
    if odd:
        _book(scene, STASH, f"Left over from {note or 'a fee'}", odd)


def _party(scene: TableScene) -> list[Any]:
    return [each for each in scene.party() if not each.draft]


def _own(scene: TableScene) -> dict[str, Goods]:
    return goods.held_by(scene.world, scene.actor_id) | goods.belongings(
        scene.ruleset, scene.world, scene.actor
    )


def _labels(among: Mapping[str, Goods]) -> dict[str, str]:
    places = {FOUND: " (found)", STASH: " (stash)", "": ""}
    return {key: label(each) + places.get(each.holder, " (carried)") for key, each in among.items()}


def _ask_goods(scene: TableScene, among: Mapping[str, Goods]) -> tuple[str, Goods]:
    try:
        key = scene.ask.aimed("item", "What", _labels(among))
    except StaleError:
        raise StaleError("That is gone: someone else was quicker.") from None
    whole = among[key]
    count = scene.ask.number("count", "How many", 1, whole.count, whole.count) if whole.count > 1 else 1
    some = goods.portion(whole, count)
    scene.ask.note(some.fittings and f"With what is fitted to it: {some.fittings}.")
    return key, some


def _ask_receiver(scene: TableScene, question: str, among: list[Any], *, stash: bool) -> Any:
    """None is the stash."""
    options = scene.ask.names(among) | ({"stash": THE_STASH.capitalize()} if stash else {})
    return scene.world.characters.get(scene.ask.aimed("to", question, options, scene.actor_id))


def _check_parting(scene: TableScene, key: str) -> None:
    if key not in scene.world.goods and (why := goods.hindrance(scene.ruleset, scene.world, scene.actor, key)):
        scene.disallow(why)


def _part_with(scene: TableScene, key: str, some: Goods) -> None:
    """It is in a pile, or else on the actor's sheet."""
    piles = dict(scene.now.goods)
    if (whole := piles.pop(key, None)) is None:
        scene.put(goods.without(scene.ruleset, scene.now, scene.current(scene.actor), key, some.count))
        return
    left = replace(whole, count=whole.count - some.count, worth=whole.worth - some.worth)
    scene.edit_world().goods = piles | ({key: left} if left.count else {})


def _receive(scene: TableScene, who: Character | None, some: Goods, note: str) -> None:
    holder = who.id if who else STASH
    _book(scene, holder, note, some.count if some.cash else 0)
    if some.cash:
        return
    if who and (richer := goods.equipped(scene.ruleset, scene.now, scene.current(who), some)):
        scene.put(richer)
    else:
        _pile(scene, some, holder)


def _pile(scene: TableScene, some: Goods, holder: str) -> None:
    """Plain things of one kind are stacked."""
    piles, new = scene.now.goods, replace(some, holder=holder)
    alike = (key for key, each in piles.items() if replace(each, count=new.count, worth=new.worth) == new)
    if not (new.fittings or new.condition) and (key := next(alike, None)):
        new = replace(new, count=new.count + piles[key].count, worth=new.worth + piles[key].worth)
    elif len(piles) >= MAX_GOODS:
        raise InputError(f"The team keeps at most {MAX_GOODS:,} kinds of loot. Fence or leave some first.")
    else:
        key = scene.new_id()
    scene.edit_world().goods = {**piles, key: new}


def _book(scene: TableScene, holder: str, note: str, nuyen: int = 0) -> None:
    scene.now = ledger.entered(scene.now, Booking(holder, scene.now.clock, note, nuyen=nuyen))
    if holder == STASH:
        scene.edit_world().stashed_nuyen += nuyen
    else:
        scene.edit(scene.character(holder)).nuyen += nuyen
