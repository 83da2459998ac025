"""The columns of the tables of healing."""

from dataclasses import dataclass
from typing import Annotated

from shadowtable.engine.content.bounds import Between, KeyOf, Nuyen, Rating, Shift
from shadowtable.engine.content.rows import Row
from shadowtable.rulesets.sr2.tables import BodyPart, Priced

Hours = Annotated[int, Between(1, 10_000)]


@dataclass(frozen=True, kw_only=True, eq=False)
class Wound(Row):
    """How a Physical wound of one level heals."""

    self_recovery: Rating = 0  # The target number to do without a doctor. With 0 nobody can.
    target: Rating
    base_hours: Hours
    least_hours: Hours
    lifestyle: Annotated[str, KeyOf("lifestyles")]
    hospital: bool = False  # It needs one step more than that lifestyle.
    fee: Nuyen  # Of a doctor for a day, or of a paramedic once.


@dataclass(frozen=True, kw_only=True, eq=False)
class Care(Priced):
    """Its price is for a day."""

    doctor: bool = True
    hospital: bool = False  # It stands in for any lifestyle, and its price includes the doctor.
    target: Shift = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Loss(Row):
    part: BodyPart
