"""The game as an action is changing it.

State is immutable. To change some of it, ask for a draft of it and assign: `scene.edit(sue).edge_spent += 1`.
Each draft is a fresh copy that is in place already, so assign at once and do not keep it.
"""

from typing import Any, Generic, Protocol, TypeVar

from shadowtable.engine.model.frozen import drafted, holding
from shadowtable.engine.model.world import C, Character, Fight, TurnT, W

Held = TypeVar("Held", covariant=True)


class _Fighting(Protocol[TurnT]):
    @property
    def fight(self) -> Fight[TurnT] | None: ...


class _Holding(Protocol[Held]):
    """As the type of `self`, it lets a method return the system's own kind of turn."""

    @property
    def now(self) -> Held: ...
    @now.setter
    def now(self, world: Any) -> None: ...


class _Discarded:
    """Takes any assignment."""


class Draft(Generic[W, C]):
    now: W

    @property
    def fight(self: _Holding[_Fighting[TurnT]]) -> Fight[TurnT]:
        """As it is by now, for what happens only in one."""
        assert self.now.fight is not None
        return self.now.fight

    def current(self, character: C) -> C:
        """The character as they are by now."""
        current: C = self.now.characters[character.id]
        return current

    def put(self, character: C) -> C:
        characters = self.now.characters
        if characters.get(character.id) is not character:
            self.now = holding(self.now, "characters", {**characters, character.id: character})
        return character

    def edit(self, character: C) -> C:
        characters = self.now.characters
        copy, draft = drafted(characters[character.id])
        self.now = holding(self.now, "characters", {**characters, character.id: copy})
        return draft  # type: ignore[no-any-return]

    def edit_world(self) -> W:
        self.now, draft = drafted(self.now)
        return draft

    def edit_fight(self: _Holding[_Fighting[TurnT]]) -> Fight[TurnT]:
        assert self.now.fight is not None
        copy, draft = drafted(self.now.fight)
        self.now = holding(self.now, "fight", copy)
        return draft

    def edit_turn(self: _Holding[_Fighting[TurnT]], character: Character) -> TurnT:
        """For someone who is not in a fight, it can only be assigned to, and that does nothing."""
        fight = self.now.fight
        if fight is None or character.id not in fight.turns:
            return _Discarded()  # type: ignore[return-value]
        turn, draft = drafted(fight.turns[character.id])
        self.now = holding(self.now, "fight", holding(fight, "turns", {**fight.turns, character.id: turn}))
        return draft
