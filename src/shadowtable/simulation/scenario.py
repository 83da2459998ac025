"""A fight to be simulated: who is in it, on what ground, and how each side fights."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import cycle, islice
from typing import Any, Generic

from shadowtable.campaign import tokens
from shadowtable.campaign.actions.maps import with_map
from shadowtable.engine.actions.stage import MAX_CHARACTERS
from shadowtable.engine.model.maps import Site
from shadowtable.engine.model.names import free_name
from shadowtable.engine.model.world import Character, Stance, Values, W
from shadowtable.errors import InputError, unknown
from shadowtable.rulesets import ruleset


class Targeting(StrEnum):
    FOCUS = "focus"
    SPREAD = "spread"


@dataclass(frozen=True)
class Tactics:
    targeting: Targeting = Targeting.FOCUS
    breaks_off: bool = False

    @cached_property
    def spreads(self) -> bool:
        return self.targeting is Targeting.SPREAD

    def __str__(self) -> str:
        aim = (
            "all fire on one foe until it falls"
            if self.targeting is Targeting.FOCUS
            else "pick a foe at random each turn"
        )
        return f"{aim}, and {'break off at half losses' if self.breaks_off else 'fight to the last'}"


@dataclass(frozen=True)
class Scenario(Generic[W]):
    system: str
    world: W  # With both sides in it. If it has no fight, each run rolls its own initiative.
    party: Tactics = Tactics()
    foes: Tactics = Tactics(Targeting.SPREAD)
    ground: Values = field(default_factory=dict)  # The "range" and "cover" of every attack that asks for them.
    per_blast: int = 2

    def __post_init__(self) -> None:
        for foes, side in ((False, "party"), (True, "opposition")):
            if not self.fighters(foes=foes):
                raise InputError(f"The {side} has nobody who can fight.")
        for name, options in terrain(self.system, self.world).items():
            if (chosen := self.ground.get(name)) and chosen not in options:
                raise unknown(name, chosen, options)

    @cached_property
    def opening(self) -> W:
        """Those who fight unseen step out, as a tactic knows of every foe."""
        world = self.world
        lurking = (
            each
            for each in world.characters.values()
            if each.hidden and (world.fighting(each) or not world.fight)
        )
        revealed = {each.id: replace(each, hidden=False, stem="") for each in lurking}
        return replace(world, characters={**world.characters, **revealed})

    @cached_property
    def sides(self) -> list[list[str]]:
        """The party's ids, with their allies', and then the opposition's. The neutral are on neither."""
        return [[each.id for each in self.fighters(foes=foes)] for foes in (False, True)]

    def fighters(self, *, foes: bool) -> list[Any]:
        world, system = self.world, ruleset(self.system)

        def fights(who: Character) -> bool:
            seen = system.glance(world, who)
            return not seen.out and (world.fighting(who) if world.fight else not seen.passive)

        stance = Stance.FOE if foes else Stance.ALLY
        side = (each for each in world.characters.values() if each.side is stance and fights(each))
        return sorted(side, key=lambda each: each.arrived)


def terrain(system: str, world: Any) -> dict[str, Mapping[str, str]]:
    """The options for "range" and for "cover", where the system has any."""
    combat = ruleset(system).combat
    both = {"range": combat.ranges(world), "cover": combat.covers(world)}
    return {name: options for name, options in both.items() if options}


def groups(npcs: tuple[Character, ...]) -> dict[str, list[Character]]:
    """Those whose names differ only in a number."""
    grouped: dict[str, list[Character]] = {}
    for npc in npcs:
        grouped.setdefault(re.sub(r" \d+$", "", npc.name), []).append(npc)
    return grouped


def regrouped(npcs: tuple[Character, ...], counts: Mapping[str, int]) -> tuple[Character, ...]:
    """With groups made larger or smaller."""
    found: list[Character] = []
    for stem, members in groups(npcs).items():
        for npc in islice(cycle(members), counts.get(stem, len(members))):
            found.append(replace(npc, name=free_name(npc.name, (each.name for each in found))))
    return tuple(found)


def facing(
    world: W, party: list[str], npcs: tuple[Character, ...], counts: Mapping[str, int] | None = None
) -> W:
    """A world with just these of the party and these NPCs. `counts` makes groups larger or smaller."""
    present = {key: each for key, each in world.characters.items() if key in party or each.owner in party}
    arrived = max((each.arrived for each in present.values()), default=0)
    for place, npc in enumerate(regrouped(npcs, counts or {}), arrived + 1):
        key, name = f"foe{place}", free_name(npc.name, (each.name for each in present.values()))
        present[key] = replace(npc, id=key, name=name, arrived=place, hidden=False, stem="")
    if len(present) > MAX_CHARACTERS:
        raise InputError(f"A fight has at most {MAX_CHARACTERS} characters.")
    queue = tuple(due for due in world.queue if due.actor in present)
    return replace(world.without_archives(), characters=present, fight=None, queue=queue, map=None, layout=None)


def on_site(system: str, world: W, site: Site) -> W:
    """For a world that is `facing` some NPCs: with them at their posts, and the party at its start."""
    return tokens.settled(ruleset(system).combat.footing, with_map(world, replace(site, open_ground=True)))
