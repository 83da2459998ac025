"""Values as the terminal shows them."""

import io
import sys


def write_utf8() -> None:
    """Redirected on Windows, output is in a code page that lacks "−" and "→", and many a character's name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal keeps the encoding that it reads.
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace"
            )


def plain(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, tuple):
        return ", ".join(map(plain, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def printable(text: str) -> str:
    """A file's text must not steer the terminal."""
    return "".join(each if each.isprintable() else " " for each in text)
