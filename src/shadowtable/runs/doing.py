"""What a chip does in a game: the forms that it can open, filled in as far as it says."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from shadowtable.campaign.actions import actions_of
from shadowtable.campaign.actions.countdowns import UNITS
from shadowtable.campaign.forecasts import lay_out
from shadowtable.campaign.state import State
from shadowtable.engine.actions.action import By
from shadowtable.engine.actions.forms import Field, Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.widgets import Button
from shadowtable.errors import InputError
from shadowtable.runs.chips import Chip, Does

# The fields in which the systems ask how hard something is.
DIFFICULTIES = ("threshold", "target_number", "dc", "rating", "level", "harder")
# Where a system has no action for locks, they take the first of these that it has.
LOCK_SKILLS = ("Locksmith", "Engineering", "Electronics", "Sleight of Hand")

Fields = Mapping[str, Field]


def choices(state: State, chip: Chip, scene: str) -> list[Button]:
    """Several, if the GM has to say who does it."""
    match chip.does:
        case Does.ROLL:
            return [roll(chip)]
        case Does.CLOCK:
            return [_countdown(chip)]
        case Does.NPC:
            return _arrivals(state, chip, scene)
    party = sorted((each for each in state.world.characters.values() if each.playable), key=lambda x: x.arrived)
    if not party:
        raise InputError("There is no player character to roll it yet.")
    actions = actions_of(state.system)
    locks = (key for key, each in actions.items() if each.topic == "locks" and each.by is By.PLAYER)
    if chip.does is Does.LOCK and not _skills(chip) and (action := next(locks, "")):
        values = _difficulty(_fields(state, action, party[0].id), chip)
    elif chip.does is Does.TEST and "ask-test" in actions:
        return [Button(chip.name, "ask-test", values=_test(state, "ask-test", "", chip))]
    else:
        action, values = "test", _test(state, "test", party[0].id, chip)
    return [Button(each.name, action, each.id, values) for each in party]


def roll(chip: Chip) -> Button:
    text, secret = re.subn(r",\s*secret$", "", chip.text, flags=re.IGNORECASE)
    return Button(text, "roll", values={"text": text, "secret": "on" * secret}, at_once=True)


def on_the_table(world: Any, chip: Chip) -> list[Any]:
    """Those whom an NPC's chip names."""
    return _called(chip, world.characters.values()) if chip.does is Does.NPC else []


def _called(chip: Chip, characters: Iterable[Any]) -> list[Any]:
    name = chip.name.casefold()
    return [
        each
        for each in characters
        if name in (each.name.casefold(), each.name.casefold().rstrip("0123456789 "))
    ]


def _countdown(chip: Chip) -> Button:
    unit = next((each for each in UNITS if chip.unit and each.startswith(chip.unit[:3])), "rounds")
    return Button(
        chip.name, "start-countdown", values={"name": chip.name, "amount": str(chip.figure or 3), "unit": unit}
    )


def _arrivals(state: State, chip: Chip, scene: str) -> list[Button]:
    encounter = state.world.encounters.get(scene)
    if encounter and _called(chip, encounter.npcs):
        return [Button(chip.name, "place-encounter", values={"encounter": scene, "hidden": "on"})]
    stock = _fields(state, "add-npcs", "").get("stock")
    key = _option(stock.options, chip.name) if stock else None
    values = {"stock": key} if key else {"name": chip.name}
    return [Button(chip.name, "add-npcs", values=values | {"where": "hidden"})]


def _test(state: State, action: str, actor: str, chip: Chip) -> dict[str, str]:
    options = _fields(state, action, actor)["test"].options
    wanted = [chip.name] if chip.does is Does.TEST else _skills(chip) or LOCK_SKILLS
    key = next(filter(None, (_option(options, each) for each in wanted)), None)
    if key is None:
        nearest = get_close_matches(wanted[0], list(options.values()), n=1, cutoff=0)
        raise InputError(f"These rules have no test called “{wanted[0]}”. The nearest is “{nearest[0]}”.")
    values = {"test": key} | ({"secret": "on"} if len(_skills(chip)) < len(chip.words) else {})
    if "as_a_team" in _fields(state, action, actor, values):  # A chip's test is each roller's own.
        values["as_a_team"] = "no"
    return values | _difficulty(_fields(state, action, actor, values), chip)


def _skills(chip: Chip) -> list[str]:
    return [each for each in chip.words if each.lower() != "secret"]


def _difficulty(fields: Fields, chip: Chip) -> dict[str, str]:
    field = next((fields[name] for name in DIFFICULTIES if name in fields), None)
    if chip.figure is None or field is None:
        return {}
    # Where tests are made harder by steps, the first hit is the one that any test needs.
    in_steps = chip.unit == "harder" or re.search(r"[+−-]\d", chip.text)
    figure = str(chip.figure - 1 if field.name == "harder" and not in_steps else chip.figure)
    if not field.options or figure in field.options:
        return {field.name: figure}
    if "other" in field.options:
        return {field.name: "other", f"other_{field.name}": figure}
    if f"extra_{field.name}" in fields:
        return {f"extra_{field.name}": figure}
    raise InputError(f"{field.label} cannot be {figure} in these rules.")


def _option(options: Mapping[str, str], name: str) -> str | None:
    """By its label or its key, or else by how its label begins."""
    name = name.casefold()
    exact = (key for key, label in options.items() if name in (key, label.casefold()))
    begun = (
        key for key, label in options.items() if re.match(rf"{re.escape(name)}( \(|:|,)", label.casefold())
    )
    return next(exact, None) or next(begun, None)


def _fields(state: State, action: str, actor: str, values: Mapping[str, str] = {}) -> Fields:
    form = Form(GM, values, showing=True)
    with suppress(InputError):
        lay_out(form, state.system, state.world, action, actor)
    if not form.fields:
        raise InputError("Nobody can do that right now.")
    return {each.name: each for each in form.fields}
