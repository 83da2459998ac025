"""What things cost a character, and who may own them."""

from shadowtable.engine.actions.ledger import yen
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.system.widgets import Item
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Character, World
from shadowtable.rulesets.minced.tables import Goods, Legality


def price(settings: Settings, build: Build, pick: Pick) -> int:
    """With the surcharge for a dwarf's or troll's size, rounded up."""
    goods: Goods = settings.row(pick)
    listed = goods.price * pick.level ** (2 if getattr(goods, "price_squared", False) else 1)
    fitted = build.metatype and (goods.sized or settings.surcharge_on_everything)
    percent = settings.metatypes[build.metatype].price_percent if fitted else 100
    return -(-listed * percent // 100) * pick.count


def legality(settings: Settings, pick: Pick) -> Legality:
    goods: Goods = settings.row(pick)
    return Legality.LICENSED if 0 < getattr(goods, "licensed_from", 0) <= pick.level else goods.legality


def for_character(world: World, character: Character, pick: Pick) -> int:
    return price(world.settings, character.build, pick)


def on_offer(world: World, character: Character, pick: Pick, note: str) -> Item:
    row = world.settings.row(pick)
    restriction = "" if row.legality is Legality.OPEN else f" ({row.legality})"
    name = row.name + (f" × {pick.count}" if pick.count > 1 else "")
    return Item(name, yen(for_character(world, character, pick)), note + restriction, origin=row.origin)
