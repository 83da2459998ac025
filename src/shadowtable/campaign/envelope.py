"""Every file that Shadowtable writes says what it is, and in which format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from typing import IO, Any

from pydantic import ValidationError

from shadowtable.campaign import upgrades
from shadowtable.errors import InputError

FORMATS = {"backup": upgrades.FORMAT, "encounter": upgrades.FORMAT}
"""By kind. The others are still in format 1."""
MEGABYTE = 1024 * 1024
MAX_DIGITS = 15
MAX_BYTES = 5 * MEGABYTE
MAX_BACKUP = 4096 * MEGABYTE
MAX_RUN = 2048 * MEGABYTE


def labelled(kind: str, system: str, **content: Any) -> dict[str, Any]:
    return {"kind": f"shadowtable {kind}", "format": FORMATS.get(kind, 1), "system": system, **content}


def opened(kind: str, content: object, system: str | None = None) -> dict[str, Any]:
    if not isinstance(content, dict) or content.get("kind") != f"shadowtable {kind}":
        raise InputError(f"This is not a Shadowtable {kind} file.")
    if content.get("format") not in range(1, FORMATS.get(kind, 1) + 1):
        raise InputError(f"This {kind} was saved by a newer Shadowtable. Update to open it.")
    if system is not None and content.get("system") != system:
        raise InputError(f"This {kind} is for the system {str(content.get('system'))[:20]}, not for {system}.")
    return content


def read_at_most(file: IO[bytes] | BufferedIOBase, most: int = MAX_BYTES) -> bytes:
    content = file.read(most + 1)
    if len(content) > most:
        raise InputError(too_large(most))
    return content


def too_large(most: int) -> str:
    return f"This kind of file is at most {most // MEGABYTE:,} MB."


def parsed(kind: str, text: str | bytes) -> Any:
    try:
        return json.loads(text, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
            where = f"or cut short: it ends too soon, after {len(error.doc):,} characters"
        else:
            where = f"or cut short: it cannot be read from line {error.lineno:,}, character {error.colno:,}"
        raise InputError(f"This {kind} file is damaged {where}. Save or copy it again.") from None
    except UnicodeDecodeError as error:
        raise InputError(
            f"This {kind} file is damaged or cut short: byte {error.start + 1:,} is not text."
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"This {kind} file is damaged: {error}.") from None


@contextmanager
def checking(kind: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            f"The {kind} is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}."
        ) from None


def _whole_number(digits: str) -> int:
    if len(digits) > MAX_DIGITS:
        raise ValueError(f"a number has more than {MAX_DIGITS} digits")
    return int(digits)
