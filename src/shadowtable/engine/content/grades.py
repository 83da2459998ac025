"""How hard a stock opponent is, as `benchmarks/opponents.py` found by simulation."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from shadowtable.engine.content.bounds import Between
from shadowtable.engine.content.rows import Origin, Row
from shadowtable.engine.text import counted

NEAR = Decimal("0.35")  # In runners.


@dataclass(frozen=True, kw_only=True, eq=False)
class Graded(Row):
    # How many of the demo's runners one is a match for.
    grade: Annotated[Decimal, Between(0, 100)] = Decimal(0)

    @property
    def simulated(self) -> Decimal:
        """The grade, unless the campaign has rebuilt the opponent since."""
        return Decimal(0) if self.origin_of("build") is Origin.HOUSE else self.grade

    @property
    def match(self) -> str:
        """The smallest even fight that is near its grade."""
        grade = self.simulated
        pairs = [(foes, runners) for foes, runners in ((2, 3), (3, 2)) if abs(grade * foes - runners) < NEAR]
        foes, runners = pairs[0] if pairs else (max(1, round(1 / grade)), max(1, round(grade)))
        return f"{foes} {'matches' if foes == 1 else 'match'} about {counted(runners, 'runner')}"

    @property
    def grade_note(self) -> str:
        return f"{self.match}, as in the demo's party. Simulated, not playtested." if self.simulated else ""


def by_grade(rows: Iterable[Graded]) -> dict[str, str]:
    """As a form's options: the weakest first, and the ungraded last."""
    ranked = sorted(rows, key=lambda row: (not row.simulated, row.simulated))
    return {row.key: f"{row.name} (simulated: {row.match})" if row.simulated else row.name for row in ranked}
