"""In every system, characters can be built and opponents brought on."""

import pytest

from shadowtable.campaign.commands import Act
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets import ruleset
from shadowtable.web.rendering import regions
from shadowtable.web.templating import render
from tests.support.fights import demo
from tests.support.systems import EVERY_SYSTEM
from tests.support.table import Table

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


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
