"""What every ruleset must do."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from shadowtable.campaign.commands import Act
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.patches import patched
from shadowtable.campaign.records import read_record, write_record
from shadowtable.campaign.state import State, to_document
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.content import reference
from shadowtable.engine.model.seats import GM
from shadowtable.engine.rules.sampling import Sampling
from shadowtable.errors import InputError
from shadowtable.rulesets import SYSTEMS, named_rules, ruleset
from shadowtable.web.rendering import regions, render
from tests.support.cases import rule_cases
from tests.support.improvising import buttons
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", SYSTEMS)

MARKER = "Xyzzy"


def demo(system):
    return Table(state=replace(demo_campaign(system), reach=10_000), then_random=True)


def start_the_demo_fight(table):
    table.act("start-fight", encounter=next(iter(table.world.encounters)))
    table.answer_everything()
    return table


def standing(table, npc):
    sides = (each for each in table.world.characters.values() if each.npc == npc and table.world.fighting(each))
    return [each for each in sides if not table.state.ruleset.health.glance(table.world, each).out]


def take_a_step(table):
    actor = table.world.characters[table.world.fight.current]
    move = table.state.ruleset.tactic(table.world, actor, standing(table, not actor.npc))
    table.send(
        Act(action=move.action, actor=move.actor, values=move.values) if move else Act(action="next-turn")
    )
    table.answer_everything()


@cache
def fought_out(system):
    table = start_the_demo_fight(demo(system))
    for _ in range(1500):
        if not (standing(table, True) and standing(table, False)):
            return table.state
        take_a_step(table)
    raise AssertionError("The fight does not end.")


def test_the_samples_are_legal(system):
    rules, world = ruleset(system), ruleset(system).world()
    samples = rules.samples(world)
    assert len(samples) >= 4
    assert {key: list(rules.builder.review(world, each).faults) for key, each in samples.items()} == {
        key: [] for key in samples
    }


def test_the_order_of_picks_does_not_matter(system):
    builder, world = ruleset(system).builder, ruleset(system).world()
    for sample in ruleset(system).samples(world).values():
        backwards = builder.with_picks(sample, tuple(builder.picks(sample))[::-1])
        assert builder.review(world, backwards) == builder.review(world, sample)
        assert {(item.label, item.value) for item in builder.figures(world, backwards)} == {
            (item.label, item.value) for item in builder.figures(world, sample)
        }


def test_everything_in_the_builder_can_be_picked(system):
    table = demo(system)
    table.act("new-character", name="Draft")
    for step in table.state.ruleset.builder.steps:
        bench = workbench(
            table.state, GM, Act(action="build", actor=table.id("Draft"), values={"step": step.key})
        )
        assert "Draft" in render("panels/builder.html", bench=bench, gm=True)
        for item in (item for stock in bench.stocks for item in stock.offered):
            trial = Table(state=table.state)
            trial.act("pick", "Draft", **item.button.values)
            assert trial.state.document != table.state.document
            assert "Open the builder" in regions(trial.view("Draft"))["sheet"]


def test_there_are_six_stock_opponents(system):
    table = demo(system)
    stock = next(field for field in table.form("add-npcs").form.fields if field.name == "stock")
    for key in stock.options:
        table.act("add-npcs", stock=key)
    npcs = [figure for figure in table.view().figures if figure.npc]
    assert len(npcs) == len(stock.options) >= 6
    assert all(
        figure.name in render("panels/sheet.html", view=table.view(), figure=figure).unescape()
        for figure in npcs
    )


def test_a_seeded_fight_plays_to_its_end(system):
    table = Table(state=fought_out(system))
    assert not (standing(table, True) and standing(table, False))


def test_undoing_a_whole_fight_restores_the_start(system):
    table = Table(state=fought_out(system))
    while table.view().undoable:
        table.undo()
    assert table.state.document == demo_campaign(system).document


def test_reloading_the_log_gives_the_same_state(system):
    state, document = fought_out(system), demo_campaign(system).document
    records = [read_record(write_record(record)) for record in state.history]
    for record in records:
        document = patched(document, record.patches)
    reloaded = State.of(system, document, records)
    assert to_document(system, reloaded.game) == state.document
    assert regions(Table(state=reloaded).view()) == regions(Table(state=state).view())


def test_odds_sum_to_one_and_agree_with_sampling(system):
    trials, rng = 1500, Random(1)
    cases = {case["rule"]: case["inputs"] for case in reversed(rule_cases(system)) if not case.get("refused")}
    assert cases
    for name, inputs in cases.items():
        rule = named_rules(system)[name]
        checked = rule.check(inputs)
        sampled = [rule.rule(Sampling(rule.settings, rng), **checked) for _ in range(trials)]
        for result in rule.results:
            odds, seen = rule.odds(inputs, result), Counter(getattr(each, result) for each in sampled)
            assert sum(odds.values()) == 1
            assert seen.keys() <= odds.keys()
            assert all(abs(seen[value] / trials - chance) < 0.05 for value, chance in odds.items())


@pytest.mark.parametrize("fighting", [False, True])
def test_every_button_gives_a_result_or_a_plain_refusal(system, fighting):
    table = start_the_demo_fight(demo(system)) if fighting else demo(system)
    topics, done = reference.topics(table.world.settings), 0
    for button in {(each.action, each.actor): each for each in buttons(table.view())}.values():
        trial = Table(state=table.state, then_random=True)
        trial.dice.seed(1)  # Otherwise it draws the ids that the table has drawn already.
        with suppress(InputError):
            render("panels/form.html", preview=trial.form(button.action, button.actor, **button.values))
            trial.act(button.action, button.actor, throw="hand", **button.values)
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
        assert (
            topic.title
            in render("panels/reference.html", topic=topic, settings=rules, cells=reference.cells).unescape()
        )


def test_a_players_view_holds_no_secret(system):
    table = start_the_demo_fight(demo(system))
    player = next(each.name for each in table.world.characters.values() if each.playable)
    before = regions(table.view(player))
    table.act("add-npcs", name=f"{MARKER} lurker", where="hidden")
    table.act("add-npcs", where="new", encounter=f"{MARKER} plan")
    table.act("roll", text=f"3d6 # {MARKER}", secret=True)
    table.act("add-effect", player, condition="", name=f"{MARKER} curse", secret=True)
    assert regions(table.view(player)) == before

    table.answer_everything()
    assert table.world.fighting(table[f"{MARKER} lurker"])
    for _ in range(25):
        if table[table.current].hidden or not (standing(table, True) and standing(table, False)):
            table.act("next-turn")
            table.answer_everything()
        else:
            take_a_step(table)
            if not table[f"{MARKER} lurker"].hidden:
                table.undo()
    view = table.view(player)
    pages = list(regions(view).values())
    for button in buttons(view):
        with suppress(InputError):
            pages.append(
                render(
                    "panels/form.html",
                    preview=table.form(button.action, button.actor, by=player, **button.values),
                )
            )
    assert MARKER not in "".join(pages)

    npcs = {each.name for each in table.world.characters.values() if each.npc}
    cards = [
        card
        for entry, _ in view.entries(reversed(table.state.history))
        for card in entry.cards
        if card.name in npcs
    ]
    assert cards
    assert not any(card.dice or card.numbers or card.count is not None for card in cards)
    assert not any(figure.glance.tracks for figure in view.figures if figure.npc)
