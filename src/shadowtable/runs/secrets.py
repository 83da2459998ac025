"""Finding what no player may read. It goes by the source and not by the parser, and in doubt hides more."""

import re
from collections.abc import Iterator
from itertools import compress

SECRET_KINDS = r"(?:secrets?|gm|dm|hidden|private|spoilers?)(?![a-z])"
CODE = r"(?m:^(?P<fence>`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^(?P=fence)|\Z))|``[^`\n]+``|`[^`\n]+`"
FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?P<yaml>(?:[^\n]*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")

_COMMENTS = (r"%%(?s:.*?)(?:%%|\Z)", r"<!--(?s:.*?)(?:-->|\Z)")
# A marker in code may or may not be meant as one, so a comment is whatever either reading takes for one.
_READINGS = [re.compile(f"{code}(?P<comment>{each})") for each in _COMMENTS for code in ("", f"{CODE}|")]
_MARKERS = re.compile("%%|<!--|-->")
_OPENS = re.compile(rf"\[\s*\\?!\s*{SECRET_KINDS}", re.IGNORECASE)
_NESTING = re.compile(r"[ \t>*+\-\d.)]*")
_QUOTED = re.compile(r"[ \t>]*")
_HEADING = re.compile(r"#{1,6}[ \t]")

Span = tuple[int, int]


class Sifted:
    """`text` is without comments, which are listed apart. What is in a secret callout is marked in it."""

    def __init__(self, source: str) -> None:
        uncommented = _all_but(len(source), _comments(source))
        self.text = "".join(compress(source, uncommented))
        # Taking a comment out can end a callout early or begin one, so they are looked for before and after.
        before = compress(_all_but(len(source), _secret_lines(source)), uncommented)
        self._open = bytes(map(min, before, _all_but(len(self.text), _secret_lines(self.text))))
        self._starts = [0, *(each.end() for each in re.finditer("\n", self.text)), len(self.text)]
        self._source, self._uncommented = source, uncommented

    def comments(self) -> Iterator[tuple[int, str]]:
        """Each with the line of `text` from which it was cut. Front matter is none."""
        source, line, last = self._source, 0, 0
        properties = _properties(source)
        for cut in re.finditer(b"\0+", self._uncommented):
            line, last = line + source.count("\n", last, cut.start()), cut.end()
            if words := _MARKERS.sub(" ", source[max(cut.start(), properties) : last]).strip():
                yield line, words

    def public(self, first_line: int = 0, end_line: int = -1) -> str:
        """These lines of `text`, as players may read them."""
        start, end = self._starts[first_line], self._starts[end_line]
        return "".join(compress(self.text[start:end], self._open[start:end]))


def _properties(source: str) -> int:
    """Where the front matter ends."""
    return found.end() if (found := FRONT_MATTER.match(source)) and ":" in found["yaml"] else 0


def _comments(source: str) -> Iterator[Span]:
    yield 0, _properties(source)
    for reading in _READINGS:
        yield from (each.span() for each in reading.finditer(source) if each["comment"])


def _secret_lines(text: str) -> Iterator[Span]:
    """A secret runs on until a blank line or a heading that is quoted less deeply than its first line."""
    depth: int | None = None
    start = 0
    for line in text.split("\n"):
        if depth is not None:
            quotes = _prefix(_QUOTED, line)
            rest = line[len(quotes) :]
            if quotes.count(">") < depth and (not rest or _HEADING.match(rest)):
                depth = None
        if _OPENS.search(line):
            own = max(1, _prefix(_NESTING, line).count(">"))
            depth = min(own, depth or own)
        if depth is not None:
            yield start, min(start + len(line) + 1, len(text))
        start += len(line) + 1


def _prefix(pattern: re.Pattern[str], line: str) -> str:
    return found[0] if (found := pattern.match(line)) else ""


def _all_but(length: int, spans: Iterator[Span]) -> bytearray:
    mask = bytearray(b"\1" * length)
    for start, end in spans:
        mask[start:end] = bytes(end - start)
    return mask
