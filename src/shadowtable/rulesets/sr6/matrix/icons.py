"""Whatever can be acted on in the Matrix, and how it defends."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from shadowtable.engine.model.effects import parts_from
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.matrix import persona
from shadowtable.rulesets.sr6.matrix.persona import FIREWALL, PROCESSING
from shadowtable.rulesets.sr6.matrix.state import ADMIN, OUTSIDER, Node
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import EIGHT, MATRIX, MATRIX_DEFENSE

LEVELS = ("Outsider", "User", "Admin")
FULL_DEFENSE = "full-matrix-defense"


class Icon(NamedTuple):
    key: str
    name: str
    rating: int
    figures: Mapping[str, int]
    network: str  # The key under which access to it is held.
    who: Character | None = None
    node: Node | None = None

    def parts(self, names: Sequence[str]) -> list[Part]:
        return [
            Part("Device Rating", self.rating) if name == "rating" else Part(MATRIX[name], self.figures[name])
            for name in names
            if name not in EIGHT
        ]


class Guard(NamedTuple):
    """The dice that defend an icon. Without a pool, nobody is there to roll them."""

    dice: Explained
    pool: Pool | None = None

    @property
    def size(self) -> int:
        return self.pool.size if self.pool else max(0, self.dice.value)

    def roll(self, scene: Scene, spend: Spend = rolling.NO_EDGE, *, secret: bool = False) -> int:
        if self.pool is None:
            return opposition.by_the_world(scene, self.dice.name, *self.dice.parts, secret=secret)
        if secret:
            return rolling.roll(scene, self.pool, unasked=True, secret=True).successes
        return opposition.resisted(scene, self.pool, spend)


def of(world: World, who: Character) -> Icon:
    network = who.persona.host if persona.ic_of(world, who) else (persona.slaved_to(world, who) or who).id
    return Icon(who.id, who.name, persona.rating(world, who), persona.figures(world, who), network, who)


def of_node(world: World, key: str) -> Icon:
    """A device in a host has that host's attributes, and shares its access."""
    node = world.nodes[key]
    network = key if node.host or node.behind not in world.nodes else node.behind
    figures = dict(world.nodes[network].attributes)
    for effect in (each for who in world.characters.values() for each in who.effects):
        if effect.details.get("node") == key:
            figures[str(effect.details["attribute"])] += effect.level * int(effect.details["sign"])
    figures[PROCESSING] -= node.tarred
    return Icon(
        key, node.name, node.rating, {name: max(0, each) for name, each in figures.items()}, network, node=node
    )


def is_up(world: World, node: Node) -> bool:
    return node.offline_until <= world.clock and (node.host or node.damage < persona.boxes(world, node.rating))


def is_in(who: Character, host: str) -> bool:
    """Inside it, or holding on to it from outside."""
    return who.persona.host == host or host in who.persona.access


def reaches(world: World, actor: Character, key: str) -> bool:
    """A node."""
    node = world.nodes[key]
    walled = node.host and node.behind in world.nodes
    return is_up(world, node) and (not walled or is_in(actor, node.behind) or is_in(actor, key))


def in_reach(world: World, actor: Character) -> list[Icon]:
    """All but the actor's own, seen or not. IC comes first, then the newest hosts and devices, then foes."""
    newest = reversed(list(world.nodes))
    keys = sorted(newest, key=lambda key: not world.nodes[key].host)
    nodes = [of_node(world, key) for key in keys if reaches(world, actor, key)]
    others = [
        each
        for each in world.characters.values()
        if each.id != actor.id
        and persona.is_online(world, each)
        and (not persona.ic_of(world, each) or is_in(actor, each.persona.host))
    ]
    others.sort(key=lambda each: (each.hidden, not each.opposes(actor), each.arrived))
    ic = [of(world, each) for each in others if persona.ic_of(world, each) and not each.hidden]
    return [*ic, *nodes, *(of(world, each) for each in others if each.hidden or not persona.ic_of(world, each))]


def is_spotted(world: World, actor: Character, icon: Icon) -> bool:
    if icon.node:
        return icon.node.known or actor.npc
    assert icon.who is not None
    veiled = icon.who.persona.silent or actor.id in icon.who.persona.hiding_from
    return not veiled or icon.who.stands_with(actor) or icon.key in actor.persona.spotted


def in_sight(scene: Scene) -> list[Icon]:
    world, actor = scene.world, scene.actor
    return [
        each
        for each in in_reach(world, actor)
        if is_spotted(world, actor, each) and (not each.who or scene.seat.sees(each.who))
    ]


def access(world: World, actor: Character, icon: Icon) -> int:
    host = world.nodes.get(icon.network)
    if icon.network == actor.id or (host and host.spider == actor.id):
        return ADMIN
    held = actor.persona.access.get(icon.network)
    return held.level if held else OUTSIDER


def defense_rating(world: World, icon: Icon) -> int:
    armor = persona.added(world, icon.who, "matrix_armor") if icon.who else 0
    return icon.figures[PROCESSING] + icon.figures[FIREWALL] + armor


def keeper(world: World, icon: Icon) -> Character | None:
    """Whose mind defends it."""
    host = world.nodes.get(icon.network)
    who = world.characters.get(host.spider if host else icon.network)
    return (
        who
        if who and not who.machine and not persona.ic_of(world, who) and able(world, who, Faculty.MIND)
        else None
    )


def guard(world: World, icon: Icon, names: Sequence[str], unattended: Sequence[str] = (), *more: Part) -> Guard:
    mind, who = keeper(world, icon), icon.who
    names = names if mind else unattended or names
    parts = [*icon.parts(names), *more]
    if who:
        parts += parts_from(who.effects, (MATRIX_DEFENSE,))
        parts += [Part("Damaged device", penalty)] if (penalty := persona.damage_penalty(world, who)) else []
        parts += [Part("Full Matrix Defense", icon.figures[FIREWALL])] * bool(who.effect(FULL_DEFENSE))
    elif icon.node and icon.node.damage:
        parts.append(Part("Damaged device", -(icon.node.damage // world.settings.wound_step)))
    dice = Explained(f"{icon.name} resists", tuple(parts))
    if who and who.effect(persona.VR) and stats.is_out(world, who):
        return Guard(Explained(dice.name))
    roller = mind or (who if who and who.build.force else None)
    if roller is None or (roller.hidden and roller is not who):
        # A hidden spider's roll would be missed by those who watch.
        mental = stats.of(world, roller).parts(*(each for each in names if each in EIGHT)) if roller else ()
        return Guard(Explained("Matrix Defense", (*mental, *parts)))
    pool = pools.attributes(world, roller, "Matrix Defense", [each for each in names if each in EIGHT])
    return Guard(dice, pool._replace(dice=pool.dice.including(parts)))
