"""What teaches a system: the files of its `data/guide` folder.

In their texts, `{name}` stands for the campaign's value of that constant.
"""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from shadowtable.engine.content.settings import Constant, Settings


class Term(NamedTuple):
    spellings: tuple[str, ...]  # One with a capital is a term only where it is written so.
    text: str
    topic: str

    @property
    def name(self) -> str:
        return capitalized(self.spellings[0])


@cache
def read(data: Path, name: str) -> Mapping[str, Any]:
    """`data` is a system's data folder. A system can do without any of these files."""
    file = data / "guide" / f"{name}.toml"
    return tomllib.loads(file.read_text("utf-8")) if file.exists() else {}


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def value_of(settings: Settings, name: str) -> str:
    return settings.constants()[name].describe(getattr(settings, name))


def filled(settings: Settings, text: str) -> str:
    return re.sub(r"\{(\w+)\}", lambda found: value_of(settings, found[1]), text)


@lru_cache(maxsize=64)
def glossary(settings: Settings) -> list[Term]:
    terms = (
        Term(tuple(spellings.split(", ")), filled(settings, text), topic)
        for topic, defined in read(settings.folder, "glossary").items()
        for spellings, text in defined.items()
    )
    return sorted(terms, key=lambda each: each.name.casefold())


def constants_of(settings: Settings, topic: str) -> list[Constant[Any]]:
    """Those that a topic of the reference uses, house rules first."""
    used = (settings.constants()[name] for name in read(settings.folder, "constants").get(topic, ()))
    return sorted(used, key=lambda each: not is_changed(settings, each))


def is_changed(settings: Settings, constant: Constant[Any]) -> bool:
    return bool(getattr(settings, constant.name) != constant.default)


def house_rules(settings: Settings) -> list[Constant[Any]]:
    return [each for each in settings.constants().values() if is_changed(settings, each)]
