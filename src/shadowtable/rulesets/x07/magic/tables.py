"""This chapter's constants and tables."""

from dataclasses import dataclass

from shadowtable.engine.content import Row, Table


@dataclass(frozen=True, kw_only=True, eq=False)
class Spell(Row):
    category: str
    drain: int


class MagicTables:
    spells = Table(Spell, "Spells")
    totems = Table(Row, "Totems")
    metamagics = Table(Row, "Metamagics")
