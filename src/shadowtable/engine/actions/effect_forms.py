"""The parts of "add an effect" that hold even where a system has its own form for it."""

from typing import Any

from shadowtable.engine.actions.forms import MAX_NAME
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.world import Character
from shadowtable.errors import InputError

MAX_EFFECTS = 50


def check_room(character: Character) -> None:
    if len(character.effects) >= MAX_EFFECTS:
        raise InputError(f"A character has at most {MAX_EFFECTS} effects.")


def ask_own_effect(scene: Scene[Any, Any]) -> Effect:
    ask, vocabulary = scene.ask, scene.ruleset.settings.vocabulary
    on = ask.one("on", "Changes", vocabulary.targets)
    by = ask.number("amount", "By", -99, 99, -1)
    channels = vocabulary.channels_of(on)
    modifier = Modifier(on, by, ask.one("channel", "As", channels) if len(channels) > 1 else "")
    name = ask.text("name", "Name (optional)", most=MAX_NAME)
    # An NPC's modifiers are secret, and the players can see the name of an effect.
    fallback = "Affected" if scene.actor.npc else vocabulary.describe(modifier)
    return Effect(scene.id, name or fallback, (modifier,) if by else ())
