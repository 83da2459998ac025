"""The people at the table. They press what they are offered, and answer what they are asked."""

from collections import Counter, defaultdict
from contextlib import contextmanager
from functools import partial
from random import Random

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.commands import Act, Amend, Cancel, Correct, Prepared, Redo, Undo
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM, Seat, player_of
from shadowtable.web.templating import render
from tests.support.improvising import party, reply_to
from tests.support.random_play import checks
from tests.support.random_play.checks import Line
from tests.support.random_play.controls import controls, prepared
from tests.support.random_play.fate import Fated, fated
from tests.support.random_play.forms import complaint, filled_in
from tests.support.random_play.starts import starts

CROWD = 24
MOST_ANSWERS = 40


class RandomPlay:
    """`care` is the share of deeds after which every page is drawn, and the deed undone and redone."""

    def __init__(self, system, seed, care=1.0):
        self.system, self.rng, self.care = system, Random(seed), care
        self.starts = {name: Line(state, ()).then(state, name) for name, state in starts(system, seed).items()}
        self.done, self.by_players, self.counts = Counter(), set(), Counter()
        self.complaint = ""  # Of the latest form.
        self.at_fault = ()  # The trail to whatever was tried last.

    @contextmanager
    def telling_where(self):
        """A fault is told with the commands that led to it."""
        try:
            yield
        except Exception as fault:
            fault.add_note("\n".join(self.at_fault))
            raise

    def wander(self, line, steps):
        for _ in range(steps):
            if len(line.world.characters) > CROWD or not party(line.state):
                break
            line = self.meddle(line) if self.rng.random() < 0.15 else self.do_something(line)
        return line

    def do_something(self, line):
        rng, world = self.rng, line.world
        current = world.fight and world.fight.current
        actor = rng.choice(
            ["", current or "", rng.choice(party(line.state)), rng.choice(list(world.characters))]
        )
        seat = self._seat_for(line, actor)
        if not actor and rng.random() < 0.25 and not line.state.game.paused:
            return self.prepare(line, self._rarest(prepared(line.state, rng)))
        self.at_fault, offered = (*line.trail, f"{seat} looks at {actor or 'the table'}"), defaultdict(list)
        for button in controls(line.state, seat, actor, rng):
            offered[button.action].append(button)
        key = "next-turn" if "next-turn" in offered and rng.random() < 0.5 else self._rarest(offered)
        return self.press(line, rng.choice(offered[key]), seat, finish=rng.random() < 0.85)

    def prepare(self, line, key):
        self.at_fault = (*line.trail, f"{key} is prepared")
        return self._deed(line, GM, Prepared(prepared(line.state, self.rng)[key]()))

    def press(self, line, button, seat=None, *, finish=True, luck=0, **options):
        """As its owner if they are offered it, or else as the GM. It is the same line if the form says no."""
        act = Act(action=button.action, actor=button.actor, values=button.values, throw="keep")
        for by in [seat] if seat else dict.fromkeys([self._owner(line, button.actor), GM]):
            if not (seat or by.gm or checks.is_offered(line.state, by, act)):
                continue
            self.at_fault = (*line.trail, f"{by} opens {button}")
            if button.at_once and (seat or by.gm):
                return self._deed(line, by, act, finish)
            filled, shown = filled_in(line.state, by, button, self.rng, **options)
            if self.rng.random() < self.care:
                page = render("panels/form.html", preview=shown)
                checks.check_secrets(line, "" if by.gm else page)
            self.complaint = complaint(shown)
            if not self.complaint:
                filled = filled.model_copy(update={"throw": "hand"}) if luck else filled
                return self._deed(line, by, filled, finish, luck)
        return line

    def order(self, line, command):
        """The GM sends it without looking at a form."""
        return self._deed(line, GM, command)

    def pass_time(self, line, amount, unit):
        line = self.order(line, Act(action="end-fight")) if line.world.fight else line
        if line.world.fight:  # The GM was asked, and has let the rounds go on.
            return line
        return self.order(line, Act(action="pass-time", values={"amount": str(amount), "unit": unit}))

    def meddle(self, line):
        """Someone takes something back, or the GM steps in."""
        rng, state = self.rng, line.state
        seat = self._seat_for(line, "")
        view = View(state, seat)
        options = [view.undoable and Undo(deed=view.undoable.deed), view.redoable and Redo()]
        for key, paused in state.game.paused.items() if seat.gm else ():
            options += [Cancel(waiting=key)]
            options += [Amend(waiting=key, card=x.key, count=rng.randint(0, 6)) for x in paused.entry.cards[:1]]
        if seat.gm and not (last := state.history[-1]).turns_back and not last.since:
            for entry in last.entries:
                rolled = (each for each in entry.cards if each.run and each.dice and each.count > 1)
                options += [Correct(entry=entry.id, card=each.key, count=each.count - 1) for each in rolled][:1]
        if options := list(filter(None, options)):
            line = self.send(line, seat, rng.choice(options))
            self._sometimes_draw(line)
        return line

    def answer(self, line, most=MOST_ANSWERS, deed=None, luck=0):
        for _ in range(most):
            paused = line.state.game.paused
            if not (keys := [key for key in paused if deed in (None, paused[key].declaration.deed)]):
                break
            prompt = self.rng.choice(paused[keys[0]].prompts)
            reply = reply_to(line.state, keys[0], prompt, self.rng)
            if luck:
                reply = fated(line.state, keys[0], prompt, luck)
            elif reply.option in prompt.barred:
                continue
            theirs = prompt.audience in line.world.characters and self.rng.random() < 0.8
            line = self.send(line, Seat(prompt.audience) if theirs else GM, reply, luck)
        return line

    def send(self, line, seat, command, luck=0):
        rng, state = self.rng, line.state
        told = f"{seat} sends {command.action.key if isinstance(command, Prepared) else repr(command)}"
        self.at_fault = (*line.trail, told)
        others = [ONLOOKER, *(Seat(key) for key in party(state) if key != seat.character)]
        if not isinstance(command, Undo | Redo):
            self._refuse_unless_offered(state, rng.choice(others), command)
        if isinstance(command, Act):
            stray = Act(action=rng.choice(list(actions_of(self.system))), actor=command.actor)
            self._refuse_unless_offered(state, seat, stray)
        routine = isinstance(command, Act) and self.done[command.action] and rng.random() > self.care
        dice = partial(Fated, rng.getrandbits(60), -luck)
        after, done = checks.sent(state, seat, command, dice, restarting=not routine)
        if rng.random() < self.care:
            checks.check_untouched(state)
        self.done.update(done)
        self.counts[type(command).__name__] += 1
        if isinstance(command, Act) and not seat.gm:
            self.by_players.add(command.action)
        return line.then(checks.restarted(after) if rng.random() < 0.1 else after, told)

    def draw(self, line):
        if players := party(line.state):
            checks.check_pages(line, [Seat(self.rng.choice(players))])
            self.counts["drawings"] += 1

    def _deed(self, before, seat, command, finish=True, luck=0):
        line = self.send(before, seat, command, luck)
        if line.state.game.paused:
            self._sometimes_draw(line)
        line = self.answer(line, MOST_ANSWERS if finish else 1, line.state.history[-1].deed, luck)
        if self.rng.random() < self.care:
            checks.check_undo_and_redo(before.state, line.state)
        line = self.answer(line) if finish else line
        self._sometimes_draw(line)
        return line

    def _sometimes_draw(self, line):
        if self.rng.random() < self.care / 2:
            self.draw(line)

    def _refuse_unless_offered(self, state, seat, command):
        if not checks.is_offered(state, seat, command):
            assert checks.is_refused(state, seat, command), f"{seat} is not offered {command}, yet may do it."
            self.counts["refusals"] += 1

    def _owner(self, line, actor):
        who = line.world.characters.get(actor)
        return Seat(player_of(who)) if who and player_of(who) in party(line.state) else GM

    def _seat_for(self, line, actor):
        if self.rng.random() < (0.25 if actor else 0.7):
            return GM
        return self._owner(line, actor or self.rng.choice(party(line.state)))

    def _rarest(self, keys):
        return self.rng.choices(list(keys), [1 / (1 + self.done[key]) for key in keys])[0]
