"""Random play for longer than the tests: every action once, and then at large from all that it has reached."""

import argparse
import sys
import traceback
from collections import Counter

from shadowtable.rulesets import SYSTEMS
from tests.support.random_play.player import RandomPlay
from tests.support.random_play.seeking import Seeker

STRETCH = 20


def night(system: str, seed: int, deeds: int, care: float) -> int:
    """Returns the number of faults, each of which is printed with the commands that led to it."""
    play, faults = RandomPlay(system, seed, care), Counter[str]()
    play.starts = dict(play.rng.sample(list(play.starts.items()), len(play.starts)))
    seeker = Seeker(play)
    for stretch in range(1 + deeds // STRETCH):
        try:
            with play.telling_where():
                if stretch:
                    lines = play.rng.choice(
                        [[*play.starts.values()], seeker.reached or [*play.starts.values()]]
                    )
                    play.wander(play.rng.choice(lines), STRETCH)
                else:
                    seeker.seek()
        except Exception as fault:
            faults[str(fault)[:40]] += 1
            if faults[str(fault)[:40]] == 1:
                traceback.print_exception(fault, limit=-4, file=sys.stdout)
    counts = ", ".join(f"{name} {count}" for name, count in play.counts.items())
    print(f"{system}, seed {seed}: {counts}. Faults: {faults.total()}. Missed: {seeker.missing}", flush=True)
    return faults.total()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("systems", nargs="*", default=list(SYSTEMS))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--deeds", type=int, default=1000, help="at large, in each system")
    parser.add_argument("--care", type=float, default=0.3, help="the share that are drawn, undone and redone")
    asked = parser.parse_args()
    sys.exit(sum(night(each, asked.seed, asked.deeds, asked.care) for each in asked.systems) > 0)
