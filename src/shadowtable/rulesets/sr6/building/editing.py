"""Changing a possession in play: what it is fitted to, and the figures of an item of one's own."""

from dataclasses import replace
from typing import Any

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.columns import columns
from shadowtable.engine.content.faults import each_once, worsened
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.model.stats import kept
from shadowtable.errors import InputError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting, sheet, shelves
from shadowtable.rulesets.sr6.building.inventions import VEHICLE_FIGURES
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.stats import Stats

# Those of its table's columns that an item is edited by. Any other keeps its value.
COLUMNS = (
    *("name", "price", "modifiers", "about", "cost", "karma"),
    *("skill", "specialization", "damage", "kind", "element", "attack_ratings", "modes", "ammo", "calibre"),
    *("defense", "slot"),
    *VEHICLE_FIGURES,
    *("drone", "mounts"),
    *("category", "procedure", "duration", "drain", "fading"),
    *("rating", "attack", "sleaze", "data_processing", "firewall"),
)
# What something that came with no figures can become, and the least that a row there needs.
BECOMES: dict[str, tuple[str, dict[str, Any]]] = {
    "gear": ("Gear", {}),
    "weapons": ("A weapon", {"damage": 3}),
    "armor": ("Armor", {"defense": 1}),
    "ware": ("Ware", {}),
    "vehicles": ("A vehicle or a drone", {}),
    "spells": ("A spell", {}),
    "powers": ("An adept power", {}),
    "forms": ("A complex form", {}),
}

action = Actions(Faculty.NONE)


def editable(world: World, who: Character) -> dict[str, Pick]:
    return {} if who.machine or who.build.force else _editable(stats.of(world, who).built)


@kept
def _editable(own: Stats) -> dict[str, Pick]:
    picks = (pick for pick in own.build.picks if pick.own or fitting.is_movable(own.settings, own.build, pick))
    return {sheet.key_of(pick): pick for pick in picks}


@action("edit-item", "Fit or edit an item", group="Sheet", offered=editable, topic="gear")
def edit_item(scene: Scene) -> None:
    ask, world, actor, settings = scene.ask, scene.world, scene.actor, scene.world.settings
    owned = editable(world, actor)
    old = new = owned[
        ask.one("item", "Item", {key: sheet.title(settings, each) for key, each in owned.items()})
    ]
    # A field keeps what was typed in it, so each item has fields of its own.
    with ask.inner(f"{old.handle}_", {}) as form:
        if old.table != "ware" or scene.seat.gm:
            new = shelves.ask_host(form, world, actor.build, old)
        if old.own:
            new = _ask_figures(form, world, new)
    build = replace(actor.build, picks=tuple(new if each is old else each for each in actor.build.picks))
    for fault in each_once(worsened(fitting.faults(settings, actor.build), fitting.faults(settings, build))):
        scene.disallow(fault)
    scene.declare(f"{actor.name} changes {sheet.title(settings, old)}", audience=numbers_audience(actor))
    scene.edit(actor).build = build
    item = sheet.possession(settings, build, new)
    changed = (
        f"{name.replace('_', ' ')} {value}" for name, value in new.own.items() if old.own.get(name) != value
    )
    scene.say(f"{item.label}: {', '.join(changed) or item.note}", audience=numbers_audience(actor))


def _ask_figures(ask: Form, world: World, pick: Pick) -> Pick:
    settings = world.settings
    if pick.table == "gear":
        table = ask.one("table", "It is", {key: label for key, (label, _least) in BECOMES.items()})
        if table != "gear":
            known = {name: value for name, value in pick.own.items() if name in ("name", "about", "price")}
            pick = replace(pick, table=table, own=BECOMES[table][1] | known)
    values, own = row_values(settings.row(pick)), dict(pick.own)
    for name, column in columns(settings, pick.table).items():
        if name in COLUMNS:
            field, written = f"{pick.table}_{name}", column.write(values[name])
            label = column.label + f" ({column.hint})" * bool(column.hint)
            choices = {each: each.replace("_", " ").capitalize() or "None" for each in column.choices}
            typed = (
                ask.one(field, label, choices, written)
                if choices
                else ask.text(field, label, written, most=2000)
            )
            try:
                own |= {name: column.read(typed)} if typed != written else {}
            except InputError as error:
                ask.mark(f"{column.label}: {error}")
    edited = replace(pick, own=own)
    edited.check(settings)
    return edited
