"""What a character has picked from the tables, whatever the system."""

from collections.abc import Container
from functools import cached_property

from shadowtable.engine.content import Pick, Rules
from shadowtable.engine.forms import Form
from shadowtable.engine.frozen import replace


class Picks:
    """The base of each system's `Build`, which declares the field."""

    picks: tuple[Pick, ...]

    def has(self, table: str, key: str) -> Pick | None:
        return self._by_key.get((table, key))

    def picked(self, table: str) -> list[Pick]:
        return [pick for pick in self.picks if pick.table == table]

    def left_after(self, table: str, key: str, count: int = 1) -> tuple[Pick, ...]:
        """The picks, with that many of this one used up."""
        used = self.has(table, key)
        left = (replace(pick, count=pick.count - count) if pick is used else pick for pick in self.picks)
        return tuple(pick for pick in left if pick.count > 0)

    @cached_property
    def _by_key(self) -> dict[tuple[str, str], Pick]:
        return {(pick.table, pick.key): pick for pick in reversed(self.picks)}


def ask_picks(ask: Form, rules: Rules, build: Picks, table: str, barred: Container[str] = ()) -> list[Pick]:
    """Tick what an NPC has from a table. What they carry already stays first, and so stays the usual weapon."""
    carried = {pick.key: pick for pick in build.picked(table)}
    others = (key for key in getattr(rules, table) if key not in carried and key not in barred)
    choices = carried | {key: Pick(table, key) for key in others}
    names = {key: rules.row(pick).name for key, pick in choices.items()}
    return [choices[key] for key in ask.many(table, table.capitalize(), names, carried)]
