"""Storing what Balance found with the encounter."""

from dataclasses import replace

from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import StaleError
from shadowtable.simulation.basis import ENCOUNTER, Basis
from shadowtable.simulation.plan import Plan
from shadowtable.simulation.scenario import regrouped


def saving(played: Plan, basis: Basis) -> Action:
    """The encounter becomes the one that was played: its numbers, and the ground on which they hold."""

    def perform(scene: TableScene) -> None:
        if ENCOUNTER in basis.changes(scene.world):
            raise StaleError("The encounter has changed since it was balanced. Balance it again.")
        saved, scenario = scene.world.encounters, played.scenario
        encounter = saved[basis.source]
        scene.declare(f"{encounter.name} is now {played.opposition}", audience=GM_ONLY)
        npcs = regrouped(encounter.npcs, played.sizes)
        encounter = replace(encounter, npcs=npcs, ground=scenario.ground, per_blast=scenario.per_blast)
        scene.edit_world().encounters = {**saved, basis.source: encounter}

    return Action("save-balance", "Save to the encounter", perform, By.TABLE)
