"""Searching the reference in a player's words."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from shadowtable.engine.content import guide, reference
from shadowtable.engine.content.reference import Topic
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Settings

# What a word is worth where it stands. Each mention in the text counts, up to `TERM`.
TITLE, TERM, MENTION, ROW = 20, 6, 2, 1
FILLERS = "a an and are can do does for how i in is it my of on the to what when with work"
ENDINGS = re.compile(r"(?<=\w{3})(ings?|ers?|ed|es|(?<!s)s|e)$")
SPELLINGS = {"armour": "armor", "defens": "defenc", "defend": "defenc", "meter": "metr", "comlink": "commlink"}
SYNONYMS = (
    "dodge evade defense defence duck parry",
    "surprise ambush unaware",
    "hack deck decker cyberdeck matrix",
    "ammo ammunition magazine reload autofire bullet clip",
    "gun firearm shoot shot ranged",
    "melee punch strike brawl",
    "heal medkit medicine recovery",
    "die death dying dead overflow",
    "sneak stealth hide",
    "money nuyen cash price",
    "xp experience karma advancement",
    "cyberware ware implant chrome augmentation",
    "car vehicle drive drone rigging",
    "summon conjure",
    "crit critical",
    "luck edge reroll",
    "botch glitch fumble",
)


class Entry(NamedTuple):
    """A row of a table."""

    table: str
    row: Row


def topics(settings: Settings, query: str) -> list[Topic]:
    """Those that hold the most of the query's words, and then by where they hold them."""
    index, vocabulary = _index(settings)
    held: Counter[str] = Counter()
    worth: Counter[str] = Counter()
    for typed in set(stems(query)) - _FILLERS:
        found: Counter[str] = Counter()
        for meant, weight in _meanings(typed, vocabulary):
            found.update({key: weight * points for key, points in index.get(meant, {}).items()})
        held.update(found.keys())
        worth.update(found)
    ranked = sorted(held, key=lambda key: (-held[key], -worth[key]))
    return [reference.topics(settings)[key] for key in ranked]


def terms(settings: Settings, query: str) -> list[guide.Term]:
    """Those that the query spells."""
    sought = [each for each in stems(query) if each not in _FILLERS]
    return [term for term in guide.glossary(settings) if sought in map(stems, term.spellings)]


def rows(settings: Settings, query: str) -> list[Entry]:
    """Those whose names hold all of the query's words."""
    sought = stems(query)
    return [entry for name, entry in _names(settings) if sought and _holds(name, sought)]


def within(settings: Settings, table: str, query: str) -> list[Row]:
    """A table's rows that hold the query's words anywhere."""
    sought, listed = stems(query), getattr(settings, table).values()
    return [row for row in listed if not sought or _holds(_whole(settings, row), sought)]


def stems(text: str) -> list[str]:
    return [_stem(each) for each in re.findall(r"[^\W_]+", text.casefold())]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Dodge, dodges and dodging are all "dodg". A doubled last letter is single, as running is "run"."""
    stem = re.sub(r"([a-z])\1$", r"\1", ENDINGS.sub("", word))
    return SPELLINGS.get(word, SPELLINGS.get(stem, stem))


_FILLERS = frozenset(stems(FILLERS))
_ALIKE = [frozenset(stems(group)) for group in SYNONYMS]


def _meanings(typed: str, vocabulary: list[str]) -> Iterator[tuple[str, int]]:
    """The word itself counts more than a synonym, or than a word that it only begins."""
    yield typed, 4
    yield from ((each, 1) for group in _ALIKE if typed in group for each in group - {typed})
    if len(typed) > 2:
        begun = vocabulary[bisect_left(vocabulary, typed + "0") : bisect_left(vocabulary, typed + "\uffff")]
        yield from ((each, 1) for each in begun)


def _holds(stemmed: str, sought: list[str]) -> bool:
    return all(f" {each}" in stemmed for each in sought)


@lru_cache(maxsize=16)
def _index(settings: Settings) -> tuple[dict[str, Counter[str]], list[str]]:
    """By stem, what it is worth to each topic. And the stems in order."""
    index: dict[str, Counter[str]] = defaultdict(Counter)
    for key, topic in reference.topics(settings).items():
        defined = (each for term in guide.glossary(settings) if term.topic == key for each in term.spellings)
        names = (row.name for table in topic.tables for row in getattr(settings, table).values())
        for text, points in ((topic.title, TITLE), (" ".join(defined), TERM), (" ".join(names), ROW)):
            for stem in set(stems(text)):
                index[stem][key] += points
        for stem, times in Counter(stems(" ".join([topic.text, *topic.rulings, *topic.stand_ins]))).items():
            index[stem][key] += min(TERM, times * MENTION)
    return dict(index), sorted(index)


@lru_cache(maxsize=16)
def _names(settings: Settings) -> list[tuple[str, Entry]]:
    return [
        (" " + " ".join(stems(row.name)), Entry(table, row))
        for table in reference.tables(settings)
        for row in getattr(settings, table).values()
    ]


@lru_cache(maxsize=20_000)
def _whole(settings: Settings, row: Row) -> str:
    cells = (each.text for each in reference.cells(settings, row))
    return " " + " ".join(stems(" ".join([row.name, row.about, *cells])))
