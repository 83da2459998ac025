"""The form that sets a simulation up."""

from dataclasses import dataclass, replace
from typing import Any

from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.state import State
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Encounter
from shadowtable.errors import InputError
from shadowtable.simulation.scenario import Scenario, Tactics, Targeting, facing, groups
from shadowtable.simulation.workers import MAX_FIGHTS

MOST_OF_A_KIND = 30
GROUND = ("range", "cover")
NOW = "now"


@dataclass(frozen=True)
class Plan:
    scenario: Scenario[Any]
    fights: int
    seed: int
    counts: dict[str, str]  # The name of the field that counts each group.


def plan(ask: Form, state: State) -> Plan:
    world = state.world
    sources = {key: each.name for key, each in world.encounters.items()} | (
        {NOW: "The fight as it stands"} if world.fight else {}
    )
    if not sources:
        raise InputError("There is nothing to simulate. Save an encounter, or start a fight.")
    source, counts = ask.one("encounter", "Encounter", sources), {}
    encounter = world.encounters.get(source, Encounter(NOW))
    if source == NOW:
        world = world.without_archives()
    else:
        npcs = encounter.npcs
        counts = {stem: f"count_{index}" for index, stem in enumerate(groups(npcs))}
        sizes = {
            stem: ask.number(counts[stem], stem, 0, MOST_OF_A_KIND, len(each))
            for stem, each in groups(npcs).items()
        }
        playable = sorted(
            (each for each in world.characters.values() if each.playable), key=lambda each: each.arrived
        )
        party = ask.characters("party", "Party", playable, (each for each in playable if not each.draft))
        world = facing(world, [each.id for each in party], npcs, sizes)
    scenario = Scenario(state.system, world)
    with ask.folded("Ground and tactics"):
        combat = state.ruleset.combat
        ground = {
            name: ask.one(name, name.capitalize(), {"": "As usual", **options}, encounter.ground.get(name))
            for name, options in (("range", combat.ranges(world)), ("cover", combat.covers(world)))
            if options
        }
        scenario = replace(
            scenario,
            ground={name: value for name, value in ground.items() if value},
            per_blast=ask.number("per_blast", "Targets in each blast", 1, MOST_OF_A_KIND, encounter.per_blast),
            party=_tactics(ask, "party", "The party", scenario.party),
            foes=_tactics(ask, "foes", "The opposition", scenario.foes),
        )
    with ask.folded("Fights and seed"):
        return Plan(
            scenario,
            ask.number("fights", "Fights", 1, MAX_FIGHTS, 500),
            ask.number("seed", "Seed", 0, 10**9, 1),
            counts,
        )


def demo_scenario(system: str) -> Scenario[Any]:
    return plan(Form(GM, {}, showing=False), demo_campaign(system)).scenario


def _tactics(ask: Form, name: str, label: str, usual: Tactics) -> Tactics:
    options = {Targeting.FOCUS.value: "Focus fire", Targeting.SPREAD.value: "Spread fire"}
    targeting = Targeting(ask.one(f"{name}_targeting", label, options, usual.targeting))
    return Tactics(
        targeting, ask.switch(f"{name}_breaks_off", f"{label} breaks off at half losses", usual.breaks_off)
    )
