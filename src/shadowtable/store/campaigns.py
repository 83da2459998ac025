"""Campaigns on disk: founding them, loading their state, and appending commands."""

import json
import time
from collections.abc import Callable, Iterable
from hashlib import sha256
from random import Random
from threading import RLock

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import F
from django.utils import timezone

from shadowtable.campaign import commands
from shadowtable.campaign.patches import Document, diff, patched
from shadowtable.campaign.records import Record, read_record, write_record
from shadowtable.campaign.state import HISTORY, State
from shadowtable.campaign.table import execute
from shadowtable.campaign.upgrades import FORMAT
from shadowtable.engine.model.seats import Seat
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS
from shadowtable.store.changes import announce
from shadowtable.store.locks import lock_named, taking_turns, writing
from shadowtable.store.models import Campaign, Command, Installation, Screen, Snapshot, new_token
from shadowtable.store.queries import rows

SNAPSHOT_EVERY = 200
CATCH_UP = 20  # When another process is further ahead than this, starting from the snapshot is quicker.

Along = Callable[[State, State], Callable[[], None]]
"""Given the state before and after a command, gives what else is to be written in its transaction."""

_loaded: dict[str, tuple[int, State]] = {}


def install(
    found_demo: Callable[[str, str], object],
    port: int,
    lan: bool,
    public_url: str,
    *,
    new_gm_link: bool = False,
) -> Installation:
    """The installation as it is now served, with a demo made for each system that has never had one."""
    with taking_turns("setting up"), writing():
        installed = installation()
        installed.port, installed.lan, installed.public_url = port, lan, public_url
        if new_gm_link:
            installed.gm_token = new_token()
            # Whoever had the old link could read these.
            Screen.objects.all().delete()
            for campaign in Campaign.everything.all():
                Campaign.everything.filter(id=campaign.id).update(gm_api_token=new_token())
        for system in reversed(SYSTEMS):  # The list of campaigns has the newest first.
            if system not in installed.demos:
                found_demo(demo_name(system), system)
                installed.demos.append(system)
        installed.save()
    return installed


def installation() -> Installation:
    return Installation.objects.first() or Installation.objects.create()


def demo_name(system: str) -> str:
    return f"{SYSTEMS[system]} demo"


def found(
    name: str, state: State, key: str | None = None, furnish: Callable[[Campaign], None] = lambda _: None
) -> Campaign:
    """A new campaign, unless one has been made under this key."""
    name = checked_name(name)
    record = write_record(Record("", "The campaign begins", tuple(diff({}, state.document))))
    with taking_turns("founding"), writing():
        if made := made_under(key):
            return made
        campaign = Campaign.objects.create(name=name, system=state.system, key=key)
        _append(campaign, 0, "", record)
        furnish(campaign)
        announce(campaign.id)
    return campaign


def form_key(key: str, content: bytes) -> str | None:
    """A form that is changed and sent again, after the back button, is another form."""
    return sha256(key.encode() + content).hexdigest() if key else None


def made_under(key: str | None) -> Campaign | None:
    return Campaign.objects.filter(key=key).first() if key else None


def rename(campaign: Campaign, name: str) -> None:
    with writing():
        Campaign.objects.filter(id=campaign.id).update(name=checked_name(name))
        announce(campaign.id)


def revise(campaign: Campaign) -> None:
    """Its notes or pictures change in this transaction."""
    Campaign.everything.filter(id=campaign.id).update(edition=F("edition") + 1)
    announce(campaign.id)


def in_play(campaign_id: str) -> Campaign | None:
    query = "SELECT id, name, system, edition FROM store_campaign WHERE id = %s AND whole AND deleted IS NULL"
    found = rows(query, campaign_id)
    # Django fetches the other fields if they are read.
    return Campaign.from_db(DEFAULT_DB_ALIAS, ("id", "name", "system", "edition"), found[0]) if found else None


def load(campaign: Campaign) -> State:
    return _load(campaign)[1]


def forget(campaign: Campaign) -> None:
    _loaded.pop(campaign.id, None)


def submit(
    campaign: Campaign,
    seat: Seat,
    key: str,
    command: commands.Command,
    dice: Random,
    along: Along | None = None,
) -> State:
    """Carry out a command, unless one with this key has been. It is on disk when this returns."""
    with taking_turns(campaign.id):
        number, state = _load(campaign)
        if carried_out(campaign, seat, key):
            return state
        before, number, state = state, number + 1, execute(state, seat, command, dice, now())
        write_along = along and along(before, state)
        record = write_record(state.history[-1])
        snapshot = snapshot_of(campaign, number, state) if number % SNAPSHOT_EVERY == 0 else None
        with _catching_up(campaign):
            with writing():
                _append(campaign, number, _own_key(seat, key), record)
                if write_along:
                    write_along()
                if snapshot:
                    snapshot.save()
                announce(campaign.id)
            _loaded[campaign.id] = number, state
    return state


def now() -> int:
    return time.time_ns() // 1_000_000


def carried_out(campaign: Campaign, seat: Seat, key: str) -> bool:
    query = "SELECT 1 FROM store_command WHERE campaign_id = %s AND key = %s"
    return bool(rows(query, campaign.id, _own_key(seat, key)))


def record_of(campaign: Campaign, seat: Seat, key: str) -> Record:
    """What the command with this key did."""
    return _read(Command.objects.get(campaign=campaign, key=_own_key(seat, key)))


def snapshot_of(campaign: Campaign, number: int, state: State) -> Snapshot:
    return Snapshot(campaign=campaign, number=number, document=json.dumps(state.document))


def last_number(campaign: Campaign) -> int:
    last: int | None = rows("SELECT MAX(number) FROM store_command WHERE campaign_id = %s", campaign.id)[0][0]
    if last is None:
        raise InputError("That campaign has been deleted.")
    return last


def _catching_up(campaign: Campaign) -> RLock:
    """Held while a campaign in memory is behind the database, and never while a command is worked out."""
    return lock_named(f"catching up {campaign.id}")


def _load(campaign: Campaign) -> tuple[int, State]:
    """What is in memory counts only while the database has no later command."""
    loaded = _loaded.get(campaign.id)
    if loaded and loaded[0] == last_number(campaign):
        return loaded
    with _catching_up(campaign):
        last = last_number(campaign)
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


def _rows(campaign: Campaign, first: int, last: int) -> Iterable[Command]:
    return Command.objects.filter(campaign=campaign, number__range=(first, last)).order_by("number")


def _append(campaign: Campaign, number: int, key: str, record: str) -> None:
    query = """INSERT INTO store_command (campaign_id, number, key, format, record, at)
        VALUES (%s, %s, %s, %s, %s, %s)"""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    with connection.cursor() as cursor:
        cursor.execute(query, (campaign.id, number, key, FORMAT, record, now))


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
