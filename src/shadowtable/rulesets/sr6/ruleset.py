"""SR6, as the table sees it."""

from collections.abc import Mapping

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.rows import Row
from shadowtable.engine.system.parts import Ratings
from shadowtable.engine.system.ruleset import Ruleset
from shadowtable.rulesets.sr6 import (
    attacks,
    conditioning,
    damaging,
    devices,
    dice_tests,
    downtime,
    edge,
    editing,
    glance,
    hindrances,
    injury,
    luck,
    manoeuvres,
    opponents,
    radiation,
    remedies,
    rounds,
    sheet,
    spells,
    stats,
    tactics,
    treatments,
)
from shadowtable.rulesets.sr6.building import advancement
from shadowtable.rulesets.sr6.building.builder import PriorityBuilder
from shadowtable.rulesets.sr6.importing import reading
from shadowtable.rulesets.sr6.passives import natural
from shadowtable.rulesets.sr6.settings import ROUND, Settings
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.turns import Initiative
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

_FIGHTING = (attacks, spells, manoeuvres, rounds, dice_tests, luck, injury)
_THE_REST = (remedies, treatments, radiation, devices, conditioning, advancement, editing, damaging)


class SR6(Ruleset[World, Character]):
    world = World
    character = Character
    settings = Settings
    round_length = ROUND
    activities = downtime.ACTIVITIES
    actions = Actions.of(*(module.action for module in (*_FIGHTING, *_THE_REST)))
    is_out = staticmethod(stats.is_out)
    turn_order = Initiative()
    builder = PriorityBuilder()
    imports = reading.KINDS
    demos = opponents.DEMOS

    opponent = staticmethod(opponents.opponent)
    read_character = staticmethod(reading.read_character)
    glance = staticmethod(glance.glance)
    sheet = staticmethod(sheet.sheet)
    board = staticmethod(conditioning.board)
    moves = staticmethod(tactics.moves)
    against = staticmethod(tactics.against)
    tactic = staticmethod(tactics.tactic)
    hindrances = staticmethod(hindrances.hindrances)
    mark = staticmethod(damaging.mark)
    boosts = staticmethod(edge.boosts)
    next_moment = staticmethod(downtime.next_round)
    elapse = staticmethod(downtime.elapse)
    new_night = staticmethod(edge.refill)

    def ratings(self, world: World, character: Character) -> Ratings:
        build = character.build
        return Ratings(
            build.metatype, {name: natural(world.settings, build, name) for name in ATTRIBUTES}, build.skills
        )

    def conditions(self, world: World) -> Mapping[str, Row]:
        return world.settings.statuses

    def usual_pay(self, world: World) -> dict[str, int]:
        return {"karma": 5, "nuyen": 5000}


RULESET = SR6()
