from collections.abc import Mapping
from dataclasses import make_dataclass
from decimal import Decimal

import pytest

from shadowtable import InputError
from shadowtable.engine.content.bounds import Name
from shadowtable.engine.content.rows import Row, read_table, row_values
from shadowtable.engine.content.settings import Table
from shadowtable.rulesets import SYSTEMS, ruleset
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.tables import Armor


def armor(columns):
    return read_table(f'origin = "house"\n[vest]\nname = "Vest"\n{columns}', Armor, Settings.vocabulary)


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_table_loads(system):
    rules = ruleset(system).settings.of({})
    assert all(getattr(rules, name) for name in rules.tables())


def test_a_column_can_come_from_elsewhere_than_its_row():
    pistol = Settings.of({}).weapons["heavy-pistol"]
    assert [pistol.origin_of(column) for column in ("name", "size", "damage")] == [
        "rulebook",
        "derived",
        "stand-in",
    ]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ('armor = "thick"', "vest, armor"),
        ("armor = 3\nweight = 2", "vest, weight"),
        ('armor = 3\nmodifiers = [{ on = "dodeg", by = 1 }]', "vest: .*Did you mean 'dodge'"),
        ('armor = 3\nmodifiers = [{ on = "armor", by = 1, channel = "harder" }]', "modifier channel"),
        ('armor = 3\nmodifiers = [{ on = "dodge", by = 1, when = "raining" }]', "modifier circumstance"),
    ],
)
def test_a_bad_row_is_refused_when_it_is_loaded(columns, cause):
    with pytest.raises(InputError, match=cause):
        armor(columns)


def test_campaigns_with_equal_settings_share_their_rules():
    assert Settings.of({"wound_step": 4}) is Settings.of({"wound_step": 4}) is not Settings.of({})


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_printed_row_is_within_its_bounds(system):
    rules = ruleset(system).settings.of({})
    for name, table in rules.tables().items():
        for row in getattr(rules, name).values():
            assert table.checked(rules, row_values(row)).name == row.name


@pytest.mark.parametrize("kind", [int, str, Decimal, tuple[str, ...], Mapping[Name, int], int | None])
def test_a_column_without_bounds_cannot_be_declared(kind):
    row = make_dataclass("Gadget", [("size", kind)], bases=(Row,), frozen=True, kw_only=True)
    with pytest.raises(TypeError, match=r"Gadget\.size must say what it may hold"):
        Table(row, "Gadgets")
