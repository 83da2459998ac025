"""Modifiers, and the effects that put them on a character for a while."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from shadowtable.engine.model.explained import Part
from shadowtable.engine.text import signed
from shadowtable.errors import unknown


@dataclass(frozen=True, slots=True)
class Modifier:
    """Changes the stat or test tagged `on`, through one of its system's channels."""

    on: str
    by: int
    channel: str = ""  # The empty channel changes the number itself: points of a stat, or dice of a pool.
    when: str = ""  # A circumstance that the test must be tagged with too.
    per_level: bool = False


@dataclass(frozen=True)
class Vocabulary:
    """The closed set of things that a system's modifiers may name, each with its label."""

    stats: Mapping[str, str]
    tests: Mapping[str, str]
    channels: Mapping[str, str]  # The ways to change a test. A stat has only the empty channel.
    circumstances: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def targets(self) -> Mapping[str, str]:
        return {**self.tests, **self.stats}

    def channels_of(self, target: str) -> Mapping[str, str]:
        return self.channels if target in self.tests else {"": "Points"}

    def check(self, modifier: Modifier) -> None:
        if modifier.on not in self.targets:
            raise unknown("modifier target", modifier.on, self.targets)
        if modifier.channel not in self.channels_of(modifier.on):
            raise unknown("modifier channel", modifier.channel, self.channels_of(modifier.on))
        if modifier.when and modifier.when not in self.circumstances:
            raise unknown("modifier circumstance", modifier.when, self.circumstances)

    def describe(self, modifier: Modifier, level: int = 1) -> str:
        amount = signed(modifier.by * (level if modifier.per_level else 1))
        channel = f" {self.channels[modifier.channel].lower()} on" if modifier.on in self.tests else ""
        when = f" ({self.circumstances[modifier.when]})" if modifier.when else ""
        return f"{amount}{channel} {self.targets[modifier.on]}{when}"


@dataclass(frozen=True, slots=True)
class Effect:
    """Something true of a character for now. It carries its modifiers, so editing a table leaves it be."""

    key: str  # A character has one effect of each key.
    name: str
    modifiers: tuple[Modifier, ...] = ()
    level: int = 1
    source: str = ""  # The id of the character who caused it.
    ends: int | None = None  # On the game clock.
    kept_up: bool = False  # It lasts only while its source is there and conscious.
    secret: bool = False
    about: str = ""
    doing: str = ""  # For its chip: what it does or how it ends, where its modifiers and `ends` do not say.
    details: Mapping[str, int | str] = field(default_factory=dict)  # For its system's rules.

    def __hash__(self) -> int:
        return hash(self.key) + self.level


def parts_from(effects: Iterable[Effect], tags: Collection[str], channel: str = "") -> list[Part]:
    """What the effects add to a stat or test with these tags."""
    return [
        Part(effect.name, modifier.by * (effect.level if modifier.per_level else 1), secret=effect.secret)
        for effect in effects
        for modifier in effect.modifiers
        if modifier.on in tags and modifier.channel == channel and (not modifier.when or modifier.when in tags)
    ]
