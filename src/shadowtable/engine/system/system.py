"""A rule system: its chapters, and the few answers that only the whole of it can give."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from shadowtable.engine.actions.action import Actions, Move
from shadowtable.engine.actions.events import Event, Hear
from shadowtable.engine.actions.scene import Scene
from shadowtable.engine.content.rows import Row
from shadowtable.engine.content.settings import Settings
from shadowtable.engine.model.seats import Seat
from shadowtable.engine.model.world import C, Encounter, Ground, W
from shadowtable.engine.system.builder import Builder
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Combat, Dice, Downtime, Health, Style
from shadowtable.engine.system.widgets import Button, Glance, Section


@dataclass(frozen=True, kw_only=True, eq=False)
class System(Generic[W, C]):
    world: type[W]
    character: type[C]
    settings: type[Settings]
    campaign_settings: tuple[str, ...] = ()  # The constants that a GM picks when creating a campaign.
    chapters: Sequence[Chapter[W, C]]
    rank_move: Callable[[Button], Any] = lambda _move: 0  # Lowest first. Equals keep their chapters' order.
    # One part from each chapter that every system has.
    dice: Dice[W, C]
    combat: Combat[W, C]
    health: Health[W, C]
    builder: Builder[W, C]
    cast: Cast[W, C]
    downtime: Downtime[W]

    @cached_property
    def actions(self) -> Actions:
        return Actions.of(*(chapter.actions for chapter in self.chapters))

    @cached_property
    def listeners(self) -> Mapping[type[Event], Sequence[Hear]]:
        everyone = [each for chapter in self.chapters for each in chapter.listeners]
        return {event: [each.hear for each in everyone if each.to is event] for event, _hear in everyone}

    def moves(self, world: W, actor: C) -> list[Button]:
        offers = [each.leading for each in self.chapters] + [each.moves for each in self.chapters]
        offered = (button for offer in offers if offer for button in offer(world, actor))
        moves, footing = sorted(offered, key=self.rank_move), self.combat.footing
        if world.map and world.is_current(actor) and footing.hurry(world, actor):
            run = replace(footing.hurrying, actor=actor.id, icon="footprints")
            return [*(each for each in moves if each.action != run.action), run]
        return moves

    def against(self, world: W, actor: C, target: C) -> Button | None:
        if not actor.opposes(target) or self.health.is_out(world, target):
            return None
        special = (each.against(world, actor, target) for each in self.chapters if each.against)
        return next(filter(None, special), None) or self.combat.against(world, actor, target)

    def style(self, world: W, who: C) -> Style | None:
        for chapter in self.chapters:
            if chapter.style and (style := chapter.style(world, who)):
                return style
        return self.combat.footing.style(world, who)

    def glance(self, world: W, who: C) -> Glance:
        glance = self.health.glance(world, who)
        for chapter in self.chapters:
            glance = chapter.glance(world, who, glance) if chapter.glance else glance
        return glance

    def attacks(self, world: W, actor: C) -> dict[str, Button]:
        offers = (each.attacks(world, actor) for each in self.chapters if each.attacks)
        return {key: button for offer in offers for key, button in offer.items()}

    def sheet(self, world: W, character: C) -> list[Section]:
        sheets = (each.sheet(world, character) for each in self.chapters if each.sheet)
        return [section for sheet in sheets for section in sheet if section.items]

    def board(self, world: W, seat: Seat) -> list[Section]:
        return [
            replace(section, set_up=each.set_up(world)) if seat.gm and section.is_picture else section
            for each in self.chapters
            if each.board
            for section in each.board(world, seat)
        ]

    def nodes(self, world: W) -> dict[str, str]:
        return {key: name for each in self.chapters if each.nodes for key, name in each.nodes(world).items()}

    def clouds(self, world: W) -> dict[str, str]:
        return {key: name for each in self.chapters if each.clouds for key, name in each.clouds(world).items()}

    def next_moment(self, world: W) -> int | None:
        moments = (each.next_moment(world) for each in self.chapters if each.next_moment)
        return min(filter(None, moments), default=None)

    def tactic(self, world: W, actor: C, foes: Sequence[C], ground: Ground) -> Move | None:
        """None ends the turn. A specialist's chapter has the first word, and plain fighting the last."""
        if self.combat.ready(world, actor):
            for tactic in self._tactics:
                if move := tactic(world, actor, foes, ground):
                    return move
        return None

    def conditions(self, world: W) -> Mapping[str, Row]:
        """The named effects that the GM can set."""
        names = (name for name in self.settings.tables() if name.endswith(self.health.conditions))
        return {key: row for name in names for key, row in self._table(world, name).items()}

    def samples(self, world: W) -> Mapping[str, C]:
        rows = self._table(world, "samples")
        return {key: self.character(name=row.name, build=row.build) for key, row in rows.items()}

    def demo_encounters(self, world: W) -> Mapping[str, Encounter[C]]:
        stock = self._table(world, "opponents")

        def group(key: str, count: int) -> list[C]:
            row = stock[key]
            names = [f"{row.name} {number}" for number in range(1, count + 1)] if count > 1 else [row.name]
            return [self.character(name=name, stem=row.name, npc=True, build=row.build) for name in names]

        return {
            key: Encounter(demo.name, tuple(npc for each in demo.opponents.items() for npc in group(*each)))
            for key, demo in self.cast.demos.items()
        }

    @cached_property
    def _tactics(self) -> list[Callable[[W, C, Sequence[C], Ground], Move | None]]:
        return [each.tactic for each in reversed(self.chapters) if each.tactic]

    def _table(self, world: W, name: str) -> Mapping[str, Any]:
        rows: Mapping[str, Any] = getattr(self.settings.of(world.house_rules), name)
        return rows


class TableScene(Scene[Any, Any]):
    """For the actions that every system shares, which need all of whichever system it is."""

    ruleset: System[Any, Any]
