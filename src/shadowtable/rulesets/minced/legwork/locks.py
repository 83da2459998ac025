"""Getting past locks and scanners."""

from functools import partial
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import mishaps, pools, rolling, rules
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.state import Scene

FINGERNAIL = -4


class Way(NamedTuple):
    label: str
    skill: str
    attribute: str = ""
    needs: str = ""  # A piece of gear.
    minutes: int = 0
    note: str = ""


WAYS = {
    "door": Way("Pick a door lock", "locksmith"),
    "keypad": Way("Break into a keypad", "locksmith", note="The five-digit code needs no test."),
    "card": Way("Break into a card reader", "locksmith", note="The card needs no test."),
    "forged-card": Way("Forge a card", "forgery"),
    "print": Way("Forge a print", "forgery", note="A print scanner can also be hacked."),
    "face": Way("Fool a face scanner", "impersonation", "intelligence"),
    "voice": Way(
        "Fool a voice lock", "impersonation", needs="voice-modulator", note="A recording needs no test."
    ),
    "dna": Way(
        "Fake a DNA sample", "chemistry", minutes=300, note="It takes materials. A real sample needs no test."
    ),
}

action = Actions()


@action("bypass", "Lock or scanner", group="Tests", offered=lambda _, actor: actor.kind.living, topic="locks")
def bypass(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    key = ask.one("way", "Attempt", {key: way.label for key, way in WAYS.items()})
    way, rating = WAYS[key], ask.number("rating", "Device Rating", 1, 20, 3)
    pool = pools.skill(world, actor, way.skill, attribute=way.attribute).titled(way.label, "locks")
    if key == "door" and ask.switch(
        "fingernail", "With a fingernail (−4 dice)", not actor.build.has("gear", "lockpicks")
    ):
        pool = pool.plus("A fingernail", FINGERNAIL)
    guarded = key in ("keypad", "card") and ask.switch("tamper", "It has an anti-tamper system: two tests")
    pool = rolling.ask_modifiers(scene, pool)
    ask.note(way.note)
    rolling.show(scene, pool)
    if way.needs and not actor.build.has("gear", way.needs):
        scene.disallow(f"{actor.name} has no {world.settings.gear[way.needs].name.lower()}.")
    scene.declare(f"{actor.name}: {way.label.lower()}", costs.simple)
    if not mishaps.take_time(scene, pool, way.minutes):
        return
    dice = Explained("Dice", (Part("Rating", rating),))
    for attempt in range(2 if guarded else 1):
        mine = rolling.roll(scene, pool)
        tied = partial(rules.tie, world.settings, mine)
        device = Roller(
            None, "Device Rating", (dice,), tied, unasked=True, topic="locks", in_the_open=not scene.seat.gm
        )
        theirs = mine and rules.successes(scene.play(world.settings, device=device), "device", Check(rating))
        if not rules.net(world.settings, mine, theirs):
            scene.say(
                "The anti-tamper system trips." if attempt else "It stays shut.",
                verdict="Alarm tripped" if attempt else "Stays shut",
            )
            return
    scene.say("It opens.", verdict="It opens", tone=Tone.GOOD)
