"""This chapter's constants and tables."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, Rating
from shadowtable.engine.content.rows import Origin
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.minced.tables import Goods


@dataclass(frozen=True, kw_only=True, eq=False)
class Drone(Goods):
    skill: Annotated[str, KeyOf("skills")]
    hp: Annotated[int, Between(1, 1000)]
    armor: Rating
    autopilot: Rating
    firewall: Rating
    weapon: Annotated[str, KeyOf("weapons", "")] = ""
    limit: Rating = 0  # The most successes on a driving test, if limited.


class RiggingTables:
    repair_hp = Constant(5, "HP that a success restores to a drone", Origin.STAND_IN)
    repair_nuyen = Constant(200, "Nuyen for the parts of a repair", Origin.STAND_IN, span=range(100_001))

    drones = Table(Drone, "Drones and vehicles")
