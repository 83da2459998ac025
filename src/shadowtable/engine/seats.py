"""Who is looking or acting, and what that entitles them to."""

from collections.abc import Iterable
from dataclasses import dataclass

from shadowtable.engine.world import C, Character

# An audience is one of these, or the id of the one character whose player is let in. The GM is always let in.
GM_ONLY = ""
EVERYONE = "*"


@dataclass(frozen=True)
class Seat:
    character: str | None  # None is the GM.

    @property
    def gm(self) -> bool:
        return self.character is None

    def hears(self, audience: str) -> bool:
        return self.gm or audience in (EVERYONE, self.character)

    def plays(self, character: Character) -> bool:
        return self.hears(player_of(character))

    def sees(self, character: Character) -> bool:
        return self.hears(sight_audience(character))

    def reads(self, character: Character) -> bool:
        """Whether the character's numbers are open to this seat."""
        return self.hears(numbers_audience(character))


GM = Seat(None)


def player_of(character: Character) -> str:
    """The audience that plays this character."""
    return GM_ONLY if character.npc else character.owner or character.id


def sight_audience(character: Character) -> str:
    """The audience that knows this character is there."""
    return GM_ONLY if character.hidden else EVERYONE


def in_sight(characters: Iterable[C]) -> list[C]:
    return [each for each in characters if not each.hidden]


def numbers_audience(character: Character) -> str:
    """The audience to whom this character's numbers are open."""
    return GM_ONLY if character.npc else EVERYONE
