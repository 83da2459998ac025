"""This chapter's constants and tables."""

from dataclasses import dataclass

from shadowtable.engine.content.bounds import Level
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table


@dataclass(frozen=True, kw_only=True, eq=False)
class NodeKind(Row):
    system: Level
    secured: bool = False


class MatrixTables:
    read_limit = Constant(1, "Harder to read in a node", Origin.RULEBOOK, span=range(11))
    write_limit = Constant(2, "Harder to write in a node", Origin.RULEBOOK, span=range(11))
    system_hinders_access = Constant(
        False, "A node's System also makes reading and writing harder", Origin.STAND_IN
    )
    personas_fade = Constant(
        True, "A persona fades after a round without an action, unless it is kept there", Origin.RULEBOOK
    )
    semi_public_limit = Constant(2, "Harder to search for semi-public facts", Origin.RULEBOOK, span=range(11))
    encryption_by_power = Constant(
        False, "Files are encrypted at 4, 6 and 8 instead of 2, 4 and 6", Origin.STAND_IN
    )
    reaching_decrypts = Constant(
        False, "A file is cracked by as many successes as its encryption, not one more", Origin.STAND_IN
    )
    matrix_damage = Constant(
        0, "Stun that a matrix attack deals on top of its hits", Origin.STAND_IN, span=range(11)
    )

    node_kinds = Table(NodeKind, "Kinds of node")
    matrix_conditions = Table(Row, "Conditions from the matrix")
