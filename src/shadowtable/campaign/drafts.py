"""Picks and broken rules: what the builder and the shop have in common."""

import json
import re
from collections.abc import Sequence
from dataclasses import astuple, replace
from functools import cache
from hashlib import sha256
from typing import Any

from shadowtable.engine.actions import ledger
from shadowtable.engine.content.faults import amounts, beyond
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.world import C, Character
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.system import System, TableScene
from shadowtable.errors import InputError

MAX_PICKS = 300


def shelves(ruleset: System[Any, Any]) -> dict[str, Shelf[Any, Any]]:
    return {shelf.table: shelf for step in ruleset.builder.steps for shelf in step.shelves}


@cache
def for_sale(ruleset: System[Any, Any]) -> dict[str, Shelf[Any, Any]]:
    return {table: shelf for table, shelf in shelves(ruleset).items() if shelf.price}


def what_changes(ruleset: System[Any, Any], world: Any, before: Character, after: Character) -> list[str]:
    """On the sheet, such as the Essence that comes back with an implant taken out."""
    old, new = (
        {each.label: each.value for each in ruleset.builder.figures(world, who)} for who in (before, after)
    )
    return [f"{label} {was} → {new[label]}" for label, was in old.items() if new.get(label, was) != was]


def faults(ruleset: System[Any, Any], world: Any, character: Character) -> list[str]:
    """The broken rules that the GM has not waived."""
    return beyond(ruleset.builder.review(world, character).faults, character.waived, character.waived_up_to)


def waiving(character: C, broken: Sequence[str]) -> C:
    """A new character's waiver holds while the words stay the same, and a veteran's up to the amount."""
    up_to = {**character.waived_up_to, **amounts(broken)} if character.started else {}
    return replace(character, waived=(*character.waived, *map(str, broken)), waived_up_to=up_to)


def pick_key(pick: Pick) -> str:
    """Equal for picks that differ only in their count."""
    return sha256(json.dumps(astuple(replace(pick, count=1)), sort_keys=True).encode()).hexdigest()[:12]


def configured(scene: TableScene, shelf: Shelf[Any, Any], pick: Pick) -> Pick:
    return shelf.configure(scene.ask, scene.world, scene.actor, pick) if shelf.configure else pick


def ask_for_own_item(scene: TableScene, shelf: Shelf[Any, Any]) -> Pick:
    if shelf.invent is None:
        raise InputError("This list takes no items of your own.")
    name = scene.ask.name("name", "Name") or "Unnamed"
    own = {"name": name, **shelf.invent(scene.ask, scene.world)}
    return Pick(shelf.table, "own-" + re.sub(r"\W+", "-", name.lower()), own=own)


def add_pick(
    ruleset: System[Any, Any], world: Any, shelf: Shelf[Any, Any], character: Character, new: Pick
) -> Character:
    """A second of the same thing raises its count."""
    builder = ruleset.builder
    new.check(world.settings)
    picks, row = tuple(builder.picks(character)), world.settings.row(new)
    if len(picks) >= MAX_PICKS:
        raise InputError(f"A character has at most {MAX_PICKS} different things.")
    if not shelf.repeats(row) and any((each.table, each.key) == (new.table, new.key) for each in picks):
        raise InputError(f"{character.name} has {row.name} already.")
    same = next((each for each in picks if each.key == new.key and pick_key(each) == pick_key(new)), None)
    stacked = (replace(each, count=each.count + new.count) if each is same else each for each in picks)
    built: Character = builder.with_picks(character, (*stacked, *([] if same else [new])))
    return built


def starting(scene: TableScene, character: Character) -> None:
    """A finished character enters play."""
    builder = scene.ruleset.builder
    scene.edit(character).started = True
    ledger.book(
        scene, character, "Left from the build", nuyen=max(0, builder.starting_money(scene.now, character))
    )
    builder.finish(scene, scene.current(character))
