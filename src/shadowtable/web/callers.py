"""Those at the door as the GM is shown them: the seats that each may mean, and the reasons to doubt them."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.campaign.finding import matches
from shadowtable.campaign.party import party
from shadowtable.store import campaigns, seats
from shadowtable.store.changes import announce
from shadowtable.store.models import Campaign
from shadowtable.web import door, presence
from shadowtable.web.door import Answer, Knock


class Chair(NamedTuple):
    """A character's seat. A free one has no token, and its player is the one who had it last."""

    id: str
    name: str
    token: str
    player: str
    connected: bool

    def is_named_by(self, knock: Knock) -> bool:
        return bool(knock.plays) and matches(knock.plays, self.name)

    def was_held_by(self, knock: Knock) -> bool:
        return self.player.casefold() == knock.name.casefold()

    def is_meant_by(self, knock: Knock) -> bool:
        return self.is_named_by(knock) or self.was_held_by(knock)

    def is_likely_for(self, knock: Knock) -> bool:
        if not (self.player and self.token):
            return self.is_meant_by(knock)
        return self.was_held_by(knock) and (self.is_named_by(knock) or not knock.plays)

    def withheld_from(self, knock: Knock) -> str:
        """Why the GM cannot seat them here, or nothing."""
        if not self.token:
            return ""
        if self.token in knock.missed:
            return f"You gave {self.name} to someone else. If that was a mistake, free the seat under Invite."
        if self.connected:
            return f"{self.name}’s player is connected. To hand the seat over, free it under Invite."
        return ""


class Offer(NamedTuple):
    chair: Chair
    rivalry: str  # Says that someone else asks for it too.


class Caller(NamedTuple):
    key: str
    code: str
    name: str
    plays: str
    offers: tuple[Offer, ...]
    own: str  # The id of the seat that is likely to be theirs, and nobody else's.
    doubts: tuple[str, ...]  # With any, the GM has to confirm.
    hints: tuple[str, ...]
    inside: bool  # Let in, and yet to pick a character.


_last_read: dict[str, dict[str, Chair]] = {}  # By campaign.


def chairs(campaign: Campaign) -> dict[str, Chair]:
    claims, here, found = seats.claims(campaign), presence.of(campaign.id), {}
    players = {key: each.player for key, each in _last_read.get(campaign.id, {}).items()}
    for key, (name, _) in party(campaigns.load(campaign)).items():
        token, player = (claims[key].token, claims[key].player) if key in claims else ("", players.get(key, ""))
        found[key] = Chair(key, name, token, player, here.get(key, False))
    _last_read[campaign.id] = found
    return found


def seats_changed(campaign: Campaign) -> None:
    if door.unseated(campaign.id):
        chairs(campaign)
    announce(campaign.id)


def callers(campaign: Campaign) -> tuple[Caller, ...]:
    if not (knocks := door.unseated(campaign.id)):
        return ()
    # Someone may stay in all night and never pick, so the database is asked only while anyone waits.
    known = chairs(campaign) if door.waiting(campaign.id) else _last_read.get(campaign.id, {})
    here, refused = presence.of(campaign.id), {each.address for each in door.refused(campaign.id)}
    table = [each._replace(connected=here.get(key, False)) for key, each in known.items()]
    return tuple(
        _caller(knock, [each for each in knocks if each is not knock], table, _suspicion(knock, refused))
        for knock in knocks
    )


def _caller(knock: Knock, others: Sequence[Knock], table: Sequence[Chair], suspicion: str) -> Caller:
    meant = [each for each in table if each.is_meant_by(knock)]
    # A name that fits nobody may be mistyped.
    guesses = [each for each in table if each.token and knock.plays]
    on_offer = [each for each in meant or guesses if not each.withheld_from(knock)]
    offers = tuple(Offer(each, _rivalry(each, others)) for each in on_offer)
    likely = [each for each in on_offer if each.is_likely_for(knock)]
    theirs = len(likely) == 1 and not suspicion and not any(map(likely[0].is_likely_for, others))
    doubts = [
        suspicion,
        *(each.rivalry for each in offers if meant),
        *(each.withheld_from(knock) for each in meant),
    ]
    hints = [f"{each.name} is free." for each in meant if not each.token]
    if knock.plays and not meant:
        hints.append("No character has that name.")
    own = likely[0].id if theirs else ""
    reasons, inside = tuple(filter(None, doubts)), knock.answer is Answer.COME_IN
    return Caller(knock.key, knock.code, knock.name, knock.plays, offers, own, reasons, tuple(hints), inside)


def _rivalry(chair: Chair, others: Sequence[Knock]) -> str:
    return f"Someone else asks for {chair.name} too." if any(map(chair.is_meant_by, others)) else ""


def _suspicion(knock: Knock, refused: set[str]) -> str:
    """A private window has no cookie, but the same address. So has a flatmate."""
    if knock.refused_before:
        return "You turned them away before."
    if knock.address_refused or knock.address in refused:
        return "You turned someone away who had the same internet address."
    return ""
