"""What X.07's chapters tell each other, beyond the events that every system has."""

from shadowtable.engine.actions.events import Befell, Event


class Falling(Befell):
    """They are out, and what they keep up is about to end. `Fell` follows."""


class RoundEnded(Event):
    """Told once the clock has moved on."""


class EtiquetteAsked(Event):
    """The GM asks the team to pass unnoticed. Its listener takes over the form."""
