"""A game at one moment: its world, and the actions that wait for an answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic

from shadowtable.campaign.commands import Throw
from shadowtable.campaign.log import Entry, Prompt
from shadowtable.engine.actions.scene import Line
from shadowtable.engine.actions.tape import Answer
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.seats import GM_ONLY, Seat
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.model.world import Values, W

HouseRules = Mapping[str, Setting]


@dataclass(frozen=True)
class Declaration:
    """An action's inputs."""

    id: str
    deed: str
    action: str
    version: int
    actor: str = ""
    values: Values = field(default_factory=dict)
    seat: str | None = None
    throw: Throw = "roll"
    queued: bool = False

    @property
    def named(self) -> set[str]:
        """Every choice in its form, and so the id of each character whom that names."""
        return {key for value in self.values.values() for key in value.split(",")}


@dataclass(frozen=True)
class Paused(Generic[W]):
    """An action that waits for answers, with the world as it was when it was declared."""

    declaration: Declaration
    then: W  # Without its house rules, which can be thousands: see `Game.house_rules_of`. Nor its walls.
    entry: Entry
    prompts: tuple[Prompt, ...]
    answers: Mapping[str, Answer] = field(default_factory=dict)
    preamble: tuple[Line, ...] = ()
    area: Area | None = None  # On the map, of a blast or a spell.

    def known_to(self, seat: Seat) -> bool:
        """What nobody was seen to start, and no player has a part in yet, is the GM's business."""
        if not (self.declaration.queued or self.entry.veiled):
            return seat.hears(self.entry.audience)
        involved = any(each.audience for each in self.entry.cards) or any(
            each.audience for each in self.prompts
        )
        return seat.hears(self.entry.audience if involved else GM_ONLY)


@dataclass(frozen=True)
class Game(Generic[W]):
    world: W
    paused: Mapping[str, Paused[W]]
    # By waiting action: each house rule that has changed since it was declared, as it was then.
    amended: Mapping[str, tuple[tuple[str, Setting | None], ...]] = field(default_factory=dict)

    def house_rules_of(self, waiting: str) -> HouseRules:
        """Those under which a waiting action was declared, and is finished."""
        if waiting not in self.amended:
            return self.world.house_rules
        then = {**self.world.house_rules, **dict(self.amended[waiting])}
        return {name: value for name, value in then.items() if value is not None}

    def waiting_under(self, house_rules_of: Callable[[str], HouseRules]) -> "Game[W]":
        """The same game, with each waiting action under the house rules that are given for it."""
        now, amended = self.world.house_rules, {}
        for key in self.paused:
            if (then := house_rules_of(key)) is not now and then != now:
                amended[key] = as_they_were(then, now)
        return Game(self.world, self.paused, amended)


def as_they_were(then: HouseRules, now: HouseRules) -> tuple[tuple[str, Setting | None], ...]:
    """The house rules that differ."""
    return tuple((name, then.get(name)) for name in sorted({*now, *then}) if now.get(name) != then.get(name))
