"""Changes to the whole table that every system makes: arrivals, departures and the passing of time."""

from collections.abc import Mapping, Sequence
from typing import Any

from shadowtable.engine.actions import area_forms, unseen_turns
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model import glimpses, names
from shadowtable.engine.model.clock import time_left
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.positions import out_of_sight
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.engine.model.world import C
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError, InputError

MAX_CHARACTERS = 100


def arrive(scene: Scene[Any, C], character: C) -> C:
    """Put a copy of a character on the table."""
    return take_place(scene, replace(character, id=scene.new_id()))


def call_up(scene: Scene[Any, C], servant: C, master: C) -> C:
    """Put a spirit or a drone on the table. It is its master's, on their side, and hidden if they are."""
    return arrive(
        scene, replace(servant, owner=master.id, npc=master.npc, stance=master.stance, hidden=master.hidden)
    )


def join_fight(scene: Scene[Any, C], *characters: C) -> None:
    """If one is on, they roll initiative once this action is done."""
    if scene.now.fight and characters:
        scene.schedule("initiative", who=",".join(each.id for each in characters))


def take_place(scene: Scene[Any, C], character: C) -> C:
    """Last in the list, under a name that nobody else there has."""
    if len(scene.now.characters) >= MAX_CHARACTERS:
        raise InputError(f"A table holds at most {MAX_CHARACTERS} characters. Remove some first.")
    present = scene.now.characters.values()
    taken = {each.name for each in present} if character.hidden else names.met(scene.now)
    arrival = replace(
        character,
        name=names.free_name(character.name, taken),
        stem=(character.stem or character.name) if character.hidden else "",
        arrived=1 + max((each.arrived for each in present), default=0),
    )
    scene.put(arrival)
    return arrival


def depart(scene: Scene[Any, C], character: C) -> None:
    """Take a character off the table, with those they own and whatever was queued for them."""
    let_go(scene, character)
    now = scene.now
    gone = {key for key, each in now.characters.items() if character.id in (key, each.owner)}
    draft_world = scene.edit_world()
    draft_world.characters = {key: each for key, each in now.characters.items() if key not in gone}
    draft_world.queue = tuple(due for due in now.queue if due.actor not in gone)
    if now.fight:
        turns = {key: turn for key, turn in now.fight.turns.items() if key not in gone}
        current = "" if now.fight.current in gone else now.fight.current
        owed = tuple(each for each in now.fight.owed if each.character not in gone)
        draft_fight = scene.edit_fight()
        draft_fight.turns, draft_fight.current, draft_fight.owed = turns, current, owed


def send_away(scene: Scene[Any, C], *characters: C) -> None:
    """They depart, and if it was the turn of one of them, the fight goes on."""
    had_the_turn = any(map(scene.now.is_current, characters))
    for character in characters:
        depart(scene, character)
    if had_the_turn:
        pass_turn(scene)


def vanish(scene: Scene[Any, C], spirit: C, master: C | None = None) -> None:
    """It is sent away. After an unseen fall, its own or its master's, that waits until players look."""
    now, is_out = scene.now, scene.ruleset.health.is_out
    fallen = (glimpses.fell_unseen(now, scene.current(each), is_out) for each in (spirit, master) if each)
    if now.map and any(fallen) and not spirit.hidden and out_of_sight(now, spirit):
        scene.affect(spirit, glimpses.GONE)
    else:
        send_away(scene, spirit)


def let_go(scene: Scene[Any, C], source: C) -> None:
    """End whatever this character was keeping up, on anyone."""
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.kept_up and effect.source == source.id:
                _end(scene, character, effect)


def advance_clock(scene: Scene[Any, Any], length: int) -> None:
    """Move the clock on, and end the effects whose time is up."""
    scene.edit_world().clock = scene.now.clock + length
    for character in scene.now.characters.values():
        for effect in character.effects:
            if effect.ends is not None and effect.ends <= scene.now.clock:
                _end(scene, character, effect)


def enter_fight(scene: Scene[Any, Any], turns: Mapping[str, object]) -> None:
    scene.edit_fight().turns = {**scene.now.fight.turns, **turns}


def pass_turn(scene: Scene[Any, Any]) -> None:
    """End the current turn. After an owed one, the fight goes on where it was."""
    if scene.now.fight.aside:
        scene.passes_turn = True
        scene.edit_fight().aside = False
    elif scene.answerer.attended:
        scene.passes_turn = True
        scene.now = glimpses.noted(scene.now)
        scene.ruleset.combat.turn_order.next_turn(scene)
        unseen_turns.owe(scene)
    else:
        scene.ruleset.combat.turn_order.next_turn(scene)


def ask_about_waiting(scene: Scene[Any, Any]) -> None:
    """For an action after which those that wait would make no sense."""
    if scene.waiting:
        options = {"finish": "Finish it first", "drop": "Drop it"}
        if scene.ask.one("waiting", f"Still waiting: {listed(scene.waiting)}", options) == "finish":
            raise IllegalError(f"Finish what is waiting first, or drop it: {listed(scene.waiting)}.")
        scene.drops_waiting = True


def caught_unseen(scene: Scene[Any, C], what: str, hidden: Sequence[C]) -> list[C]:
    """For a secret action that follows an attack: whom its area catches. Without a map, the GM taps each."""
    if near := area_forms.near(scene):
        return [each for each in scene.everyone() if each.id in near]
    left, caught = {each.id: each for each in hidden}, list[C]()
    while left:
        options = {"": "Nobody else" if caught else "Nobody"} | {key: each.name for key, each in left.items()}
        if not (key := scene.choose(None, f"Which hidden NPC is caught in {what}?", options, "")):
            break
        caught.append(left.pop(key))
    return caught


def next_round(scene: Scene[Any, Any], turns: Mapping[str, object], round_length: int) -> None:
    """Count the round, and give everyone the turn with which they begin the next."""
    draft_fight = scene.edit_fight()
    draft_fight.turns, draft_fight.round = turns, scene.now.fight.round + 1
    end_round(scene, round_length)


def end_round(scene: Scene[Any, Any], round_length: int) -> None:
    """Let a round's time pass, and sum up the effects that are running out."""
    advance_clock(scene, round_length)
    for character in scene.now.characters.values() if scene.answerer.reads else ():
        for effect in character.effects:
            if effect.ends is not None and (left := effect.ends - scene.now.clock) <= 10 * round_length:
                _tell(scene, character, effect, f"has {time_left(left, round_length)} left")


def _end(scene: Scene[Any, C], character: C, effect: Effect) -> None:
    scene.lift(character, effect.key)
    _tell(scene, character, effect, "ends")


def _tell(scene: Scene[Any, C], character: C, effect: Effect, news: str) -> None:
    scene.say(
        f"{character.name}: {effect.name} {news}.",
        character,
        audience=GM_ONLY if effect.secret else numbers_audience(character),
    )
