"""The form for what an NPC carries."""

from collections.abc import Container

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.picks import Picks
from shadowtable.engine.content.settings import Pick, Settings


def ask_picks(
    ask: Form, settings: Settings, build: Picks, table: str, barred: Container[str] = ()
) -> list[Pick]:
    """Tick what an NPC has from a table. What they carry already stays first, and so stays the usual weapon."""
    carried = {pick.key: pick for pick in build.picked(table)}
    others = (key for key in getattr(settings, table) if key not in carried and key not in barred)
    choices = carried | {key: Pick(table, key) for key in others}
    names = {key: settings.row(pick).name for key, pick in choices.items()}
    return [choices[key] for key in ask.many(table, table.capitalize(), names, carried)]
