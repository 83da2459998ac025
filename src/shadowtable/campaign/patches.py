"""Changes to a JSON document. The log stores these, so replaying it runs no rule."""

from collections.abc import Iterable, Iterator
from functools import reduce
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

    @property
    def keyed_by(self) -> str:
        """For a list whose items come and go apart from each other, the field that tells them apart."""
        return (
            "key"
            if self.path[-3::2] == ("characters", "effects")
            else "id" * (self.path[-2:] == ("fight", "owed"))
        )

    @property
    def items_changed(self) -> set[str]:
        before, after = self.by_key(self.before), self.by_key(self.after)
        return {key for key in before | after if before.get(key) != after.get(key)}

    def by_key(self, items: list[Document] | None) -> dict[str, Document]:
        return {item[self.keyed_by]: item for item in items or ()}

    @property
    def follows(self) -> bool:
        """Whether it only follows from the others, and so is worked out anew when they are played again."""
        return self.path[0] == "amended"

    def clashes(self, other: "Patch") -> bool:
        """As `overlaps`, but changes to different effects of one character, or to owed turns, are no bar."""
        if self.path == other.path and self.keyed_by:
            return self.path[-1] == "effects" and not self.items_changed.isdisjoint(other.items_changed)
        return self.overlaps(other)


def rebased(document: Document, patches: Iterable[Patch]) -> Iterator[Patch]:
    """The patches, fitted so as to keep what has since happened to items of a list that they did not change."""
    for patch in patches:
        fitted = patch
        if patch.keyed_by and (held := _held(document, patch.path)) != patch.before:
            changed, now, wanted = patch.items_changed, patch.by_key(held), patch.by_key(patch.after)
            items = ((wanted if key in changed else now).get(key) for key in wanted | now)
            fitted = Patch(patch.path, held, list(filter(None, items)) or None)
        document = patched(document, [fitted])
        yield fitted


def fits(document: Document, patches: Iterable[Patch]) -> bool:
    """Whether each patch finds what it found before."""
    return all(_held(document, patch.path) == patch.before for patch in patches)


def _held(document: Document, path: Path) -> Any:
    return reduce(lambda part, key: part.get(key, {}), path[:-1], document).get(path[-1])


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
