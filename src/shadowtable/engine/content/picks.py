"""What a character has picked from the tables, whatever the system."""

from functools import cached_property
from typing import Self

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.stats import Identity


class Picks:
    """The base of each system's `Build`, which declares the field."""

    picks: tuple[Pick, ...]

    def has(self, table: str, key: str) -> Pick | None:
        return self._by_key.get((table, key))

    def picked(self, table: str) -> list[Pick]:
        return [*self._by_table.get(table, ())]

    def less(self, used: Pick, count: int = 1) -> Self:
        """With so many fewer of this pick. With none left, it goes."""
        first = next((pick for pick in self.picks if pick == used), None)
        left = (replace(pick, count=pick.count - count) if pick is first else pick for pick in self.picks)
        return replace(self, picks=tuple(pick for pick in left if pick.count > 0))  # type: ignore[type-var]

    @cached_property
    def identity(self) -> Identity[Self]:
        return Identity(self)

    @cached_property
    def _by_table(self) -> dict[str, list[Pick]]:
        tables: dict[str, list[Pick]] = {}
        for pick in self.picks:
            tables.setdefault(pick.table, []).append(pick)
        return tables

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Pick]:
        return {(pick.table, pick.key): pick for pick in reversed(self.picks)}
