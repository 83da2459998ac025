"""The constants and tables of recovery, drugs and rent."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, Nuyen, Rating
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.content.settings import Constant, Table
from shadowtable.rulesets.x07.tables import Goods


@dataclass(frozen=True, kw_only=True, eq=False)
class Drug(Goods):
    addiction: Annotated[int, Between(0, 20)]
    hours: Annotated[int, Between(1, 1000)] = 3
    stun_afterwards: Rating = 0
    not_with: Annotated[str, KeyOf("ware", "")] = (
        ""  # Ware that does the same, and leaves the drug with nothing to add.
    )
    needs_simlink: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Lifestyle(Row):
    rent: Nuyen  # A week, for the whole team.


class DowntimeTables:
    days_light = Constant(1, "Days of rest for a box of a light wound", Origin.RULEBOOK)
    days_medium = Constant(7, "Days of rest for a box of a medium wound", Origin.RULEBOOK)
    days_severe = Constant(30, "Days of rest for a box of a severe wound", Origin.RULEBOOK)
    healing_keeps_its_pace = Constant(
        False, "At home, every box heals at the pace of the wound at its worst", Origin.STAND_IN
    )

    drugs = Table(Drug, "Drugs")
    lifestyles = Table(Lifestyle, "Rent")
    health_conditions = Table(Row, "Conditions of health")
