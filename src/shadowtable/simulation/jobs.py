"""A simulation that runs in the background, while a page watches it."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import replace
from threading import Event, Thread

from shadowtable.errors import InputError
from shadowtable.simulation.plan import MOST_OF_A_KIND, Plan
from shadowtable.simulation.report import Report, report
from shadowtable.simulation.skirmish import Ending
from shadowtable.simulation.workers import Workers, balance

BALANCING_FIGHTS = 200


class Job:
    """`plan_for` gives the plan with this many in the group that is being balanced, if there is a `risk`."""

    def __init__(
        self, plan: Plan, risk: float | None = None, plan_for: Callable[[int], Plan] | None = None
    ) -> None:
        self.plan = plan
        self.report: Report | None = None
        self.tried: dict[int, float] = {}
        self.balanced: int | None = None
        self.problem = ""
        self._cancelled = Event()
        self._thread = Thread(target=self._work, args=(risk, plan_for), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self.alive and not self.cancelled

    @property
    def alive(self) -> bool:
        """One that is cancelled still finishes its batch."""
        return self._thread.is_alive()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        self._cancelled.set()

    def wait(self) -> None:
        self._thread.join()

    def _work(self, risk: float | None, plan_for: Callable[[int], Plan] | None) -> None:
        def wipe_rate(count: int) -> float:
            assert plan_for is not None
            self.tried[count] = self._play(workers, replace(plan_for(count), fights=BALANCING_FIGHTS))
            return self.tried[count]

        # One core is left for the live table.
        with Workers(max(1, (os.cpu_count() or 1) - 1)) as workers:
            try:
                final = self.plan
                if risk is not None and plan_for is not None:
                    self.balanced = balance(wipe_rate, risk, MOST_OF_A_KIND)
                    final = plan_for(max(1, self.balanced))
                self._play(workers, final)
            except InputError as error:
                self.problem = str(error)
                if not self._cancelled.is_set():
                    self.report = None  # Only the fights that met no refusal would be in it.
            except BrokenExecutor:
                self.problem = "A worker process was stopped. Run it again."
            except Exception:
                self.problem = "A fault in Shadowtable stopped it. The terminal has the details."
                self.report = None
                raise

    def _play(self, workers: Workers, plan: Plan) -> float:
        self.plan, self.report = plan, None
        for tally in workers.tallies(plan.scenario, plan.fights, plan.seed):
            self.report = report(plan.scenario, tally)
            if self._cancelled.is_set():
                raise InputError("Cancelled.")
        return tally.endings[Ending.WIPE] / tally.fights
