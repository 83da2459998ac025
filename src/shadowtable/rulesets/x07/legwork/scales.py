"""Graded modifiers on a form."""

from collections.abc import Mapping

from shadowtable.engine.actions.forms import Form
from shadowtable.rulesets.x07.legwork.tables import Step
from shadowtable.rulesets.x07.vocabulary import steps


def ask_step(ask: Form, table: Mapping[str, Step], category: str, label: str, default: str = "") -> Step:
    """One step of a category. Without a default, it starts at the one that changes nothing."""
    rows = {key: row for key, row in table.items() if row.category == category}
    options = {key: row.name + (f" ({steps(row.harder)})" if row.harder else "") for key, row in rows.items()}
    usual = next((key for key, row in rows.items() if not row.harder), None)
    return rows[ask.one(category, label, options, default or usual)]
