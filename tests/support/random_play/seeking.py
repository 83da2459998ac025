"""Random play that goes back to wherever something new could be done, until all of it has been."""

from collections import Counter, defaultdict

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.permission import objection
from shadowtable.engine.actions.action import By
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Due
from shadowtable.engine.system.widgets import Button
from tests.support.improvising import party
from tests.support.random_play.controls import controls, prepared
from tests.support.random_play.recipes import recipes, take

PATIENCE = 12  # How often a recipe is tried, and how many leads to one action.
STROLLS = 20  # At large, for whatever is still missing.
BUILDING = ("build", "pick", "invent", "repick", "unpick")


class Seeker:
    def __init__(self, play):
        self.play, self.rng, self.actions = play, play.rng, actions_of(play.system)
        self.leads, self.tried = defaultdict(list), Counter()  # By action: where it was on offer, or due.
        self.repeated = Counter()  # How often each had been done, of those that are wanted once more.
        self.reached = []  # The lines in which something was done for the first time.

    @property
    def missing(self):
        return [key for key in self.actions if self.play.done[key] <= self.repeated[key]]

    def seek(self):
        play = self.play
        for key in prepared(play.starts["run"].state, self.rng):
            self.scout(play.prepare(play.starts["run"], key), play.starts["run"])
        for line in reversed(play.starts.values()):  # The first is tried first.
            self.scout(line)
        self.follow_leads()
        for attempt in range(PATIENCE):
            for goals, steps in recipes(play.system):
                if not all(play.done[key] for key in goals):
                    # One of them may be the way to another, though it has been done elsewhere.
                    self.repeated = Counter({key: play.done[key] for key in goals if attempt})
                    self.tried -= Counter(dict.fromkeys(goals, PATIENCE))
                    self.follow(steps)
                    self.follow_leads()
        self.repeated.clear()
        for _ in range(STROLLS):
            if self.missing:
                self.tried.clear()
                self.scout(play.wander(self.rng.choice([*play.starts.values(), *self.reached[-5:]]), 3))
                self.follow_leads()

    def follow(self, steps):
        line = self.play.starts["street"]
        for step in steps:
            before, line = line, take(self.play, line, step)
            if line is None:
                return step
            self.scout(line, before)
        self.reached.append(line)
        return None

    def follow_leads(self):
        while keys := [key for key in self.missing if self.leads[key] and self.tried[key] < PATIENCE]:
            key = self.rng.choice(keys)
            line, lead = self.leads[key].pop(self.rng.randrange(len(self.leads[key])))
            self.tried[key] += 1
            after = self._wait_for(line, lead) if isinstance(lead, Due) else self.play.press(line, lead)
            if after is not line:
                self.reached.append(after)
                self.scout(after, line)

    def scout(self, line, before=None):
        """Notes what is on offer or due that has yet to be carried out."""
        if line.state.game.paused or not party(line.state):
            return
        self.play.at_fault = (*line.trail, "The GM looks round")
        known, characters = line.state.known_to(GM), line.world.characters
        missing = [self.actions[key] for key in self.missing]
        found = controls(line.state, GM, "", self.rng)
        for key, who in characters.items():
            theirs = (each for each in missing if each.by in (By.PLAYER, By.GM))
            open_now = [each for each in theirs if not objection(known, GM, each, key)]
            found += [Button(x.label, x.key, key, at_once=x.at_once) for x in open_now if x.group]
            if not all(each.group for each in open_now) and not (
                before and before.world.characters.get(key) == who
            ):
                found += controls(line.state, GM, key, self.rng, 99 if self._lacks_a_lead(BUILDING) else 0)
        by_action = defaultdict(list)
        for lead in (*found, *line.world.queue):
            by_action[lead.action].append(lead)
        for action in missing:
            leads = by_action[action.key]
            theirs = [each for each in leads if each.actor in characters and not characters[each.actor].npc]
            leads = theirs if theirs and not self.tried[action.key] else leads
            fresh = [(line, each) for each in self.rng.sample(leads, min(2, len(leads)))]
            self.leads[action.key] = [*self.leads[action.key], *fresh][-4:]

    def _lacks_a_lead(self, keys):
        return any(not (self.play.done[key] or self.leads[key]) for key in keys)

    def _wait_for(self, line, due):
        left = max(1, due.at - line.world.clock)
        unit, length = next(
            x for x in (("minutes", MINUTE), ("hours", HOUR), ("days", DAY)) if left <= 300 * x[1]
        )
        return self.play.pass_time(line, -(-left // length), unit)
