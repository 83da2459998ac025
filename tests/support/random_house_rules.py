"""A GM who edits the tables at random, mostly to the ends of what is allowed, and a table that plays on."""

from collections import Counter
from contextlib import suppress
from random import Random

from shadowtable.campaign.commands import Act
from shadowtable.campaign.drafts import shelves
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.table import execute
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.content import bounds, reference
from shadowtable.engine.content.columns import columns
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.web.rendering import regions
from shadowtable.web.templating import render
from tests.support.table import Table

ODD_TEXTS = ("", "zzz", "-1", "0", "0.5", "1000000000", "1e99", "[]", "{}", "[[1]]", "a, b", "a 1", "9" * 300)
DICE = ("0", "1", "9999", "1d2-99", "50d12+99", "12d12", "3d100+3d99", "50d100")
MOST_DICE = 50_000
MOST_PROMPTS = 300
LONGEST_PAGE = 1_000_000


def an_end(bound, rules, rng):
    """A value at the edge of what a bound allows, as JSON holds it."""
    match bound:
        case bounds.Between(least, most):
            return rng.choice([least, most, least if bound.whole else "0.01"])
        case bounds.Text():
            return rng.choice(DICE if bound.reader else ["", "Z", "z" * min(60, bound.most)])
        case bounds.OneOf():
            return rng.choice(list(bound.choices(rules)))
        case bounds.Maybe(each):
            return rng.choice([None, an_end(each, rules, rng)])
        case bounds.Several(least, most):
            values = [an_end(bound.each, rules, rng) for _ in range(rng.choice([0, least, 1, min(most, 20)]))]
            return (
                list(dict.fromkeys(values)) if isinstance(bound.each, bounds.OneOf) else sorted(values, key=str)
            )
        case bounds.Keyed():
            keys = [*bound.needs, *(an_end(bound.key, rules, rng) for _ in range(rng.choice([0, 1, 8])))]
            return {key: an_end(bound.each, rules, rng) for key in keys}
        case bounds.Modifiers():
            drawn = (
                a_modifier(bound, rules.vocabulary, rng)
                for _ in range(rng.choice([1, 3, bounds.MOST_MODIFIERS]))
            )
            return list({each["on"]: each for each in drawn}.values())
    return rng.random() < 0.5


def a_modifier(bound, words, rng):
    on = rng.choice(list(rng.choice([words.stats, words.targets])))
    per_level = rng.random() < 0.3
    by = rng.choice([-1, 1]) * (bound.strongest_per_level if per_level else bound.strongest)
    return {"on": on, "by": by, "channel": rng.choice(list(words.channels_of(on))), "per_level": per_level}


class CountedDice(Random):
    """Work is counted in dice, which do not depend on the machine as seconds do."""

    thrown = 0

    def randint(self, low, high):
        self.thrown += 1
        assert self.thrown < MOST_DICE
        return super().randint(low, high)


