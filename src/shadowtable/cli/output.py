"""Values as the terminal shows them."""


def plain(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, tuple):
        return ", ".join(map(plain, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
