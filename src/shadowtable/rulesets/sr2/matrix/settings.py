"""The constants and tables of the Matrix."""

from shadowtable.engine.content import settings
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.sr2.matrix import tables


class MatrixSettings(settings.Settings):
    retry_target = Constant(
        2, "Target number for each earlier failure of a Matrix operation", Origin.BASE_GAME, span=range(7)
    )
    dump_shock = Constant(2, "Target number from dump shock", Origin.BASE_GAME, span=range(7))

    decks = Table(tables.Deck, "Cyberdecks")
    programs = Table(tables.Program, "Programs")
    node_kinds = Table(tables.NodeKind, "Matrix nodes")
    ic = Table(tables.Ice, "IC")
