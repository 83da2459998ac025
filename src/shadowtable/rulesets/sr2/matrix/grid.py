"""How nodes hang together, and who is in them."""

from bisect import bisect

from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import drafted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.health.rules import MODIFIER_STEPS
from shadowtable.rulesets.sr2.matrix import decks
from shadowtable.rulesets.sr2.matrix.state import Alert, Colour, Known, Node, Persona
from shadowtable.rulesets.sr2.matrix.tables import Ice
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

MATRIX = "Matrix"
GRID = Node("The grid", known=Known.IC)
IC_SPEEDS = {Colour.BLUE: 5, Colour.GREEN: 5, Colour.ORANGE: 7, Colour.RED: 9}


def node(world: World, key: str) -> Node:
    return world.nodes.get(key, GRID)


def here(world: World, who: Character) -> Node:
    return node(world, who.persona.node)


def route(world: World, key: str) -> list[str]:
    """From this node back to its system's first."""
    keys = []
    while key in world.nodes:
        keys.append(key)
        key = world.nodes[key].behind
    return keys


def system(world: World, key: str) -> str:
    """The key of its first node."""
    return keys[-1] if (keys := route(world, key)) else ""


def within(world: World, key: str) -> list[str]:
    """The nodes of the same system."""
    first = system(world, key)
    return [each for each in world.nodes if system(world, each) == first]


def alert(world: World, key: str) -> Alert:
    return node(world, system(world, key)).alert


def beyond(world: World, key: str) -> list[str]:
    return [each for each, other in world.nodes.items() if other.behind == key]


def towards(world: World, start: str, goal: str) -> str:
    """The next node on the way."""
    back = route(world, goal)
    return back[back.index(start) - 1] if start in back else node(world, start).behind


def edit_node(scene: Scene, key: str) -> Node:
    """Assigning to one that has left the grid does nothing."""
    nodes = scene.now.nodes
    copy, draft = drafted(nodes.get(key) or Node(""))
    if key in nodes:
        scene.edit_world().nodes = {**nodes, key: copy}
    return draft


def reveal(scene: Scene, to: Character, key: str, known: Known) -> None:
    if not to.npc and node(scene.now, key).known < known:
        edit_node(scene, key).known = known


def edit_persona(scene: Scene, who: Character) -> Persona:
    scene.edit(who).persona, persona = drafted(scene.current(who).persona)
    return persona


def is_jacked_in(_world: World, who: Character) -> bool:
    return who.persona.jacked_in


def deckers(world: World, key: str) -> list[Character]:
    """Those who are anywhere in the same system."""
    first = system(world, key)
    present = (each for each in world.characters.values() if each.persona.jacked_in)
    return [each for each in present if system(world, each.persona.node) == first]


def company(world: World, who: Character) -> list[Character]:
    """The personas and the running IC in the same node, foes first."""
    icons = (each for each in world.characters.values() if each.persona.jacked_in or each.build.ice)
    near = (each for each in icons if each.persona.node == who.persona.node and each.id != who.id)
    return sorted((each for each in near if not stats.is_out(each)), key=lambda each: not who.opposes(each))


def guards(world: World, decker: Character) -> list[Character]:
    """The IC in their way."""
    ice = (each for each in company(world, decker) if each.build.ice and each.opposes(decker))
    return [each for each in ice if each.id not in decker.persona.fooled and (decker.npc or not each.hidden)]


def kind_of(world: World, ice: Character) -> Ice:
    assert ice.build.ice is not None
    kind: Ice = world.settings.row(ice.build.ice)
    return kind


def rating(world: World, ice: Character) -> int:
    """Half as much again, from a passive alert on."""
    assert ice.build.ice is not None
    level = ice.build.ice.level
    return level if alert(world, ice.persona.post) is Alert.NONE else level * 3 // 2


def fading(world: World, until: int) -> int:
    """What is left of something that loses 1 in each turn."""
    return max(0, -((world.clock - until) // COMBAT_TURN))


def hurt(who: Character) -> int:
    """The modifier for their icon's damage."""
    return bisect(MODIFIER_STEPS, who.persona.boxes)


def initiative(world: World, who: Character) -> tuple[Explained, int] | None:
    """What they add to how many dice, if they are in the Matrix."""
    persona = who.persona
    if who.build.ice:
        colour = node(world, persona.post).colour
        speed = Explained(
            "Reaction", (Part(colour.capitalize(), IC_SPEEDS[colour]), Part("Rating", rating(world, who)))
        )
        speed, dice = speed.plus("Slowed", -persona.slowed * (persona.slowed_at == world.clock)), 1
    elif persona.jacked_in:
        speed, dice = decks.initiative(stats.of(world, who), who, cybernetic=persona.cybernetic)
    else:
        return None
    return speed.plus("Matrix damage", -hurt(who)), dice
