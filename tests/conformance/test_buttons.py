"""In every system, what is offered opens, and either works or says beforehand why it cannot."""

import pytest

from shadowtable.campaign.actions import countdowns
from shadowtable.campaign.commands import Act
from shadowtable.campaign.preview import preview
from shadowtable.campaign.state import State
from shadowtable.engine.content import reference
from shadowtable.engine.model.seats import GM
from shadowtable.errors import InputError
from shadowtable.rulesets import ruleset
from shadowtable.web.templating import render
from tests.support.fights import demo, demo_fight
from tests.support.improvising import buttons, completed
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


@pytest.mark.parametrize("fighting", [False, True])
def test_every_button_works_or_its_form_says_why_not(system, fighting):
    table = demo_fight(system) if fighting else demo(system)
    topics, done = reference.topics(table.world.settings), 0
    for button in {(each.action, each.actor): each for each in buttons(table.view())}.values():
        act = Act(action=button.action, actor=button.actor, values=button.values, throw="hand")
        render("panels/form.html", preview=preview(table.state, GM, act))
        if button.at_once or (act := completed(table.state, GM, act)):
            trial = Table(state=table.state, then_random=True)
            trial.dice.seed(1)  # Otherwise it draws the ids that the table has drawn already.
            trial.send(act)
            trial.state = State.of(system, trial.state.document, trial.state.history)
            trial.answer_everything()
            done += 1
            entries = [entry for entry, _undone in trial.view().log]
            assert {part.topic for entry in entries for part in (entry, *entry.cards)} - {""} <= topics.keys()
    assert done > 20


def test_every_topic_of_the_reference_can_be_shown(system):
    rules = ruleset(system).world().settings
    topics = reference.topics(rules)
    assert {action.topic for action in ruleset(system).actions.values()} - {""} <= topics.keys()
    for topic in topics.values():
        assert topic.title in render("panels/rules-topic.html", topic=topic, settings=rules).unescape()


def test_a_form_asks_for_what_it_lacks_before_it_is_sent(system):
    table, request = demo(system), "Tick at least one sample."
    assert request in render("panels/form.html", preview=table.form("add-samples"))
    with pytest.raises(InputError, match=request):
        table.act("add-samples")
    sample = next(iter(table.state.ruleset.samples(table.world)))
    assert request not in render("panels/form.html", preview=table.form("add-samples", samples=sample))


def test_a_form_says_beforehand_what_would_be_refused(system):
    table = demo(system)
    first, second, *_ = table.world.characters.values()
    assert "already called" in table.form("rename", first.id, name=second.name).problem
    table.act("roll", first.id, text="3d6", throw="hand")
    assert "A waiting action involves them" in table.form("remove", first.id).problem
    assert table.form("remove", second.id).problem == ""
    for _ in range(countdowns.MOST):
        table.act("start-countdown")
    assert "Remove one first" in table.form("start-countdown").problem
