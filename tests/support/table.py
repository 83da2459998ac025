"""A campaign in memory, driven by the same commands that the pages send."""

from itertools import chain

from shadowtable.campaign.commands import Act, Amend, Cancel, Correct, Redo, Reply, Undo
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.preview import preview
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM, Seat
from tests.support.dice import LoadedDice
from tests.support.mentions import unowned_mentions


class Table:
    """Characters are given by id or by name, also as form values. `by` names a player; the default is the GM.

    `dice` lists the faces of each roll that a command throws, and all of them must be used.
    """

    def __init__(self, system="x07", state=None, then_random=False):
        self.state = state or demo_campaign(system)
        self.dice = LoadedDice(then_random=then_random)
        self.names_differ = True  # No character is named like a thing, so a name in the log is a mention.

    @property
    def world(self):
        return self.state.world

    def __getitem__(self, name):
        return self.world.characters[self.id(name)]

    def id(self, name):
        return next((each.id for each in self.world.characters.values() if each.name == name), name)

    def seat(self, by):
        return Seat(self.id(by)) if by else GM

    def view(self, by=None):
        return View(self.state, self.seat(by))

    def send(self, command, by=None, dice=()):
        self.dice.script = list(chain.from_iterable(dice))
        before = self.state
        self.state = execute(self.state, self.seat(by), command, self.dice)
        assert not self.dice.script, f"These faces were never rolled: {self.dice.script}"
        if self.names_differ:
            assert not (faults := unowned_mentions(before, self.state)), faults

    def act(self, action, actor="", /, *, by=None, dice=(), throw="keep", **values):
        self.send(Act(action=action, actor=self.id(actor), values=self._values(values), throw=throw), by, dice)

    def form(self, action, actor="", /, *, by=None, **values):
        return preview(
            self.state, self.seat(by), Act(action=action, actor=self.id(actor), values=self._values(values))
        )

    @property
    def prompts(self):
        return [prompt for paused in self.state.game.paused.values() for prompt in paused.prompts]

    def reply(self, how="keep", *, to=None, by=None, dice=(), **fields):
        """Answer the first prompt, or the first for the character named `to`."""
        waiting, prompt = next(
            (key, prompt)
            for key, paused in self.state.game.paused.items()
            for prompt in paused.prompts
            if to is None or prompt.name == self[to].name
        )
        self.send(Reply(waiting=waiting, prompt=prompt.key, how=how, **fields), by, dice)

    def enter(self, count, **options):
        """Answer with real dice."""
        self.reply("hand", count=str(count), **options)

    def choose(self, option, **options):
        self.reply("choose", option=str(option), **options)

    def answer_everything(self):
        """The GM rolls every open roll and takes every default."""
        while self.prompts:
            first = self.prompts[0]
            self.choose(first.default) if first.need == "choice" else self.reply("keep")

    def amend(self, card, count, **options):
        (waiting, paused), *_ = self.state.game.paused.items()
        self.send(Amend(waiting=waiting, card=paused.entry.cards[card].key, count=count), **options)

    def cancel(self, by=None):
        self.send(Cancel(waiting=next(iter(self.state.game.paused))), by)

    def undo(self, by=None):
        self.send(Undo(deed=self.view().undoable.deed), by)

    def redo(self, by=None):
        self.send(Redo(), by)

    def correct(self, card, count="", *, entry=None, faces="", **options):
        """`card` is the index of a roll in the entry, which by default is the latest."""
        entry = entry or self.entry
        self.send(Correct(entry=entry.id, card=entry.cards[card].key, count=count, faces=faces), **options)

    @property
    def entry(self):
        """The latest in the GM's log."""
        return self.view().log[0][0]

    @property
    def said(self):
        return [line.text for line in self.entry.lines]

    @property
    def current(self):
        return self[self.world.fight.current].name

    def _values(self, values):
        return {name: value if name == "name" else self._value(value) for name, value in values.items()}

    def _value(self, value):
        if isinstance(value, list):
            return ",".join(map(self._value, value))
        return ("on" if value else "") if isinstance(value, bool) else self.id(str(value))
