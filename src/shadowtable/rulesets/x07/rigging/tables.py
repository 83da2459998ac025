"""This chapter's constants and tables."""

from dataclasses import dataclass

from shadowtable.engine.content import Table
from shadowtable.rulesets.x07.rows import Goods


@dataclass(frozen=True, kw_only=True, eq=False)
class Vehicle(Goods):
    size: str
    strength: int
    quickness: int
    armor: int
    closed: bool = False  # It shields those inside.
    seats: int = 0


class RiggingTables:
    vehicles = Table(Vehicle, "Drones and vehicles")
