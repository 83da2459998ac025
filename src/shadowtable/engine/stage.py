"""Changes to the whole table that every system makes: arrivals, departures and the passing of time."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from shadowtable.engine.clock import time_left
from shadowtable.engine.effects import Effect
from shadowtable.engine.frozen import replace
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import GM_ONLY, numbers_audience
from shadowtable.engine.world import C
from shadowtable.errors import InputError

MAX_CHARACTERS = 100


def arrive(scene: Scene[Any, C], character: C) -> C:
    """Put a copy of a character on the table, under a name that nobody else there has."""
    if len(scene.now.characters) >= MAX_CHARACTERS:
        raise InputError(f"A table holds at most {MAX_CHARACTERS} characters. Remove some first.")
    present = scene.now.characters.values()
    name = free_name(character.name, (each.name for each in present))
    arrived = 1 + max((each.arrived for each in present), default=0)
    arrival = replace(character, id=scene.new_id(), name=name, arrived=arrived)
    scene.put(arrival)
    return arrival


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else its stem with the first number that is not in use."""
    names = set(taken)
    if name not in names and f"{name} 1" not in names:
        return name
    stem = re.sub(r" \d+$", "", name)
    return next(numbered for n in count(2) if (numbered := f"{stem} {n}") not in names)


def depart(scene: Scene[Any, C], character: C) -> None:
    """Take a character off the table, with those they own and whatever was queued for them."""
    let_go(scene, character)
    now = scene.now
    gone = {key for key, each in now.characters.items() if character.id in (key, each.owner)}
    scene.update(
        characters={key: each for key, each in now.characters.items() if key not in gone},
        queue=tuple(due for due in now.queue if due.actor not in gone),
    )
    if now.fight:
        turns = {key: turn for key, turn in now.fight.turns.items() if key not in gone}
        current = "" if now.fight.current in gone else now.fight.current
        scene.change_fight(turns=turns, current=current)


def let_go(scene: Scene[Any, C], source: C) -> None:
    """End whatever this character was keeping up, on anyone."""
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.kept_up and effect.source == source.id:
                _end(scene, character, effect)


def advance_clock(scene: Scene[Any, Any], length: int) -> None:
    """Move the clock on, and end the effects whose time is up."""
    scene.update(clock=scene.now.clock + length)
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.ends is not None and effect.ends <= scene.now.clock:
                _end(scene, character, effect)


def enter_fight(scene: Scene[Any, Any], turns: Mapping[str, object]) -> None:
    scene.change_fight(turns={**scene.now.fight.turns, **turns})


def next_round(scene: Scene[Any, Any], turns: Mapping[str, object], round_length: int) -> None:
    """Count the round, and give everyone the turn with which they begin the next."""
    scene.change_fight(turns=turns, round=scene.now.fight.round + 1)
    end_round(scene, round_length)


def end_round(scene: Scene[Any, Any], round_length: int) -> None:
    """Let a round's time pass, and sum up the effects that are running out."""
    advance_clock(scene, round_length)
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.ends is not None and (left := effect.ends - scene.now.clock) <= 10 * round_length:
                _tell(scene, character, effect, f"has {time_left(left, round_length)} left")


def _end(scene: Scene[Any, C], character: C, effect: Effect) -> None:
    scene.lift(character, effect.key)
    _tell(scene, character, effect, "ends")


def _tell(scene: Scene[Any, C], character: C, effect: Effect, news: str) -> None:
    scene.say(
        f"{character.name}: {effect.name} {news}.", GM_ONLY if effect.secret else numbers_audience(character)
    )
