"""What a system tells the shared character builder and shop.

A build is only its picks and ratings. Budgets and broken rules are worked out from the whole of it, so the
order of picks never matters and nothing blocks a draft.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Generic, Protocol

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.content.faults import Excess
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import C, W
from shadowtable.engine.system.widgets import Item


@dataclass(frozen=True)
class Budget:
    label: str
    spent: int | Decimal
    allowed: int | Decimal
    unit: str = ""
    forfeit: bool = False  # What is not spent by the end of the build is lost.


@dataclass(frozen=True)
class Review:
    budgets: Sequence[Budget]
    faults: Sequence[str]  # Broken rules, in plain words. One that has an amount is an `Excess`.


def overspent(budgets: Iterable[Budget]) -> Iterator[Excess]:
    for each in budgets:
        if (over := each.spent - each.allowed) > 0:
            yield Excess(f"{each.label}: {over:,}{each.unit} over.", each.label, over)


def _always(*_anything: object) -> bool:
    return True


def _never(*_anything: object) -> bool:
    return False


def _no_reason(*_anything: object) -> str:
    return ""


@dataclass(frozen=True)
class Shelf(Generic[W, C]):
    """A table of the rules from which a character picks rows."""

    table: str
    describe: Callable[[W, C, Pick], Item]  # Its name, its cost as the value, and what it does as the note.
    offers: Callable[[W, C, Any], bool] = _always  # Which rows to list.
    repeats: Callable[[Any], bool] = _never  # Which rows can be picked again.
    asks: Callable[[Any], bool] = _never  # Which rows need `configure`. The rest are picked in one tap.
    configure: Callable[[Form, W, C, Pick], Pick] | None = None  # Level, option, grade and count.
    invent: Callable[[Form, W], Mapping[str, Any]] | None = None  # The columns of an own item, as JSON values.
    price: Callable[[W, C, Pick], int] | None = None  # In nuyen. With a price, the shelf is in the shop too.
    cannot_buy: Callable[[W, C, Pick], str] = _no_reason
    cannot_sell: Callable[[W, C, Pick], str] = _no_reason
    # Given a character before and after a purchase or a sale in play: as that leaves them, say after surgery.
    traded: Callable[[W, C, C], C] = lambda _world, _before, after: after
    title: str = ""  # In place of the table's.
    group: Callable[[Any], str] = _no_reason  # The heading under which a row is offered.

    def name(self, world: Any) -> str:
        return self.title or str(world.settings.tables()[self.table].title)


@dataclass(frozen=True)
class Step(Generic[W, C]):
    key: str
    title: str
    edit: Callable[[Form, W, C], C] | None = None  # Its fields default to the character as they are.
    shelves: Sequence[Shelf[W, C]] = ()
    applies: Callable[[W, C], object] = _always


class Builder(Protocol[W, C]):
    steps: Sequence[Step[W, C]]

    def blank(self, world: W) -> C: ...

    def copy(self, character: C) -> C:
        """A new character with the same build, and none of the wounds, money or history."""
        return type(character)(name=character.name, build=character.build)

    def picks(self, character: C) -> Sequence[Pick]:
        picks: Sequence[Pick] = character.build.picks
        return picks

    def with_picks(self, character: C, picks: tuple[Pick, ...]) -> C:
        return replace(character, build=replace(character.build, picks=picks))

    def updated(self, character: C, newer: C) -> C:
        """With the build of a newer file. Their wounds, money and history stay."""
        return replace(self.with_picks(character, tuple(self.picks(newer))), build=newer.build)

    def review(self, world: W, character: C) -> Review:
        """Against the rules for a new character."""

    def figures(self, world: W, character: C) -> Sequence[Item]:
        """The pools and numbers to watch while building."""

    def starting_money(self, world: W, character: C) -> int:
        """The nuyen that a finished build has left."""

    def finish(self, scene: Scene[W, C], character: C) -> None:
        """Whatever else happens once, when a draft is done."""
