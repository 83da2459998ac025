"""What a channel has yet to be told. All of it is drawn from what an onlooking player is told."""

from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from shadowtable.campaign import hearing
from shadowtable.campaign.envelope import MEGABYTE
from shadowtable.campaign.records import Record, read_record
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.state import State
from shadowtable.engine.model.seats import EVERYONE
from shadowtable.store import campaigns, pictures, showings
from shadowtable.store.models import Campaign, Channel, Command, Showing
from shadowtable.web.discord import wording
from shadowtable.web.discord.webhook import Message

STALE = timedelta(minutes=15)  # After an outage, older verdicts are no news.
AT_A_TIME = 50
MOST_PIECES = MOST_PICTURES = 10
LARGEST_PICTURE = 8 * MEGABYTE


class News(NamedTuple):
    message: Message | None
    progress: dict[str, object]  # What the channel's fields become once it is posted.


def next_for(campaign: Campaign, channel: Channel) -> News | None:
    if channel.notice:
        return News(Message(channel.notice), {"notice": ""})
    unfinished = showings.of(campaign).filter(id__gte=channel.showing + (not channel.parts))
    showing = unfinished.filter(audience=EVERYONE).last()
    return _verdicts(campaign, channel, showing) or (_part(campaign, channel, showing) if showing else None)


def _verdicts(campaign: Campaign, channel: Channel, before: Showing | None) -> News | None:
    """As many as fit one message."""
    now = timezone.now()
    rows = Command.objects.filter(campaign=campaign, number__gt=channel.command, at__gt=now - STALE)
    batch = list((rows.filter(at__lt=before.at) if before else rows).order_by("number")[:AT_A_TIME])
    state, text, last = campaigns.load(campaign), "", channel.command
    for row in batch:
        told = wording.cut_to_fit(_lines(read_record(row.record), state))
        if not wording.fits(longer := f"{text}\n{told}".strip()):
            break
        text, last = longer, row.number
    if text or len(batch) == AT_A_TIME:
        return News(Message(text) if text else None, {"command": last})
    return None


def _lines(record: Record, state: State) -> Iterator[str]:
    faces = state.known_to(ONLOOKER).faces
    turned = [each for each in state.history if each.deed in record.undoes + record.redoes]
    retracts = any(wording.verdict(entry, faces) for entry, _ in hearing.entries(turned, ONLOOKER))
    for entry, _ in reversed(list(hearing.entries([record], ONLOOKER))):
        if retracts:
            yield wording.escaped(entry.title)
        elif told := wording.verdict(entry, faces):
            yield from f"{'Corrected: ' * entry.corrects}{told}".splitlines()


def _part(campaign: Campaign, channel: Channel, showing: Showing) -> News:
    """A handout goes as its text, in pieces, and then its pictures."""
    texts, keys = wording.handout(showing.title, showing.html), list(dict.fromkeys(showing.pictures))
    if len(texts) > MOST_PIECES or len(keys) > MOST_PICTURES:
        texts, keys = [*texts[:MOST_PIECES], "*There is more of this at the table.*"], keys[:MOST_PICTURES]
    at, message = channel.parts if showing.pk == channel.showing else 0, None
    if at < len(texts):
        message = Message(texts[at])
    elif at < len(texts) + len(keys) and (picture := pictures.content(campaign, keys[at - len(texts)])):
        small = len(picture[1]) <= LARGEST_PICTURE
        message = Message("", picture) if small else Message("*A picture is too large to post.*")
    return News(message, {"showing": showing.pk, "parts": at + 1 if at + 1 < len(texts) + len(keys) else 0})
