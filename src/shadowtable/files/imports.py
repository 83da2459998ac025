"""What a pack or a spreadsheet would do to a campaign, for the GM to see before it is applied."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from shadowtable.campaign import house_rules
from shadowtable.campaign.drafts import shelves
from shadowtable.campaign.game import HouseRules
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.frozen import worked_out
from shadowtable.engine.system.system import System
from shadowtable.engine.text import counted
from shadowtable.errors import InputError
from shadowtable.files.spreadsheets import Reading

PAGE = 30


@dataclass(frozen=True)
class Proposal:
    ruleset: System[Any, Any]
    world: Any
    changes: HouseRules
    after: Any
    displaced: str = ""  # What becomes of the rows that it replaces.

    @property
    def fingerprint(self) -> str:
        """By which it is known that what is applied is what was shown."""
        return sha256(json.dumps(self.changes, sort_keys=True).encode()).hexdigest()

    @property
    def consequences(self) -> list[str]:
        return house_rules.consequences(self.ruleset, self.world, self.after)

    def in_hand(self, table: str, key: str) -> str:
        """What a row does on the sheet of one of the party, if it is something to have."""
        if table not in shelves(self.ruleset):
            return ""
        builder, name, gained = self.ruleset.builder, getattr(self.after.settings, table)[key].name, []
        others = tuple(each for each in builder.picks(self._holder) if (each.table, each.key) != (table, key))
        with suppress(InputError), house_rules.tried(name):  # It may need a choice that only a player can make.
            without, holding = map(self._numbers, (others, (*others, Pick(table, key))))
            gained = [
                f"{label} {without[label]} → {shown}" if label in without else f"{label} {shown.strip()}"
                for label, shown in holding.items()
                if without.get(label) != shown
            ]
        return f"With {self._holder.name}: {'; '.join(gained)}" if gained else ""

    @worked_out
    def _holder(self) -> Any:
        party = (each for each in self.after.characters.values() if each.playable and not each.draft)
        return next(party, None) or replace(next(iter(self.ruleset.samples(self.after).values())), id="trial")

    def _numbers(self, picks: tuple[Pick, ...]) -> dict[str, str]:
        holder = self.ruleset.builder.with_picks(self._holder, picks)
        world = replace(self.after, characters={**self.after.characters, holder.id: holder})
        return house_rules.numbers_of(self.ruleset, world, holder)


def from_pack(ruleset: System[Any, Any], world: Any, changes: HouseRules) -> Proposal:
    return Proposal(ruleset, world, changes, house_rules.changed(ruleset, world, changes))


def from_spreadsheet(ruleset: System[Any, Any], world: Any, reading: Reading, *, replacing: bool) -> Proposal:
    if not replacing:
        return from_pack(ruleset, world, reading.changes)
    cleared = house_rules.without_the_rest(world, reading.table, reading.keys)
    hidden = sum(map(bool, cleared.values()))
    displaced = (
        f"Of the table's other rows, this hides {hidden:,} and removes {counted(len(cleared) - hidden, 'row')} "
        "of your own. Whoever has a hidden one keeps it."
    )
    return replace(from_pack(ruleset, world, {**cleared, **reading.changes}), displaced=displaced)
