"""Changes to both notes and the game. Each is one command, whose notes are written in the same transaction.

Its record names the notes that it filed or binned, and an undo or a redo moves them again. It takes no prose:
what leaves the game waits in the bin, in the data of its note.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, replace
from functools import partial
from random import Random
from typing import Any

from django.conf import settings
from django.db.models import Q
from pydantic import TypeAdapter

from shadowtable.campaign.actions import filing, members
from shadowtable.campaign.commands import Command, Prepared, Redo, Undo
from shadowtable.campaign.state import State
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.engine.model.world import Encounter, Member
from shadowtable.errors import InputError
from shadowtable.files.run_files import read_sidecar, write_sidecar
from shadowtable.runs.notes import UNFILED, Kind, Note
from shadowtable.store import campaigns, notes, strays
from shadowtable.store.models import Campaign, new_token
from shadowtable.store.notes import Revision

# In the data of a note that is in the bin.
PUT_AWAY, MEMBER, WITH_ITS_RUN = "opposition", "member", "with_its_run"
_MEMBER = TypeAdapter(Member)


def submit(campaign: Campaign, seat: Seat, key: str, command: Command, dice: Random) -> State:
    """For a command that a seat has sent. Only the GM can undo what was done in Prep."""
    if not (seat.gm and isinstance(command, Undo | Redo)):
        return campaigns.submit(campaign, seat, key, command, dice)
    with notes.editing(campaign):
        return campaigns.submit(campaign, seat, key, command, dice, partial(_following, campaign))


def commit(revision: Revision, command: Prepared | None, key: str = "") -> None:
    """Both or neither."""
    if command is None:
        revision.write()
    else:
        sent = key or new_token()
        campaigns.submit(revision.campaign, GM, sent, command, settings.DICE, lambda *_: revision.write)


def throw_away(campaign: Campaign, gone: Note) -> None:
    """Into the bin, and a run with all that is in it. A scene takes its opposition along."""
    with notes.editing(campaign):
        keys = tuple(notes.of(campaign).filter(Q(key=gone.key) | Q(run=gone.key)).values_list("key", flat=True))
        state = campaigns.load(campaign)
        if _in_the_game(state).isdisjoint(keys):
            _moving(campaign, state, state, dict.fromkeys(keys, True)).write()
        else:
            command = Prepared(filing.binning(f"“{gone.title}” is deleted", set(keys)), binned=keys)
            campaigns.submit(campaign, GM, new_token(), command, settings.DICE, partial(_following, campaign))


def bring_back(campaign: Campaign, back: Note) -> None:
    with notes.editing(campaign):
        state, returning = campaigns.load(campaign), _returning(campaign, {back.key})
        keys, present = tuple(each.key for each in returning), _in_the_game(state)
        absent = [each for each in returning if each.key not in present]
        encounters = {each.key: _unpacked(state, each) for each in absent if PUT_AWAY in each.data}
        joining = {x.key: _MEMBER.validate_python(x.data[MEMBER]) for x in absent if MEMBER in x.data}
        action = filing.arriving(f"“{back.title}” is brought back", encounters, joining, set(keys))
        needed = encounters or joining or state.world.cast.keys() & keys
        revision = _moving(campaign, state, state, dict.fromkeys(keys, False))
        commit(revision, Prepared(action, filed=keys) if needed else None)


def empty_bin(campaign: Campaign) -> None:
    with notes.editing(campaign):
        keys = set(notes.of(campaign, deleted=True).values_list("key", flat=True))
        gone, revision = keys & campaigns.load(campaign).world.cast.keys(), Revision(campaign)
        revision.erase(keys)
        commit(revision, Prepared(members.forgetting(gone)) if gone else None)
    strays.discard(campaign)


def _following(campaign: Campaign, before: State, after: State) -> Callable[[], None]:
    """What writes the notes as the latest record wants them."""
    record, binned = after.history[-1], dict[str, bool]()
    named = (*record.undoes, *record.redoes) or (record.deed,)
    deeds = [each for each in after.history if each.opens and each.deed in named]
    undone = bool(record.undoes)
    for deed in reversed(deeds) if undone else deeds:
        binned |= dict.fromkeys(deed.filed, undone) | dict.fromkeys(deed.binned, not undone)
    return (_moving(campaign, before, after, binned) if binned else Revision(campaign)).write


def _moving(campaign: Campaign, before: State, after: State, binned: Mapping[str, bool]) -> Revision:
    """`binned` says of each of these notes whether it is to be in the bin."""
    revision = Revision(campaign)
    _bin(revision, before, after, {key for key, going in binned.items() if going})
    _unbin(revision, after, {key for key, going in binned.items() if not going})
    return revision


def _bin(revision: Revision, before: State, after: State, keys: Collection[str]) -> None:
    staying = _in_the_game(after)
    leaving = _in_the_game(before) - staying
    for note in notes.read(notes.of(revision.campaign).filter(Q(key__in=keys) | Q(run__in=keys))):
        if note.key in staying and note.key not in keys:  # It has been filed in the run since.
            revision.put(note, note.but(run=UNFILED, title=revision.claim(UNFILED, note.title)))
            continue
        data: dict[str, Any] = {WITH_ITS_RUN: note.run in keys and note.kind is not Kind.RUN}
        if note.key in leaving:
            member = before.world.cast.get(note.key)
            data |= {
                PUT_AWAY: write_sidecar(before, note),
                MEMBER: member and asdict(replace(member, binned=False)),
            }
        revision.put(note, note.with_data(**data).but(deleted=True))


def _unbin(revision: Revision, after: State, keys: Collection[str]) -> None:
    campaign, returning = revision.campaign, _returning(revision.campaign, keys)
    runs = set(notes.of(campaign).filter(kind=Kind.RUN).values_list("key", flat=True))
    runs.update(each.key for each in returning if each.kind is Kind.RUN)
    for note in returning:
        run, unpacked = (
            note.run if note.run in runs else UNFILED,
            dict.fromkeys((PUT_AWAY, MEMBER, WITH_ITS_RUN)),
        )
        title = revision.claim(run, note.title)
        revision.put(note, note.with_data(**unpacked).but(run=run, title=title, deleted=False))
    # An undo can bring back one of the cast whose note has been deleted for good.
    cast = after.world.cast
    revision.add([Note(key=key, kind=Kind.CAST, title=cast[key].name) for key in cast if key in keys])


def _returning(campaign: Campaign, keys: Collection[str]) -> list[Note]:
    """Those of them that are in the bin, and what went there with a run among them."""
    binned = notes.read(notes.of(campaign, deleted=True).filter(Q(key__in=keys) | Q(run__in=keys)))
    return [each for each in binned if each.key in keys or WITH_ITS_RUN in each.data]


def _in_the_game(state: State) -> set[str]:
    """The keys of the notes of which it holds a part."""
    world = state.world
    return {*world.encounters, *world.cast, *([world.staged.key] if world.staged else ())}


def _unpacked(state: State, note: Note) -> Encounter[Any]:
    try:
        return read_sidecar(state.system, state.world, note, note.data[PUT_AWAY])[1]
    except InputError as error:
        raise InputError(
            f"{note.title} no longer fits the house rules, so all stays in the bin. {error}"
        ) from None
