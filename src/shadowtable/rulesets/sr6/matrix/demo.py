"""What the demo's decker has to break into."""

from dataclasses import replace

from shadowtable.rulesets.sr6.matrix import nodes
from shadowtable.rulesets.sr6.matrix.state import File
from shadowtable.rulesets.sr6.state import World
from shadowtable.rulesets.sr6.vocabulary import MATRIX

PLANT = "Plant control"


def furnished(world: World) -> World:
    log = File("Disposal log", "The fire was set to hide what is in tank 9.", encryption=2)
    attributes = dict(zip(MATRIX, range(2, 6), strict=True))
    host = replace(nodes.USUAL, name=PLANT, rating=2, attributes=attributes, files={"disposal-log": log})
    sprinklers = nodes.as_a_device(
        replace(nodes.USUAL, name="Sprinklers", rating=2, behind=nodes.key_for(PLANT))
    )
    return replace(world, nodes={nodes.key_for(each.name): each for each in (host, sprinklers)})