class HouseRuled(Table):
    def __init__(self, system, seed, state=None):
        super().__init__(state=state or demo_campaign(system))
        self.rng, self.dice = Random(seed), CountedDice(seed)
        self.edited = []  # The table and the key of each row that was saved.
        self.saved = self.refused = self.played = self.attacked = 0

    def send(self, command, by=None, dice=()):
        self.dice.thrown = 0
        self.state = execute(self.state, self.seat(by), command, self.dice)

    # The GM's edits

    def edit_a_constant(self, name):
        constant = self.world.settings.constants()[name]
        ends = [constant.span[0], constant.span[-1]] * 3 + [constant.span[-1] + 1]
        values = [not constant.default] if type(constant.default) is bool else list(constant.options) or ends
        self._save("settings", [constant.label], only=name, **{name: self.rng.choice(values)})

    def edit_a_cell(self, table, name):
        rng, rules = self.rng, self.world.settings
        column, key = columns(rules, table)[name], self._a_key(table)
        if column.is_build:
            typed = rng.choice(list(self.world.characters))
        elif rng.random() < 0.15:
            typed = rng.choice(ODD_TEXTS)
        else:
            typed = column.write(an_end(column.bound, rules, rng))
        self._save_row(table, key, [column.label], **{name: typed})

    def add_a_row(self, table):
        rules, name = self.world.settings, f"new{self.saved}"
        model = row_values(getattr(rules, table)[self._a_key(table)])
        cells = {
            key: each.write(model[key]) for key, each in columns(rules, table).items() if not each.is_build
        }
        if self._save("edit-row", [], table=table, **cells | {"name": name}):
            self.edited.append((table, name))

    def hide_rows(self, table):
        keys = list(getattr(self.world.settings, table))
        for key in self.rng.sample(keys, min(len(keys), self.rng.choice([1, 12]))):
            self._save_row(table, key, [self.world.settings.tables()[table].title], hidden=True)

    def take_one_back(self):
        if rows := [name for name in self.world.house_rules if "/" in name]:
            name = self.rng.choice(rows)
            self._save("reset-row", [], row=name)

    def _a_key(self, table):
        """Mostly one that somebody has."""
        keys, builds = (
            list(getattr(self.world.settings, table)),
            repr(self.state.document["world"]["characters"]),
        )
        used = [key for key in keys if repr(key) in builds]
        return self.rng.choice(used if used and self.rng.random() < 0.6 else keys)

    def _save_row(self, table, key, named, /, **values):
        if self._save("edit-row", [*named, key], table=table, key=key, **values):
            self.edited.append((table, key))

    def _save(self, action, named, /, **values):
        before = self.state
        try:
            self.send(Act(action=action, values=self._values(values)))
        except InputError as error:
            assert self.state is before
            assert not named or any(name.lower() in str(error).lower() for name in (*named, "sheet of")), error
            self.refused += 1
            return False
        self.saved += 1
        return True

    # Play. Whatever is outside `suppress` may not even be refused.

    def play(self, steps):
        self.use_the_edited_rows()
        self.draw()
        self.act("start-fight", encounter=next(iter(self.world.encounters)))
        self.answer_everything()
        for _ in range(steps):
            self.take_a_turn()
            self.do_anything()
        self.draw()
        if self.world.fight:
            self.act("end-fight")
            self.answer_everything()
        for _ in range(steps):
            self.do_anything()
        if not self.world.fight:
            self.act("pass-time", amount=8)
            self.answer_everything()
        self.draw()

    def use_the_edited_rows(self):
        party = [each.id for each in self.world.characters.values()]
        for who in party:
            self.act("reopen-build", who)
        for table, key in dict.fromkeys(self.edited):
            who = self.rng.choice(party)
            if table in shelves(self.state.ruleset):
                self.attempt("pick", who, table=table, key=key)
            elif table.endswith(("conditions", "statuses")):
                self.attempt("add-effect", who, condition=key)
            elif table == "opponents":
                self.attempt("add-npcs", stock=key)
            elif table == "samples":
                self.attempt("add-samples", samples=key)
        who = self.rng.choice(party)
        for step in self.state.ruleset.builder.steps:
            bench = workbench(self.state, GM, Act(action="build", actor=who, values={"step": step.key}))
            assert len(render("panels/builder.html", bench=bench, gm=True)) < LONGEST_PAGE
            if step.edit:
                self.attempt("build", who, step=step.key)
        for who in party:
            self.act("finish-build", who)
            self.answer_everything()

    def take_a_turn(self):
        if not (self.world.fight and self.world.fight.current):
            return
        ruleset, actor = self.state.ruleset, self[self.world.fight.current]
        others = (each for each, _turn in self.world.fighters() if each.opposes(actor))
        foes = [each for each in others if not ruleset.health.is_out(self.world, each)]
        if move := foes and ruleset.against(self.world, actor, self.rng.choice(foes)):
            try:
                self.form(move.action, move.actor, **move.values)
                self.send(Act(action=move.action, actor=move.actor, values=move.values))
                self.attacked += move.action == "attack"
            except InputError as error:
                # A gun may hold too few rounds to fire, but an attack always has its ranges and modes.
                assert move.action != "attack" or "none to choose" not in str(error)
                move = None
            self.answer_everything()
        if self.world.fight and (not move or self.rng.random() < 0.5):
            self.act("next-turn")
            self.answer_everything()

    def do_anything(self):
        who = self.rng.choice(
            ["", *self.world.characters, *(each for each in self.world.characters if self[each].playable)]
        )
        own = self.state.ruleset.actions.keys() | {"buy", "sell", "add-npcs"}
        if offered := [each.key for each in self.view().actions(who) if each.key in own]:
            self.attempt(self.rng.choice(offered), who)

    def attempt(self, action, actor="", /, **given):
        """Fills the form in at random, with an edited row wherever one is on offer."""
        edited, values = {key for _table, key in self.edited}, {}
        with suppress(InputError):
            for _ in range(2):
                for field in self.form(action, actor, **values | given).form.fields:
                    if field.kind == "one" and (ours := [key for key in field.options if key in edited]):
                        values[field.name] = self.rng.choice(ours)
                    elif field.options and self.rng.random() < 0.25:
                        values[field.name] = self.rng.choice(list(field.options))
            shown = self.form(action, actor, **values | given)
            assert len(render("panels/form.html", preview=shown)) < LONGEST_PAGE
            self.send(Act(action=action, actor=actor, values=shown.form.values))
            self.played += 1
        self.answer_everything()

    def answer_everything(self):
        asked = Counter()
        while self.prompts:
            asked[self.world.clock] += 1
            assert asked[self.world.clock] < MOST_PROMPTS, "The questions do not end."
            first = self.prompts[0]
            self.choose(first.default) if first.need == "choice" else self.reply("keep")

    def draw(self):
        view, rules = self.view(), self.world.settings
        pages = [*regions(view).values()]
        pages += (render("panels/sheet.html", view=view, figure=each) for each in view.figures)
        assert max(map(len, pages)) < LONGEST_PAGE
        for table, key in self.edited:
            if key in rules.keys(table):
                list(reference.cells(rules, getattr(rules, table)[key]))


def everything_editable(rules):
    """Each as the name of a method of `HouseRuled`, and its arguments."""
    edits = [("edit_a_constant", name) for name in rules.constants()]
    for table in rules.tables():
        edits += [
            ("edit_a_cell", table, name) for name in columns(rules, table) if name not in ("name", "about")
        ]
        edits += [("hide_rows", table), ("add_a_row", table)]
    return [*edits, *[("take_one_back",)] * 10]
