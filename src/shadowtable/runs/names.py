"""The names by which notes and pictures are linked to."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from shadowtable.campaign.actions.encounters import MAX_TITLE as MAX_TITLE

# No file's name on Windows, or no link in Obsidian, can hold these.
_UNFIT = re.compile(r'[\x00-\x1f/\\:*?"<>|#^\[\]]')


def one_line(text: str) -> str:
    return " ".join(normalize("NFC", text).replace("\0", "").split())


def name_for_a_file(title: str) -> str:
    return one_line(_UNFIT.sub(" ", title))[:MAX_TITLE].strip(". ") or "Untitled"


def name_key(name: str) -> str:
    """What two spellings of a name have in common. A title and the name of its file share it."""
    return name_for_a_file(name).casefold() if name else ""


class Names:
    """Those in use in one place. Namesakes are numbered on from the last, so a thousand cost no more each."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._keys = set(map(name_key, taken))
        self._last: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name_key(name) in self._keys

    def claim(self, wanted: str, ending: str = "") -> str:
        """It is in use from now on."""
        name, stem = wanted + ending, wanted[: MAX_TITLE - 6]
        family = name_key(f"{stem} 0{ending}")
        while (key := name_key(name)) in self._keys:
            self._last[family] = self._last.get(family, 1) + 1
            name = f"{stem} {self._last[family]}{ending}"
        self._keys.add(key)
        return name
