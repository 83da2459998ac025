"""Putting together what two tabs made of one text."""

from difflib import SequenceMatcher
from typing import NamedTuple


class Merge(NamedTuple):
    text: str
    clashed: bool = False  # Both rewrote the same line, so it is there twice.


def merged(base: str, ours: str, theirs: str) -> Merge:
    """Every line that either has written is kept. No marker is put in: it could cut a secret callout in two."""
    if theirs in (base, ours):
        return Merge(ours)
    lines = base.split("\n")
    (our_cuts, our_new), (their_cuts, their_new) = _edits(lines, ours), _edits(lines, theirs)
    cuts, result = our_cuts | their_cuts, list[str]()
    for at in range(len(lines) + 1):
        first, second = their_new.get(at, []), our_new.get(at, [])
        # A save whose answer was lost comes again, and by then its lines may stand among the other tab's.
        result += first if _among(second, first) else first + second
        if at < len(lines) and at not in cuts:
            result.append(lines[at])
    return Merge("\n".join(result), bool(our_cuts & their_cuts) and our_new != their_new)


def _among(some: list[str], lines: list[str]) -> bool:
    return any(lines[at : at + len(some)] == some for at, line in enumerate(lines) if [line] == some[:1])


def _edits(lines: list[str], text: str) -> tuple[set[int], dict[int, list[str]]]:
    """The lines that have gone, and the new ones by the line before which they stand."""
    changed, cuts, new = text.split("\n"), set[int](), dict[int, list[str]]()
    for what, start, end, first, last in SequenceMatcher(None, lines, changed).get_opcodes():
        if what != "equal":
            cuts.update(range(start, end))
            new[end] = [*new.get(end, []), *changed[first:last]]
    return cuts, new
