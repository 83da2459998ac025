"""Actions: everything that changes a game."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, Unpack

from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Character

O = TypeVar("O")  # noqa: E741
Perform = Callable[[Any], None]
"""Takes a scene."""
Offered = Callable[[Any, Any], object]
"""Given the world and the actor: is the action open to them now?"""


class By(Enum):
    """Who starts an action."""

    PLAYER = "player"  # For a character, by whoever plays them.
    GM = "gm"  # For a character, by the GM alone.
    TABLE = "table"  # By the GM, for no character.
    ANYONE = "anyone"  # By any seat, with or without a character.
    QUEUE = "queue"  # By the game itself, when it falls due.


@dataclass(frozen=True)
class Action:
    key: str
    label: str
    perform: Perform
    by: By = By.PLAYER
    group: str = ""  # The menu that lists it. Without one, only a button that the system places leads to it.
    offered: Offered | None = None
    needs: Faculty = Faculty.NONE  # Of its actor.
    topic: str = ""  # Its page in the rules reference.
    quiet: bool = False  # It enters the log only if it says or rolls something.
    previewed: bool = False  # Its form shows what will happen.
    prepared: bool = False  # It sets something up, such as a Matrix host, so a scene can hold its form.
    moves_on: bool = False  # It starts a fight or passes time, which the queue must be free to carry out.
    ends_turn: bool = False  # So it is not open while another action waits in that turn.
    at_once: bool = False  # Its button does it, without showing its form.
    browsed_in: str = ""  # The panel that its button opens, while nothing is picked for its form.
    leads_to: str | None = None  # The panel that opens once it is done. An empty one closes the builder.
    # Whether this actor needs no sight of those whom its form names, as in the Matrix.
    afar: Callable[[Any], object] | None = None
    version: int = 1  # Raise it when old answers no longer fit: a waiting action then starts again.

    def open_to(self, world: Any, actor: Any) -> bool:
        return self.offered is None or bool(self.offered(world, actor))


class Move(NamedTuple):
    """What a tactic has someone do."""

    action: str
    actor: str
    carry_out: Callable[[Any, Any], None]
    order: object


@dataclass(frozen=True)
class Ordered(Generic[O]):
    """An action whose form only fills in an order, so that a tactic can give one too."""

    key: str
    carry_out: Callable[[Any, O], None]

    def by(self, actor: Character | None, order: O) -> Move:
        return Move(self.key, actor.id if actor else "", self.carry_out, order)


def no_inputs(_scene: object) -> None:
    """The `ask` of an action whose order is None."""


def anyone(_actor: object) -> bool:
    """The `afar` of an action that never takes sight."""
    return True


class _Options(TypedDict, total=False):
    by: By
    group: str
    offered: Offered
    needs: Faculty
    topic: str
    quiet: bool
    previewed: bool
    prepared: bool
    moves_on: bool
    ends_turn: bool
    at_once: bool
    browsed_in: str
    leads_to: str
    afar: Callable[[Any], object]
    version: int


class Actions(dict[str, Action]):
    """A module's actions. An instance is also the decorator that adds one."""

    def __init__(self, needs: Faculty = Faculty.BODY) -> None:
        """`needs` holds for each of them that a player starts, unless it says otherwise."""
        self.needs = needs

    def __call__(self, key: str, label: str, **options: Unpack[_Options]) -> Callable[[Perform], Perform]:
        if options.get("by", By.PLAYER) is By.PLAYER:
            options.setdefault("needs", self.needs)

        def add(perform: Perform) -> Perform:
            self.include(Action(key, label, perform, **options))
            return perform

        return add

    def ordered(
        self, key: str, label: str, *, ask: Callable[[Any], O], **options: Unpack[_Options]
    ) -> Callable[[Callable[[Any, O], None]], Ordered[O]]:
        """For a function of a scene and an order. `ask` takes the scene, and only the table calls it."""

        def add(carry_out: Callable[[Any, O], None]) -> Ordered[O]:
            self(key, label, **options)(lambda scene: carry_out(scene, ask(scene)))
            return Ordered(key, carry_out)

        return add

    def include(self, action: Action) -> None:
        if action.key in self:
            raise ValueError(f"Two actions are called {action.key!r}.")
        self[action.key] = action

    def from_afar(self, afar: Callable[[Any], object] = anyone) -> "Actions":
        """The same, with that `afar` for each that has none of its own."""
        self.update({key: replace(each, afar=each.afar or afar) for key, each in self.items()})
        return self

    @classmethod
    def of(cls, *modules: "Actions") -> "Actions":
        merged = cls()
        for module in modules:
            for action in module.values():
                merged.include(action)
        return merged
