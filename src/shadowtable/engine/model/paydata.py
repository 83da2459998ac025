"""A file that a character has copied."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paydata:
    name: str
    contents: str = ""
