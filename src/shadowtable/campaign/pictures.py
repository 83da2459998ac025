"""Which of the board's pictures a player's page has room for, and in what order."""

from collections.abc import Iterable

from shadowtable.campaign.outlook import Outlook
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Section


def as_they_matter(pictures: Iterable[Section], known: Outlook, seat: Seat) -> list[Section]:
    """The one that their character is in comes first. A mundane with nobody on the astral is spared it."""
    kept = [each for each in pictures if each.style != "planes" or _minds_the_astral(each, known, seat)]
    return sorted(kept, key=lambda each: (seat.character not in _those_in(each), each.style == "planes"))


def _those_in(picture: Section) -> set[str]:
    """To stand on the lowest plane is only to be in the world."""
    spots = [each.spot for each in picture.items if each.spot]
    return {key for spot in (spots[:-1] if picture.style == "planes" else spots) for key in spot.who}


def _minds_the_astral(picture: Section, known: Outlook, seat: Seat) -> bool:
    world = known.world
    magic = (each for each in known.ruleset.actions.values() if each.needs & Faculty.MAGIC)
    return any(seat.plays(world.characters[key]) for key in _those_in(picture)) or any(
        each.open_to(world, world.characters[seat.character]) for each in magic
    )
