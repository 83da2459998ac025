"""Campaigns on disk: founding them, loading their state, and appending commands."""

import json
from collections.abc import Iterable, Iterator
from random import Random
from threading import RLock

from django.db import connection, transaction

from shadowtable.campaign import commands
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.patches import Document, diff, patched
from shadowtable.campaign.state import HISTORY, Record, State, read_record, write_record
from shadowtable.campaign.table import execute
from shadowtable.engine.seats import Seat
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS
from shadowtable.store.changes import announce
from shadowtable.store.database import on_postgresql, taking_turns
from shadowtable.store.models import FORMAT, Campaign, Command, Installation, Snapshot, new_token

SNAPSHOT_EVERY = 200
CATCH_UP = 20  # When another process is further ahead than this, starting from the snapshot is quicker.

_loaded: dict[str, tuple[int, State]] = {}
# Writers queue here: left to compete for SQLite's lock, they starve each other in a burst.
turnstile = RLock()


def install(*, new_gm_link: bool = False) -> Installation:
    """The installation, with a demo campaign made for each system that has never had one."""
    with turnstile, taking_turns(), transaction.atomic():
        installation = Installation.objects.first() or Installation.objects.create()
        if new_gm_link:
            installation.gm_token = new_token()
            installation.save()
        for system, title in reversed(SYSTEMS.items()):  # The list of campaigns has the newest first.
            if system not in installation.demos:
                found(f"{title} demo", demo_campaign(system))
                installation.demos.append(system)
                installation.save()
    return installation


def found(name: str, state: State) -> Campaign:
    with turnstile, transaction.atomic():
        campaign = Campaign.objects.create(name=checked_name(name), system=state.system)
        _append(campaign, 0, "", Record("", "The campaign begins", tuple(diff({}, state.document))))
    return campaign


def rename(campaign: Campaign, name: str) -> None:
    with turnstile:
        Campaign.objects.filter(id=campaign.id).update(name=checked_name(name))


def delete(campaign: Campaign) -> None:
    with turnstile, transaction.atomic():
        _loaded.pop(campaign.id, None)
        announce(campaign.id)
        campaign.delete()


def load(campaign: Campaign) -> State:
    return _load(campaign)[1]


def submit(campaign: Campaign, seat: Seat, key: str, command: commands.Command, dice: Random) -> State:
    """Carry out a command, unless one with this key has been. It is on disk when this returns."""
    key = _own_key(seat, key)
    with turnstile:
        with transaction.atomic():
            if on_postgresql():  # Other processes queue on the campaign's row.
                Campaign.objects.select_for_update().filter(id=campaign.id).first()
            number, state = _load(campaign)
            if _ask("SELECT 1 FROM store_command WHERE campaign_id = %s AND key = %s", campaign.id, key):
                return state
            number, state = number + 1, execute(state, seat, command, dice)
            _append(campaign, number, key, state.history[-1])
            if number % SNAPSHOT_EVERY == 0:
                _snapshot(campaign, number, state)
            announce(campaign.id)
        _loaded[campaign.id] = number, state
    return state


def record_of(campaign: Campaign, seat: Seat, key: str) -> Record:
    """What the command with this key did."""
    return _read(Command.objects.get(campaign=campaign, key=_own_key(seat, key)))


def take_snapshot(campaign: Campaign) -> None:
    _snapshot(campaign, *_load(campaign))


def records_newest_first(campaign: Campaign) -> Iterator[Record]:
    return map(_read, Command.objects.filter(campaign=campaign).order_by("-number").iterator(200))


def _load(campaign: Campaign) -> tuple[int, State]:
    """What is in memory counts only while the database has no later command."""
    with turnstile:
        last = _ask("SELECT MAX(number) FROM store_command WHERE campaign_id = %s", campaign.id)
        if last is None:
            raise InputError("That campaign has been deleted.")
        number, state = _loaded.get(campaign.id, (0, None))
        if state is None or not 0 <= last - number <= CATCH_UP:
            state = _replay(campaign, last)
        elif number < last:
            for row in _rows(campaign, number + 1, last):
                state = state.after(_read(row))
        _loaded[campaign.id] = last, state
        return last, state


def _replay(campaign: Campaign, last: int) -> State:
    snapshot = Snapshot.objects.filter(campaign=campaign, format=FORMAT, number__lte=last).first()
    document: Document = json.loads(snapshot.document) if snapshot else {}
    done, history = snapshot.number if snapshot else -1, []
    for row in _rows(campaign, min(done, last - HISTORY) + 1, last):
        history.append(_read(row))
        if row.number > done:
            document = patched(document, history[-1].patches)
    return State.of(campaign.system, document, history)


def _snapshot(campaign: Campaign, number: int, state: State) -> None:
    Snapshot(campaign=campaign, number=number, document=json.dumps(state.document)).save()


def _append(campaign: Campaign, number: int, key: str, record: Record) -> None:
    Command.objects.create(campaign=campaign, number=number, key=key, record=write_record(record))


def _rows(campaign: Campaign, first: int, last: int) -> Iterable[Command]:
    return Command.objects.filter(campaign=campaign, number__range=(first, last)).order_by("number")


def _ask(query: str, *values: str) -> int | None:
    """For what every command asks. The ORM takes longer to write such a query than it takes to run."""
    with connection.cursor() as cursor:
        cursor.execute(query, values)
        answer: int | None = (cursor.fetchone() or [None])[0]
    return answer


def _own_key(seat: Seat, key: str) -> str:
    return f"{seat.character or ''}:{key}"


def _read(row: Command) -> Record:
    if row.format > FORMAT:
        raise InputError("This campaign was saved by a newer Shadowtable. Update to open it.")
    return read_record(row.record)


def checked_name(name: str) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= 80 or "\0" in name:
        raise InputError("A campaign's name is 1 to 80 characters long.")
    return name
