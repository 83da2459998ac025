"""How hard a scene's opposition is, worked out in the background as it is edited."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from threading import Lock
from typing import NamedTuple

from shadowtable.campaign.actions.encounters import replacing
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError, StaleError
from shadowtable.simulation.basis import Basis
from shadowtable.simulation.jobs import Job
from shadowtable.simulation.plan import plan
from shadowtable.simulation.report import Fate, Report
from shadowtable.simulation.scenario import groups, regrouped
from shadowtable.simulation.skirmish import Ending

FIGHTS = 400
AT_ONCE = 2  # For all tables together.
REMEMBERED = 50


@dataclass(frozen=True)
class Difficulty:
    report: Report | None = None
    working: bool = False
    problem: str = ""

    @property
    def shares(self) -> Mapping[str, float]:
        endings = self.report.endings if self.report else {}
        return {ending.value: each.value for ending, each in endings.items()}

    @property
    def most_at_risk(self) -> Fate | None:
        party = (
            each for each in (self.report.fates if self.report else ()) if not each.npc and each.down.value
        )
        return max(party, key=lambda each: each.down.value, default=None)

    @property
    def grade(self) -> str:
        """By how often the party does not win, and how often anyone falls."""
        lost, fate = 1 - self.shares[Ending.WIN], self.most_at_risk
        if self.shares[Ending.WIPE] >= 0.25 or lost >= 0.5:
            return "deadly"
        if lost >= 0.1:
            return "hard"
        return "fair" if lost >= 0.02 or (fate and fate.down.value >= 0.15) else "easy"


class _Trial(NamedTuple):
    basis: Basis
    job: Job


class Gauge:
    """It never waits: whoever asks is told how far it has got, and asks again."""

    def __init__(self) -> None:
        self._trials: dict[tuple[str, str], _Trial] = {}
        self._asking = Lock()

    def read(self, campaign: str, state: State, encounter: str) -> Difficulty:
        if not any(each.playable and not each.draft for each in state.world.characters.values()):
            return Difficulty(problem="Once there is a party, its chances are shown here.")
        with self._asking:
            trial = self._trials.get((campaign, encounter))
            if trial and not (trial.job.cancelled or trial.basis.changes(state.world)):
                return Difficulty(trial.job.report, trial.job.alive, trial.job.problem)
            busy = {key: each.job for key, each in self._trials.items() if each.job.alive}
            own = [job for (table, _encounter), job in busy.items() if table == campaign]
            for job in own:
                job.cancel()
            if not own and len(busy) < AT_ONCE:
                try:
                    self._start(campaign, state, encounter)
                except InputError as error:
                    return Difficulty(problem=str(error))
        return Difficulty(working=True)

    def jobs(self) -> list[Job]:
        return [each.job for each in list(self._trials.values())]

    def _start(self, campaign: str, state: State, encounter: str) -> None:
        planned = plan(Form(GM, {"encounter": encounter, "fights": str(FIGHTS)}, showing=False), state)
        self._trials.pop((campaign, encounter), None)
        self._trials[campaign, encounter] = _Trial(Basis(state.world, encounter), Job(planned))
        for key in list(self._trials)[:-REMEMBERED]:
            self._trials.pop(key).job.cancel()


def resizing(key: str, group: str, count: int) -> Action:
    def perform(scene: TableScene) -> None:
        encounter = scene.world.encounters.get(key)
        if encounter is None or group not in groups(encounter.npcs):
            raise StaleError(f"{group} is no longer in this scene.")
        resized = replace(encounter, npcs=regrouped(encounter.npcs, {group: count}))
        replacing(f"{encounter.name} has {count} × {group}", {key: resized}).perform(scene)

    return Action("resize-group", "Change the number", perform, By.TABLE)
