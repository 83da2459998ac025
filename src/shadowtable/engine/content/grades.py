"""How hard a stock opponent is, as `benchmarks/opponents.py` found by simulation."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from shadowtable.engine.content.bounds import Between
from shadowtable.engine.content.rows import Origin, Row


@dataclass(frozen=True, kw_only=True, eq=False)
class Graded(Row):
    grade: Annotated[Decimal, Between(0, 100)] = Decimal(
        0
    )  # How many of the demo's runners one is a match for.

    @property
    def simulated(self) -> Decimal:
        """The grade, unless the campaign has rebuilt the opponent since."""
        return Decimal(0) if self.origin_of("build") is Origin.HOUSE else self.grade

    @property
    def grade_note(self) -> str:
        if not self.simulated:
            return ""
        return (
            f"Grade {self.grade}: an even fight for that many of the demo's runners. Simulated, not playtested."
        )


def by_grade(rows: Iterable[Graded]) -> dict[str, str]:
    """As a form's options: the weakest first, and the ungraded last."""
    ranked = sorted(rows, key=lambda row: (not row.simulated, row.simulated))
    return {row.key: f"{row.name} (grade {row.grade})" if row.simulated else row.name for row in ranked}
