"""Karma and nuyen. A balance changes only through a booking, so the ledger always explains it."""

from collections.abc import Callable
from itertools import count
from typing import Any

from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.world import Booking, C, W

MONEY = "Karma and nuyen"  # The actions in this group are on the ledger's page too.


def yen(amount: int) -> str:
    return f"{amount:,}¥".replace("-", "−")


def amounts(karma: int = 0, nuyen: int = 0) -> str:
    """Such as "2 karma and 4,000¥"."""
    return " and ".join([*([f"{karma} karma"] if karma else []), *([yen(nuyen)] if nuyen else [])]) or "nothing"


def entered(world: W, booking: Booking) -> W:
    # An undo can leave a gap in the numbers.
    number = next(key for key in map(str, count(len(world.ledger) + 1)) if key not in world.ledger)
    return replace(world, ledger={**world.ledger, number: replace(booking, calendar=world.calendar)})


def book(
    scene: Scene[Any, C], character: C, note: str, *, karma: int = 0, nuyen: int = 0, after: int = 0
) -> None:
    """Credit the amounts, or debit them if negative. While time passes, it may fall due `after` a while."""
    if not (karma or nuyen):
        return
    before = scene.current(character)
    scene.now = entered(scene.now, Booking(character.id, scene.now.clock + after, note, karma, nuyen))
    draft = scene.edit(character)
    draft.karma, draft.nuyen = before.karma + karma, before.nuyen + nuyen


def price(note: str, *, karma: int = 0, nuyen: int = 0) -> Callable[[Scene[Any, Any]], None]:
    """A cost for `Scene.declare`, paid by the actor. Only the GM can put them in debt."""

    def pay(scene: Scene[Any, Any]) -> None:
        payer = scene.current(scene.actor)
        short = (max(0, karma - payer.karma) if karma else 0, max(0, nuyen - payer.nuyen) if nuyen else 0)
        scene.ask.note(f"It costs {amounts(karma, nuyen)}.")
        if any(short):
            scene.disallow(f"{payer.name} is {amounts(*short)} short.")
        book(scene, payer, note, karma=-karma, nuyen=-nuyen)
        if karma or nuyen:
            scene.say(f"It costs {amounts(karma, nuyen)}.", audience=numbers_audience(payer))

    return pay
