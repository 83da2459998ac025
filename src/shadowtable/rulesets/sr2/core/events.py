"""What SR2's chapters tell each other, beyond the events that every system has."""

from shadowtable.engine.actions.events import Befell


class EssenceDrained(Befell):
    pass


class PersonaMarked(Befell):
    """By hand."""
