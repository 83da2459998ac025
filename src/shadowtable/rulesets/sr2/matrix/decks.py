"""A decker's deck, what runs on it, and how fast they are in the Matrix."""

from collections.abc import Iterable

from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.stats import kept
from shadowtable.rulesets.sr2.matrix.tables import Deck, Program, Role
from shadowtable.rulesets.sr2.settings import Settings
from shadowtable.rulesets.sr2.state import Character
from shadowtable.rulesets.sr2.stats import Stats

PLAIN_DECK = "radio-shack-pcd-100"
"""What the piece of gear called a cyberdeck is."""


@kept
def deck(own: Stats) -> Deck | None:
    """Their best."""
    owned: list[Deck] = [own.settings.row(pick) for pick in own.build.picked("decks")]
    owned += [own.settings.decks[PLAIN_DECK]] if own.build.has("gear", "cyberdeck") else []
    return max(owned, key=lambda each: (not each.terminal, each.mpcp), default=None)


def has_jack(own: Stats) -> bool:
    return any((pick.table, pick.key) == ("ware", "datajack") for pick in own.working)


def mpcp(own: Stats, who: Character) -> int:
    return max(0, found.mpcp - who.persona.burned) if (found := deck(own)) else 0


def hardening(own: Stats) -> int:
    return found.hardening if (found := deck(own)) else 0


@kept
def programs(own: Stats) -> dict[str, tuple[Program, int]]:
    """Each with its rating."""
    return {pick.key: (own.settings.row(pick), pick.level) for pick in own.build.picked("programs")}


def utilities(own: Stats) -> dict[str, tuple[Program, int]]:
    return {key: each for key, each in programs(own).items() if each[0].utility}


def rating(own: Stats, who: Character, role: Role) -> int:
    """Of a persona program, which runs no higher than the MPCP, or of the best such utility that is loaded."""
    running = (each for key, each in programs(own).items() if key in who.persona.loaded or not each[0].utility)
    return max(
        (level if row.utility else min(level, mpcp(own, who)) for row, level in running if row.role is role),
        default=0,
    )


def size(own: Stats, keys: Iterable[str]) -> int:
    owned = utilities(own)
    return sum(owned[key][0].size(owned[key][1]) for key in keys if key in owned)


def stored(own: Stats, who: Character) -> int:
    return size(own, utilities(own)) + sum(file.size for file in who.persona.files)


def what_fits(own: Stats, first: Iterable[str] = ()) -> tuple[str, ...]:
    """A load for active memory, which starts with these."""
    room, loaded = found.active if (found := deck(own)) else 0, list[str]()
    for key in dict.fromkeys([*first, *utilities(own)]):
        if key in utilities(own) and size(own, [*loaded, key]) <= room:
            loaded.append(key)
    return tuple(loaded)


def price(settings: Settings, pick: Pick) -> int:
    row: Program = settings.row(pick)
    return row.size(pick.level) * row.prices[min(3, max(0, pick.level - 1) // 3)]


def initiative(own: Stats, who: Character, *, cybernetic: bool) -> tuple[Explained, int]:
    """Nothing that speeds up the body counts."""
    if (found := deck(own)) and found.terminal:
        return Explained("Reaction", (Part("Half of natural Reaction", max(1, own.natural_reaction // 2)),)), 1
    response = rating(own, who, Role.RESPONSE)
    reaction = Explained("Reaction", (Part("Natural Reaction", own.natural_reaction),))
    return reaction.plus("Response Increase", 2 * response), 1 + response + cybernetic
