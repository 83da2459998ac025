"""Every refusal is an `InputError` whose message is fit to show to a person."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """The input cannot be used, and nothing has changed."""


class IllegalError(InputError):
    """The game's rules do not allow it."""


class ForbiddenError(InputError):
    """This seat may not do it."""


class StaleError(InputError):
    """The game has moved on since the page was drawn."""


class TooFastError(InputError):
    """A seat is asking faster than any person would."""


def unknown(what: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that is not among `known`, with the nearest one suggested."""
    names = list(known)
    nearest = get_close_matches(str(name), names, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else f"Known: {', '.join(names) or 'none'}."
    return InputError(f"Unknown {what} {str(name)[:60]!r}. {hint}")
