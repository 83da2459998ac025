"""Changes to a JSON document. The log stores these, so replaying it runs no rule."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

Document = dict[str, Any]
Path = tuple[str, ...]


class Patch(NamedTuple):
    """None stands for a key that is absent."""

    path: Path
    before: Any
    after: Any

    def reversed(self) -> "Patch":
        return Patch(self.path, self.after, self.before)

    def overlaps(self, other: "Patch") -> bool:
        return all(mine == theirs for mine, theirs in zip(self.path, other.path, strict=False))


def diff(before: Document, after: Document, path: Path = ()) -> Iterator[Patch]:
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old == new:
            continue
        if isinstance(old, dict) and isinstance(new, dict):
            yield from diff(old, new, (*path, key))
        else:
            yield Patch((*path, key), old, new)


def patched(document: Document, patches: Iterable[Patch]) -> Document:
    """A new document, which shares what did not change with the old one."""
    for patch in patches:
        document = _set(document, patch.path, patch.after)
    return document


def _set(document: Document, path: Path, value: Any) -> Document:
    key, rest = path[0], path[1:]
    if rest:
        return {**document, key: _set(document.get(key, {}), rest, value)}
    if value is None:
        return {name: kept for name, kept in document.items() if name != key}
    return {**document, key: value}
