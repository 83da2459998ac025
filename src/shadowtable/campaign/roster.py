"""The characters at the table, one row each."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from typing import Any

from shadowtable.campaign.faces import Face
from shadowtable.engine.model.clock import time_left
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.frozen import replace, value_object
from shadowtable.engine.model.glimpses import as_last_seen
from shadowtable.engine.model.seats import EVERYONE, numbers_audience
from shadowtable.engine.model.world import Character, Stance
from shadowtable.engine.system.system import System
from shadowtable.engine.system.widgets import Button, Glance, Place

FELL_UNSEEN = "Fell unseen: pass the turn, as phones show it"


@value_object
class Chip:
    key: str
    name: str
    detail: str = ""
    secret: bool = False


@value_object
class RosterRow:
    id: str
    name: str
    face: Face
    npc: bool
    side: Stance
    playable: bool
    hidden: bool
    glance: Glance
    chips: tuple[Chip, ...]
    place: Place | None
    current: bool
    draft: bool
    # A view fills these in for its seat.
    mine: bool = False
    against: Button | None = None
    line: str = ""  # What the map says of that attack.
    chances: Mapping[str, Fraction] = field(default_factory=dict)  # Of that attack, for the GM.
    faults: Sequence[str] = ()
    finish: Button | None = None  # Takes someone who is in play out of the builder again.
    balance: str = ""

    @property
    def condition(self) -> str:
        """As in "Hidden · Light wound · +1 harder"."""
        glance, place = self.glance, self.place
        draft = f"Draft, {len(self.faults)} to mend" if self.faults else "Draft"
        held = place.note if place and place.held else ""
        words = (
            "Hidden" * self.hidden,
            draft * self.draft,
            glance.state,
            glance.penalty * (not glance.out),
            held,
        )
        return " · ".join(filter(None, words))

    @property
    def effects(self) -> list[str]:
        return [each.name for each in self.chips]


def roster(world: Any, ruleset: System[Any, Any], faces: Mapping[str, Face], gm: bool) -> list[RosterRow]:
    """Those in the fight in turn order, then everyone else. All players are shown the same."""
    places = (
        {place.character: place for place in ruleset.combat.turn_order.places(world)} if world.fight else {}
    )
    others = sorted(world.characters.keys() - places.keys(), key=lambda key: world.characters[key].arrived)
    return [
        _figure(world, ruleset, world.characters[key], faces[key], places.get(key), gm)
        for key in [*places, *others]
    ]


def _figure(
    world: Any, ruleset: System[Any, Any], who: Character, face: Face, place: Place | None, gm: bool
) -> RosterRow:
    glance, chips = (ruleset.glance(world, who), tuple(_chip(world, ruleset, each) for each in who.effects))
    if not (gm or numbers_audience(who) == EVERYONE):
        glance, chips = Glance("", glance.state, glance.out), tuple(Chip(each.key, each.name) for each in chips)
        place = place and Place(place.character, None, place.done)
    elif place and glance.out and not ruleset.health.is_out(world, as_last_seen(world, who)):
        place = replace(place, note=FELL_UNSEEN)
    current = world.fight is not None and world.fight.current == who.id
    return RosterRow(
        who.id,
        who.name,
        face,
        who.npc,
        who.side,
        who.playable,
        who.hidden,
        glance,
        chips,
        place,
        current,
        who.draft,
    )


def _chip(world: Any, ruleset: System[Any, Any], effect: Effect) -> Chip:
    described = (ruleset.settings.vocabulary.describe(each, effect.level) for each in effect.modifiers)
    details = [text for text in (*described, effect.doing) if text not in ("", effect.name)]
    if effect.ends is not None:
        details.append(f"{time_left(effect.ends - world.clock, ruleset.combat.round_length)} left")
    return Chip(effect.key, effect.name, ", ".join(details), effect.secret)
