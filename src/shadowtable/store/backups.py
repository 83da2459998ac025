"""A whole campaign in one file: gzipped JSON lines for its header and each command, then its `annex`."""

import gzip
import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import chain
from typing import IO, Annotated

from django.db import IntegrityError
from pydantic import BaseModel, Field

from shadowtable.campaign import envelope
from shadowtable.campaign.house_rules import try_sheet
from shadowtable.campaign.patches import Document, patched
from shadowtable.campaign.records import read_record
from shadowtable.campaign.state import State
from shadowtable.campaign.upgrades import FORMAT
from shadowtable.errors import InputError
from shadowtable.store import annex, campaigns, seats, strays, trash
from shadowtable.store.changes import announce
from shadowtable.store.locks import at_one_moment, taking_turns, writing
from shadowtable.store.models import Campaign, Command, Revoked
from shadowtable.store.upgrading import rewritten

KIND = "backup"
AT_A_TIME = 200  # Commands, so that other tables write in between.
MAX_LOG = 1000 * envelope.MEGABYTE

Token = Annotated[str, Field(pattern=r"^[\w-]{16,40}$")]


class Header(BaseModel):
    """It holds the join link and the seats' links, so that they work again after a restore."""

    format: int = FORMAT
    system: str
    name: str
    commands: int = Field(ge=1)
    join_token: Token
    seats: dict[Annotated[str, Field(pattern=r"^[^\x00]{1,40}$")], Token]
    edition: int = Field(default=0, ge=0, lt=2**53)

    @property
    def tokens(self) -> set[str]:
        return {self.join_token, *self.seats.values()}


def header_of(campaign: Campaign) -> Header:
    return Header(
        system=campaign.system,
        name=campaign.name,
        commands=campaigns.last_number(campaign) + 1,
        edition=campaign.edition,
        join_token=campaign.join_token,
        seats={character: claim.token for character, claim in seats.claims(campaign).items()},
    )


def read_header(line: bytes) -> Header:
    with envelope.checking(KIND):
        return Header.model_validate(envelope.opened(KIND, envelope.parsed(KIND, line)))


def write_backup(campaign: Campaign) -> Iterator[bytes]:
    """Gzip members, which read as one file.

    An import changes the game and the notes together, so both are of one moment, however slowly it is read.
    """
    with at_one_moment():
        header, rest = header_of(campaign), annex.written(campaign)
    told = header.model_dump(exclude=set() if header.edition else {"edition"})
    first_line = gzip.compress(json.dumps(envelope.labelled(KIND, **told)).encode())
    return chain([first_line], _log(campaign, header.commands), rest)


def _log(campaign: Campaign, commands: int) -> Iterator[bytes]:
    records = Command.objects.filter(campaign=campaign).order_by("number").values_list("record", flat=True)
    for first in range(0, commands, AT_A_TIME):
        some = records.filter(number__gte=first, number__lt=min(first + AT_A_TIME, commands))
        yield gzip.compress("\n".join(["", *some]).encode(), 6)


def restore(file: IO[bytes], key: str = "", *, with_players: bool = False) -> Campaign:
    """Always as a further campaign, and once for each key.

    The players' links lead to it, unless the original is still being played: then only `with_players`.
    """
    own_key = campaigns.form_key(key, _digest(file)) if key else None
    with taking_turns("restoring"), _unpacking(file) as unpacked:
        if made := campaigns.made_under(own_key):
            return made
        header, records = _commands(unpacked)
        state = _tried_out(header.system, records)
        name = campaigns.checked_name(header.name)
        campaign = Campaign(name=name, system=header.system, key=own_key, edition=header.edition)
        _store_unseen(campaign, records, state)
        try:
            with envelope.checking(KIND):
                annex.restore(campaign, unpacked)
            strays.discard(campaign)  # An import that was under way had stored only its pictures.
        except Exception:
            trash.erase(campaign)
            raise
        with writing():
            _bring_into_play(campaign, header, records, with_players)
    return campaign


def _digest(file: IO[bytes]) -> bytes:
    digest = sha256()
    while piece := file.read(envelope.MEGABYTE):
        digest.update(piece)
    file.seek(0)
    return digest.digest()


