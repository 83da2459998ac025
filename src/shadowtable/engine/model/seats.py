"""Who is looking or acting, and what that entitles them to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NewType

from shadowtable.engine.model.world import C, Character

# An audience is one of these, or the id of the one character whose player is let in. The GM is always let in.
Audience = NewType("Audience", str)
GM_ONLY = Audience("")
EVERYONE = Audience("*")


@dataclass(frozen=True)
class Seat:
    character: str | None  # None is the GM.

    @property
    def gm(self) -> bool:
        return self.character is None

    def hears(self, audience: Audience) -> bool:
        return self.character is None or audience in (EVERYONE, self.character)

    def plays(self, character: Character) -> bool:
        return self.hears(player_of(character))

    def sees(self, character: Character) -> bool:
        return self.hears(sight_audience(character))

    def reads(self, character: Character) -> bool:
        """Whether the character's numbers are open to this seat."""
        return self.hears(numbers_audience(character))


GM = Seat(None)


def player_of(character: Character) -> Audience:
    """The audience that plays this character."""
    return GM_ONLY if character.npc else Audience(character.owner or character.id)


def sight_audience(character: Character) -> Audience:
    """The audience that knows this character is there."""
    return GM_ONLY if character.hidden else EVERYONE


def in_sight(characters: Iterable[C]) -> list[C]:
    return [each for each in characters if not each.hidden]


def to_name(characters: Sequence[C]) -> Sequence[C]:
    """Whom a title is about: those in sight, or the hidden if there is nobody else."""
    return in_sight(characters) or characters


def numbers_audience(character: Character) -> Audience:
    """The audience to whom this character's numbers are open."""
    return GM_ONLY if character.npc else EVERYONE
