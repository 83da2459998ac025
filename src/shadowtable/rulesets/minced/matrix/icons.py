"""What a Matrix action is aimed at: something on the grid, a persona or a drone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.targeting import ask_key
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.core import pools, rolling, rules
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.matrix import personas
from shadowtable.rulesets.minced.matrix.state import Node
from shadowtable.rulesets.minced.state import Character, Scene, World


@dataclass(frozen=True)
class Opposition:
    """The dice on the other side of a Matrix action."""

    title: str
    parts: tuple[Part, ...]
    who: Character | None = None  # None for something on the grid.
    a_rating: bool = True  # As opposed to a persona's own pool.

    def is_threshold(self, world: World) -> bool:
        return self.a_rating and not world.settings.ratings_roll

    def net(self, world: World, successes: int, against: int) -> int:
        """A threshold is not an opposed test, so it has no ties."""
        if self.is_threshold(world):
            return max(0, successes - against)
        return rules.net(world.settings, successes, against)

    def roll(self, scene: Scene, against: int) -> int:
        dice = max(0, sum(part.amount for part in self.parts))
        if self.is_threshold(scene.world):
            return max(0, dice - 1)  # Meeting the threshold is one net success.
        if self.who is None:
            tied = partial(rules.tie, scene.world.settings, against)
            grid = Roller(None, self.title, verdict=tied, secret=True, topic="matrix-actions")
            return scene.roll(grid, Check(dice).roll)
        pool = pools.bare(scene.world, self.who, self.title, self.parts).titled(self.title, "matrix-actions")
        return rolling.roll(
            scene, pool.needing(Faculty.LIFE if self.a_rating else Faculty.MIND), against=against
        )


@dataclass(frozen=True)
class Mark:
    key: str
    name: str
    rating: int
    firewall: int
    node: Node | None = None
    who: Character | None = None

    @property
    def audience(self) -> Audience:
        return GM_ONLY if self.node and self.node.secret else EVERYONE

    def by_rating(self, *more: Part) -> Opposition:
        return Opposition("Device Rating", (Part("Device Rating", self.rating), *more), self.who)

    def by_firewall(self, world: World) -> Opposition:
        return Opposition("Firewall", (Part("Firewall", self.firewall), *self.defenders(world)), self.who)

    def defenders(self, world: World) -> Iterator[Part]:
        """Matrix Defenses help the persona that mounts them, and the grids that it administers."""
        for key in self.node.admins if self.node else (self.key,):
            guard = world.characters.get(key)
            if guard and guard.persona.run.defending and personas.active(world, guard):
                yield Part("Matrix Defenses", personas.mind(world, guard).amount)


def nodes(world: World, actor: Character, *, wiped_too: bool = False) -> list[Mark]:
    """The newest first. What is wiped or has crashed answers to nothing, until the GM restores it."""
    known = (
        (key, node) for key, node in reversed(list(world.matrix.nodes.items())) if actor.npc or not node.secret
    )
    return [of_node(key, node) for key, node in known if wiped_too or not node.wiped]


def of_node(key: str, node: Node) -> Mark:
    return Mark(key, node.name, node.rating, node.firewall, node)


def of_persona(world: World, who: Character) -> Mark:
    device = personas.arrays(world, who)
    return Mark(who.id, who.name, device.rating, device.firewall, who=who)


def _others(world: World, actor: Character) -> list[Character]:
    others = (
        each for each in world.characters.values() if each.id != actor.id and (actor.npc or not each.hidden)
    )
    return sorted(others, key=lambda each: (not each.opposes(actor), each.arrived))


def eludes(seeker: Character, hider: Character) -> bool:
    return hider.persona.run.hidden and hider.id not in seeker.persona.tabs


def hiding(world: World, actor: Character) -> list[Mark]:
    return [
        of_persona(world, each)
        for each in _others(world, actor)
        if personas.online(each) and eludes(actor, each)
    ]


def rivals(world: World, actor: Character) -> list[Mark]:
    """The other personas that the actor can find."""
    found = (each for each in _others(world, actor) if personas.online(each) and not eludes(actor, each))
    return [of_persona(world, each) for each in found]


def drones(world: World, actor: Character) -> list[Mark]:
    """Those that are switched on, and not the actor's to command."""
    found = (
        each for each in _others(world, actor) if each.kind is Kind.DRONE and not (each.dead or each.rig.off)
    )
    return [_of_drone(world, each) for each in found if each.rig.rigger != actor.id]


def _of_drone(world: World, drone: Character) -> Mark:
    firewall = world.settings.drones[drone.rig.model].firewall if drone.rig.model else drone.build.level
    return Mark(drone.id, drone.name, firewall, firewall, who=drone)


def ask(scene: Scene, among: list[Mark], label: str = "Target", *, harms: bool = False) -> Mark:
    by_key = {mark.key: mark for mark in among}
    return by_key[ask_key(scene, label, {key: mark.name for key, mark in by_key.items()}, harms=harms)]
