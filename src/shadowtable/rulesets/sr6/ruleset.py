"""SR6, as the table sees it."""

from collections.abc import Mapping

from shadowtable.engine.actions import Actions
from shadowtable.engine.content import Row
from shadowtable.engine.ruleset import Ratings, Ruleset
from shadowtable.rulesets.sr6 import (
    attacks,
    conditioning,
    damaging,
    devices,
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
    testing,
    treatments,
)
from shadowtable.rulesets.sr6.building import advancement
from shadowtable.rulesets.sr6.building.builder import PriorityBuilder
from shadowtable.rulesets.sr6.importing import reading
from shadowtable.rulesets.sr6.passives import natural
from shadowtable.rulesets.sr6.rules import ROUND, Rules
from shadowtable.rulesets.sr6.shortcuts import SHORTCUTS
from shadowtable.rulesets.sr6.state import Character, World
from shadowtable.rulesets.sr6.turns import Initiative
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES

_FIGHTING = (attacks, spells, manoeuvres, rounds, testing, luck, injury)
_THE_REST = (remedies, treatments, radiation, devices, conditioning, advancement, editing, damaging)


class SR6(Ruleset[World, Character]):
    world = World
    character = Character
    rules = Rules
    round_length = ROUND
    activities = downtime.ACTIVITIES
    actions = Actions.of(*(module.action for module in (*_FIGHTING, *_THE_REST)))
    shortcuts = SHORTCUTS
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
            build.metatype, {name: natural(world.rules, build, name) for name in ATTRIBUTES}, build.skills
        )

    def conditions(self, world: World) -> Mapping[str, Row]:
        return world.rules.statuses

    def usual_pay(self, world: World) -> dict[str, int]:
        return {"karma": 5, "nuyen": 5000}


RULESET = SR6()
