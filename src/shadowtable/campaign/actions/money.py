"""Pay, purchases and other entries in the ledger."""

from dataclasses import replace

from shadowtable.campaign.drafts import add_pick, ask_for_own_item, configured, for_sale, pick_key, what_changes
from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Bought
from shadowtable.engine.actions.ledger import MONEY
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed

MOST = {"karma": 10_000, "nuyen": 100_000_000}

action = Actions(Faculty.NONE)


def in_play(_world: object, actor: Character) -> bool:
    return actor.playable and not actor.draft


@action("pay", "Pay the party", by=By.TABLE, group="Between runs")
def pay(scene: TableScene) -> None:
    usual = scene.ruleset.downtime.usual_pay(scene.world)
    paid = {
        name: scene.ask.number(name, f"{name.capitalize()} each", -MOST[name], MOST[name], usual[name])
        for name in usual
    }
    note = scene.ask.text("note", "For", most=100)
    party = scene.ask.characters("who", "Who", scene.party(), scene.party())
    scene.declare(f"Pay: {note}" if note else "Pay")
    scene.say(f"{ledger.amounts(**paid)} each for {listed(each.name for each in party)}.", *party)
    for character in party:
        ledger.book(scene, character, note or "Pay", **paid)


@action("spend", "Spend or hand over", group=MONEY, offered=in_play)
def spend(scene: TableScene) -> None:
    actor, ask = scene.actor, scene.ask
    spent = {
        name: ask.number(name, name.capitalize(), 0, MOST[name])
        for name in scene.ruleset.downtime.usual_pay(scene.world)
    }
    note = ask.text("note", "For", required=True, most=100)
    others = (each for each in scene.party() if each.id != actor.id)
    friend = None if spent.get("karma") else ask.character_or_none("to", "Hand it to", others)
    ask.want(any(spent.values()), "Enter an amount.")
    scene.declare(
        f"{actor.name} pays{f' {friend.name}' if friend else ''}: {note}",
        ledger.price(note, **spent),
        about=[friend],
    )
    if friend:
        ledger.book(scene, friend, f"From {actor.name}: {note}", **spent)


@action("buy", "Buy", group=MONEY, needs=Faculty.LIFE, offered=in_play, browsed_in="shop")
def buy(scene: TableScene) -> None:
    ask, world, actor, shop = scene.ask, scene.world, scene.actor, for_sale(scene.ruleset)
    with ask.folded("Something else"):
        shelf = shop[ask.one("table", "Kind", {table: each.name(world) for table, each in shop.items()})]
        table = getattr(world.settings, shelf.table)
        rows = {key: row.name for key, row in table.items() if shelf.offers(world, actor, row)}
        key = ask.one("key", "Item", rows | ({"": "Something of my own"} if shelf.invent else {}))
    new = configured(scene, shelf, Pick(shelf.table, key) if key else ask_for_own_item(scene, shelf))
    item = shelf.describe(world, actor, new)
    ask.subject = item.label
    ask.note(item.note)
    assert shelf.price is not None
    price = usual = shelf.price(world, actor, new)
    if ask.switch("haggled", "At another price"):
        price = ask.number("price", "Price", 0, MOST["nuyen"], usual)
        ask.note("Agree it with the GM. The log gives both prices.")
    bought = item.label if price == usual else f"{item.label} for {ledger.yen(price)}, not {ledger.yen(usual)}"
    ask.note(f"{actor.name} has {ledger.yen(actor.nuyen)}.")
    if reason := shelf.cannot_buy(world, actor, new):
        scene.disallow(reason)
    richer = add_pick(scene.ruleset, scene.world, shelf, actor, new)
    ask.note(_what_changes(scene, shelf.traded(world, actor, richer)))
    picks = tuple(scene.ruleset.builder.picks(richer))
    scene.declare(f"{actor.name} buys {bought}", ledger.price(bought, nuyen=price))
    scene.put(shelf.traded(world, actor, scene.ruleset.builder.with_picks(scene.current(actor), picks)))
    scene.tell(Bought(actor.id, new))


@action("sell", "Sell or discard", group=MONEY, offered=in_play)
def sell(scene: TableScene) -> None:
    ask, world, actor, shop = scene.ask, scene.world, scene.actor, for_sale(scene.ruleset)
    picks = scene.ruleset.builder.picks(actor)
    owned = {pick_key(each): each for each in picks if each.table in shop}
    names = {key: shop[each.table].describe(world, actor, each).label for key, each in owned.items()}
    key = ask.one("pick", "Item", names)
    old = owned[key]
    count = ask.number("count", "How many", 1, old.count, 1) if old.count > 1 else 1
    price = ask.number("price", "Nuyen received", 0, MOST["nuyen"])
    if reason := shop[old.table].cannot_sell(world, actor, old):
        scene.disallow(reason)
    left = (replace(each, count=each.count - count) if each is old else each for each in picks)
    poorer = scene.ruleset.builder.with_picks(actor, tuple(each for each in left if each.count))
    poorer = shop[old.table].traded(world, actor, poorer)
    changes = _what_changes(scene, poorer)
    ask.note(changes)
    scene.declare(
        f"{actor.name} {f'sells {names[key]} for {ledger.yen(price)}' if price else f'discards {names[key]}'}"
    )
    scene.put(poorer)
    if changes:
        scene.say(changes, audience=player_of(actor))
    ledger.book(scene, actor, f"Sold {names[key]}", nuyen=price)


def _what_changes(scene: TableScene, after: Character) -> str:
    changes = what_changes(scene.ruleset, scene.world, scene.actor, after)
    return f"This changes {listed(changes)}." if changes else ""
