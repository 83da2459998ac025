"""Putting the shipped run into a campaign that is about to begin."""

import tomllib
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from shadowtable.campaign import cast
from shadowtable.campaign.founding import beginning_with
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model import names
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Encounter
from shadowtable.files.bundles import Member as File
from shadowtable.files.bundles import in_folder
from shadowtable.files.cast_files import read_member, scenes_by_name
from shadowtable.files.pictures import Picture, key_of, read_picture
from shadowtable.files.shipped import art, maps
from shadowtable.files.vaults import read_vault
from shadowtable.runs.contents import Contents, Readied
from shadowtable.runs.links import PICTURE, Index, Target
from shadowtable.runs.notes import Kind, Note

RUN = "best-before"
BREAK_IN, FIGHT = "the-cold-store", "lot-114"


class Shipped(NamedTuple):
    state: State
    notes: list[Note]
    pictures: dict[str, Picture]  # By key.


def with_the_run(state: State) -> Shipped:
    own = tomllib.loads((state.ruleset.settings.folder / "run.toml").read_text("utf-8"))
    files = [_filled_in(each, own["words"]) for each in in_folder(Path(__file__).parent / RUN)]
    read = read_vault(files, RUN, lambda picture: picture.name).notes
    written = {note.key: note for note in (each.but(key=_key(each.title)) for each in read)}
    prepared = [Readied(key=f"thing-{at}", **each) for at, each in enumerate(own.get("prepared", ()))]
    written[BREAK_IN] = (
        Contents.of(written[BREAK_IN]).model_copy(update={"prepared": prepared}).put_in(written[BREAK_IN])
    )

    world, index = state.world, Index(Target(key, PICTURE, RUN, each.name) for key, each in _pictures().items())
    scenes = scenes_by_name(written.values())
    for note in [each for each in written.values() if each.kind is Kind.CAST]:
        written[note.key], member, _faults = read_member(note, scenes, index)
        world = cast.with_members(world, {note.key: member})
    # The cast and the guards stay hidden in plain view, until the story has the GM reveal them.
    for key, answers in own["sheets"].items():
        world = cast.with_sheet(world, key, replace(_npc(state, answers), sneaking=True))
    guard, square = replace(_npc(state, own["guard"]), stem="Guard"), state.ruleset.combat.square
    guards = (
        replace(guard, name=name, post=maps.post_of(at, square), sneaking=True)
        for at, name in enumerate(names.numbered([guard.stem] * own["guards"], ()))
    )
    encounters = {
        **world.encounters,
        FIGHT: Encounter(written[FIGHT].title, tuple(guards), site=maps.stand_off(square)),
        BREAK_IN: Encounter(written[BREAK_IN].title, site=maps.break_in(square)),
    }
    return Shipped(
        beginning_with(state.system, replace(world, encounters=encounters)), list(written.values()), _pictures()
    )


def _filled_in(file: File, words: dict[str, str]) -> File:
    return file._replace(fetch=partial(str.encode, Template(file.read().decode()).substitute(words)))


def _key(title: str) -> str:
    return title.lower().replace("'", "").replace(" ", "-")


def _npc(state: State, answers: dict[str, str]) -> Any:
    """From the answers to the system's form for a new NPC."""
    return state.ruleset.cast.opponent(Form(GM, answers, showing=False), state.world)


@cache
def _pictures() -> dict[str, Picture]:
    read = (read_picture(name, content) for name, content in art.pictures().items())
    return {key_of(each, RUN): each for each in read}
