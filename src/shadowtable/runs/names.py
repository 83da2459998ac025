"""The names by which notes and pictures are linked to."""

import re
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
