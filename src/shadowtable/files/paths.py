"""Finding a file by the path that a note gives for it, in any letter case."""

import posixpath
from itertools import islice
from pathlib import PurePosixPath
from typing import Generic, TypeVar

from shadowtable.runs.names import name_key

DEEPEST = 20  # Of the folders in a path, so many tell it from its namesakes.

T = TypeVar("T")


class Paths(Generic[T]):
    def __init__(self) -> None:
        self._whole: dict[str, T] = {}
        self._by_ending: dict[str, T] = {}
        self._by_name: dict[str, T] = {}

    def enter(self, path: str, file: T) -> None:
        """The topmost first."""
        self._whole[path.casefold()] = file
        self._by_name.setdefault(name_key(posixpath.basename(path)), file)
        parts = path.casefold().split("/")[-DEEPEST:]
        for at in range(len(parts)):
            self._by_ending.setdefault("/".join(parts[at:]), file)

    def find(self, path: str, source: str) -> T | None:
        """As Obsidian reads a link: from the note's own folder, or else the topmost whose path ends so."""
        return (
            self._from(posixpath.dirname(source), path)
            or self._by_ending.get(path.casefold().lstrip("./"))
            or self._by_name.get(name_key(posixpath.basename(path)))
        )

    def nearest(self, path: str, source: str) -> T | None:
        """For a path from the top of a run, which may be one of several in the folder."""
        above = islice(PurePosixPath(source).parents, DEEPEST)
        return next(filter(None, (self._from(str(each), path) for each in above)), None) or self.find(
            path, source
        )

    def _from(self, folder: str, path: str) -> T | None:
        return self._whole.get(posixpath.normpath(posixpath.join(folder, path)).casefold())
