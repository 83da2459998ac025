"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.events import FightEnded, on_any
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Cast, Rate
from shadowtable.rulesets.x07.building import (
    abilities,
    advancement,
    builder,
    editing,
    kit,
    knowledge,
    moves,
    opponents,
    review,
    sheet,
)
from shadowtable.rulesets.x07.legwork import contacts
from shadowtable.rulesets.x07.rigging import fleet
from shadowtable.rulesets.x07.state import Character, World

_MODULES = (editing, advancement, abilities, kit, knowledge)
CHAPTER = Chapter[World, Character](
    Actions.of(*(module.action for module in _MODULES)),
    listeners=[on_any(FightEnded, abilities.calm_down)],
    moves=moves.moves,
    sheet=sheet.sheet,
)
BUILDER = builder.RunnerBuilder()
CAST = Cast[World, Character](
    opponent=opponents.opponent,
    demos=opponents.DEMOS,
    party=opponents.PARTY,
    ratings=review.ratings,
    packed=fleet.packed,
    fence=lambda world, _seller: Rate(world.settings.fence_percent),
    contacts=lambda world, who: contacts.known(world, who).values(),
    bound=("ware", "vehicles"),
)