@contextmanager
def _unpacking(file: IO[bytes]) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            yield unpacked
    except (OSError, EOFError, zlib.error):
        raise InputError(
            "This is not a whole Shadowtable backup. It is another kind of file, or was cut short."
        ) from None
    except IntegrityError:
        raise InputError("This backup is damaged: it holds a note or a picture twice.") from None


def _commands(unpacked: gzip.GzipFile) -> tuple[Header, Sequence[bytes]]:
    header, records = read_header(unpacked.readline(envelope.MEGABYTE)), list[bytes]()
    room = MAX_LOG
    while len(records) < header.commands and (line := unpacked.readline(room)):
        records.append(line.removesuffix(b"\n"))
        if not (room := room - len(line)):
            raise InputError(f"A backup's commands come to at most {MAX_LOG // envelope.MEGABYTE:,} MB.")
    if header.commands != len(records):
        raise InputError(f"This backup is damaged: it has {len(records)} of its {header.commands} commands.")
    if len(header.tokens) <= len(header.seats):
        raise InputError("This backup is damaged: two of its links are the same.")
    if header.format < FORMAT:
        with _fitting_together():
            records = [each.encode() for each in rewritten(header.system, records, header.format)]
    return header, records


@contextmanager
def _fitting_together() -> Iterator[None]:
    with envelope.checking(KIND):
        try:
            yield
        except (AttributeError, LookupError, TypeError, json.JSONDecodeError):
            raise InputError("This backup is damaged: its commands do not fit together.") from None


def _tried_out(system: str, records: Sequence[bytes]) -> State:
    document: Document = {}
    with _fitting_together():
        for record in records:
            document = patched(document, read_record(record).patches)
        state = State.of(system, document)
    with envelope.checking(KIND):
        for character in state.world.characters.values():
            try_sheet(state.ruleset, state.world, character)
    return state


def _store_unseen(campaign: Campaign, records: Sequence[bytes], state: State) -> None:
    campaign.whole = False
    snapshot = campaigns.snapshot_of(campaign, len(records) - 1, state)
    with writing():
        campaign.save()
        snapshot.save()
    for first in range(0, len(records), AT_A_TIME):
        rows = [
            Command(campaign=campaign, number=at, key=f"restored {at}", record=record.decode())
            for at, record in enumerate(records[first : first + AT_A_TIME], first)
        ]
        with writing():
            Command.objects.bulk_create(rows)


def _original(header: Header, records: Sequence[bytes]) -> Campaign | None:
    """The campaign, in play or in the trash, that has or had the backup's links, or else began as it does."""
    here, tokens = Campaign.everything.filter(whole=True).order_by("-created"), header.tokens
    openings = Command.objects.filter(campaign__in=here, number=1, record__in=map(bytes.decode, records[1:2]))
    return (
        here.filter(claim__token__in=tokens).first()
        or here.filter(join_token__in=tokens).first()
        or here.filter(id__in=Revoked.objects.filter(token__in=tokens).values("campaign")).first()
        or here.filter(id__in=openings.values("campaign")).first()
    )


def _bring_into_play(campaign: Campaign, header: Header, records: Sequence[bytes], with_players: bool) -> None:
    """Whichever is the later of the backup and its original knows who may sit at the table."""
    original = _original(header, records)
    if original:
        campaign.copy_of = original.family
        if not original.deleted:
            campaign.name = f"{campaign.name.removesuffix(' (restored)')[:69]} (restored)"
    campaign.whole = True
    campaign.save()
    if original is None:
        seats.reinstate(campaign, header.join_token, header.seats)
    elif with_players or original.deleted:
        seats.move_players(original, campaign)
        if _goes_further(records, original):
            seats.reinstate(campaign, header.join_token, header.seats)
    announce(campaign.id)


def _goes_further(records: Sequence[bytes], original: Campaign) -> bool:
    """As when the game went on at another laptop."""
    last = Command.objects.filter(campaign=original).latest("number")
    return last.number + 1 < len(records) and last.record == records[last.number].decode()
