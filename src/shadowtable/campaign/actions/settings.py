"""The GM's house rules: a campaign's switches, constants and tables."""

from dataclasses import replace
from typing import Any

from shadowtable.campaign import game, house_rules
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.bounds import Switch
from shadowtable.engine.content.columns import Column, columns, key_for
from shadowtable.engine.content.rows import Origin, row_values
from shadowtable.engine.content.settings import HIDDEN
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import InputError, StaleError

MAX_CELL = 2000

action = Actions()


@action("settings", "Campaign settings", by=By.TABLE, group="Campaign")
def change_settings(scene: TableScene) -> None:
    settings, constants, chosen = scene.world.settings, scene.ruleset.settings.constants(), {}
    only = scene.ask.fixed("only")
    for name, constant in ({only: constants[only]} if only in constants else constants).items():
        with scene.ask.folded("Numbers" if type(constant.default) is int and not only else ""):
            chosen[name] = scene.ask.setting(constant, getattr(settings, name))
    changes = {
        name: value
        for name, value in chosen.items()
        if value != getattr(settings, name) or name in settings.faults
    }
    after = scene.ask.foreseen = _foresee(scene, changes)
    scene.declare("The GM changes the campaign's settings")
    for name, value in changes.items():
        scene.say(f"{constants[name].label}: {constants[name].describe(value)}.")
    scene.now = after


@action("edit-row", "Save the row", by=By.TABLE)
def edit_row(scene: TableScene) -> None:
    """Without a key it adds a row, starting from the table's first."""
    ask, settings = scene.ask, scene.world.settings
    table, key = ask.fixed("table"), ask.fixed("key")
    if table not in settings.tables() or (key and key not in getattr(settings, table).everything):
        raise StaleError("That row is no longer in its table.")
    rows = getattr(settings, table)
    row = rows[key or next(iter(rows.everything))]
    start = row_values(row) | ({} if key else {"name": "", "about": ""})
    values = {
        name: _ask_build(scene, row, start[name])
        if column.is_build
        else _ask_cell(ask, column, start[name], row.origin_of(name) if key else Origin.HOUSE)
        for name, column in columns(settings, table).items()
    }
    values[HIDDEN] = ask.switch(
        HIDDEN, "Hide it from the lists. Whoever has one keeps it.", bool(key) and key not in rows
    )
    if not key and key_for(values["name"], rows.everything.values()) in rows.everything:
        raise InputError(f"{values['name']} is in the table already.")
    after = _foresee(scene, house_rules.with_row(settings, table, key or key_for(values["name"], ()), values))
    scene.declare(f"House rule: {values['name']}", audience=GM_ONLY)
    scene.now = after


@action("reset-row", "Take the change back", by=By.TABLE)
def reset_row(scene: TableScene) -> None:
    name = scene.ask.fixed("row")
    if "/" not in name or name not in scene.world.house_rules:
        raise StaleError("That row is as printed already.")
    after = _foresee(scene, {name: ""})
    scene.declare(f"No more house rule on {name.partition('/')[2]}", audience=GM_ONLY)
    scene.now = after


def _foresee(scene: TableScene, changes: game.HouseRules) -> Any:
    after = house_rules.changed(scene.ruleset, scene.world, changes)
    if scene.ask.showing:
        for line in house_rules.consequences(scene.ruleset, scene.world, after):
            scene.ask.note(line)
    return after


def _ask_build(scene: TableScene, row: Any, build: Any) -> Any:
    model = scene.ask.character_or_none(
        "build", "Build: take it from", scene.world.characters.values(), f"{row.name}, as in this table"
    )
    return row_values(replace(row, build=model.build))["build"] if model else build


def _ask_cell(ask: Form, column: Column, value: Any, origin: Origin) -> Any:
    label = column.label + (" (our stand-in)" if origin is Origin.STAND_IN else "")
    if column.name == "name":
        return ask.name("name", label, value)
    if isinstance(column.bound, Switch):
        return ask.switch(column.name, label, value)
    label += f", {column.hint}" if column.hint else ""
    written = column.write(value)
    if column.choices:
        options = {each: each.replace("_", " ").capitalize() or "None" for each in (*column.choices, written)}
        typed = ask.one(column.name, label, options, written)
    else:
        typed = ask.text(column.name, label, written, most=MAX_CELL)
    try:
        return value if typed == " ".join(written.split()) else column.read(typed)
    except InputError as error:
        ask.mark(f"{column.label}: {error}")
        return value
