"""A campaign's changes to its system: constants that it sets, and rows that it edits, adds or hides."""

import json
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from shadowtable.campaign.drafts import shelves
from shadowtable.campaign.envelope import parsed
from shadowtable.campaign.game import HouseRules
from shadowtable.engine.actions.action import Action, By
from shadowtable.engine.content.columns import columns
from shadowtable.engine.content.rows import row_values
from shadowtable.engine.content.settings import HIDDEN, Pick, Settings
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.model.setting import Setting
from shadowtable.engine.system.system import System, TableScene
from shadowtable.errors import InputError, unknown

MAX_CHANGES = 20_000
MAX_BOXES = 500
TRIED_TOGETHER = 25
ALL_TRIED = 300
_ONLY_SHOWN = ("name", "about", "price", "prices")


def with_row(settings: Settings, table: str, key: str, values: Mapping[str, Any]) -> HouseRules:
    """The one setting that gives a row these values. It is empty for a row that is as printed."""
    if table not in settings.tables():
        raise unknown("table", table, settings.tables())
    if not re.fullmatch(r"[^,:]{1,200}", key) and key not in settings.keys(table):
        raise InputError(f"{table}, {key[:60]!r}: a key is 1 to 200 characters, with no comma or colon.")
    known, printed = _column_names(settings.of({}), table), getattr(settings.of({}), table).get(key)
    for name in values.keys() - known - {HIDDEN}:
        raise InputError(f"{table}, {key}: {unknown('column', name, known)}")
    usual = {HIDDEN: False, **(row_values(printed) if printed else {})}
    changed = {name: value for name, value in values.items() if name not in usual or usual[name] != value}
    return {f"{table}/{key}": json.dumps(changed, sort_keys=True, ensure_ascii=False) if changed else ""}


def without_the_rest(world: Any, table: str, kept: Container[str]) -> HouseRules:
    """Hides a table's other rows. Those of the campaign's own go altogether, unless something names them."""
    settings = world.settings
    if HIDDEN in settings.tables()[table].fixed:
        raise InputError("The rules count on the rows of this table. Add to them instead of replacing them.")
    named = {*_holders(world), *re.findall(r'"([^"]+)"', " ".join(map(str, world.house_rules.values())))}
    printed, stays = getattr(settings.of({}), table), settings.notation(table).stays
    changes: dict[str, Setting] = {}
    for key, row in getattr(settings, table).items():
        if key not in kept and not stays(row):
            hidden = {**settings.changes(table).get(key, {}), HIDDEN: True}
            changes |= with_row(settings, table, key, hidden if key in printed or key in named else {})
    return changes


def changed(ruleset: System[Any, Any], world: Any, changes: HouseRules) -> Any:
    """The world under these further house rules, which are refused unless the rules can work with them."""
    constants, merged = ruleset.settings.constants(), {**world.house_rules, **changes}
    house_rules = {
        name: value
        for name, value in merged.items()
        if value != (constants[name].default if name in constants else "")
    }
    if len(house_rules) > MAX_CHANGES:
        raise InputError(f"A campaign has at most {MAX_CHANGES:,} house rules.")
    for name in changes.keys() - constants.keys():
        _check_form(ruleset.settings.tables(), name, changes[name])
    after = replace(world, house_rules=house_rules)
    for name, fault in after.settings.faults.items():
        if name in changes:
            raise InputError(fault if name in constants else f"{name.partition('/')[0]}, {fault}")
        if name not in world.settings.faults:
            raise InputError(f"That would break {name.partition('/')[0]}, {fault}")
    rows = (name.partition("/")[::2] for name in changes if "/" in name)
    if gone := [
        key
        for table, key in rows
        if key in world.settings.keys(table) and key not in after.settings.keys(table)
    ]:
        _check_unused(world, gone)
    _try_rows(
        ruleset,
        after,
        [name for name in changes if "/" in name and changes[name] != world.house_rules.get(name)],
    )
    for character in _everyone(after):
        try_sheet(ruleset, after, character)
    return after


def consequences(ruleset: System[Any, Any], before: Any, after: Any) -> list[str]:
    """What differs on the party's sheets."""
    found = []
    for character in (each for each in before.characters.values() if each.playable):
        old, new = (numbers_of(ruleset, world, character) for world in (before, after))
        if differing := [
            f"{label} {old[label]} → {shown}" for label, shown in new.items() if old.get(label, shown) != shown
        ]:
            found.append(f"{character.name}: {'; '.join(differing)}.")
    return found or ["Nothing changes on the party's sheets."]


def own_items_out_of_bounds(world: Any) -> list[str]:
    """Like `Settings.faults`, for the items that characters keep outside the tables."""
    found = []
    for character in _everyone(world):
        for pick in (each for each in character.build.picks if each.own):
            try:
                pick.check(world.settings)
            except InputError as error:
                found.append(f"{character.name}'s {error}")
    return found


def adopting(title: str, changes: HouseRules) -> Action:
    """The action that applies changes which were read from a file."""

    def perform(scene: TableScene) -> None:
        scene.declare(title, audience=GM_ONLY)
        scene.now = changed(scene.ruleset, scene.now, changes)

    return Action("adopt", "Import", perform, By.TABLE)


def try_sheet(ruleset: System[Any, Any], world: Any, character: Any) -> None:
    """A sheet that cannot be drawn would stop the whole table, so what comes from outside is tried first."""
    character = replace(character, id=character.id or "trial")
    world = replace(world, characters={**world.characters, character.id: character})
    with tried(f"The sheet of {character.name}"):
        for track in ruleset.glance(world, character).tracks:
            if track.size > MAX_BOXES and not track.bar:
                raise InputError(f"It would have more than {MAX_BOXES} boxes of {track.label}.")
        ruleset.sheet(world, character)
        ruleset.moves(world, character)
        if character.playable:
            ruleset.builder.review(world, character)


@cache
def _column_names(printed: Settings, table: str) -> frozenset[str]:
    return frozenset(columns(printed, table))


def _check_form(tables: Container[str], name: str, change: Setting) -> None:
    table, slash, _key = name.partition("/")
    if not (slash and table in tables and (change == "" or isinstance(parsed("pack", str(change)), dict))):
        raise InputError(f"{name[:60]!r} is neither a setting nor a change to a row.")


def _check_unused(world: Any, keys: Iterable[str]) -> None:
    holders = _holders(world)
    for key in filter(holders.__contains__, keys):
        raise InputError(f"{holders[key]} needs {key!r}. Hide the row instead: whoever has one keeps it.")


def _holders(world: Any) -> dict[str, str]:
    """By each word in the state that could be a row's key: who has it."""
    holders = [(each.name, each) for each in _everyone(world)]
    holders.append(("The game", replace(world, house_rules={}, ledger={})))
    return {word: name for name, holder in reversed(holders) for word in _words(holder)}


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield from re.split("[,:]", value)
    elif is_dataclass(value):
        yield from _words(tuple(getattr(value, each.name) for each in fields(value)))
    elif isinstance(value, Mapping):
        yield from _words(tuple(value.items()))
    elif isinstance(value, tuple):
        for each in value:
            yield from _words(each)


def _everyone(world: Any) -> list[Any]:
    return [*world.characters.values(), *(npc for each in world.encounters.values() for npc in each.npcs)]


def _try_rows(ruleset: System[Any, Any], world: Any, names: Iterable[str]) -> None:
    """Rows that can be picked are given to a sample character. In a long list, those that bring a new value."""
    sample, shelf_of = next(iter(ruleset.samples(world).values())), shelves(ruleset)
    plain, seen = [], set[tuple[str, str, str]]()
    for at, (table, _, key) in enumerate(name.partition("/") for name in names):
        if table in shelf_of and key in getattr(world.settings, table):
            change = world.settings.changes(table).get(key, {})
            values = {(table, name, str(value)) for name, value in change.items() if name not in _ONLY_SHOWN}
            if at >= ALL_TRIED and values <= seen:
                continue
            seen |= values
            pick, row = Pick(table, key), getattr(world.settings, table)[key]
            with tried(f"{table}, {key}"):
                shelf_of[table].describe(world, sample, pick)
            if shelf_of[table].asks(row):
                continue
            if row.modifiers:
                _try_picks(ruleset, world, sample, [pick])
            else:
                plain.append(pick)
    for start in range(0, len(plain), TRIED_TOGETHER):
        _try_picks(ruleset, world, sample, plain[start : start + TRIED_TOGETHER])


def _try_picks(ruleset: System[Any, Any], world: Any, sample: Any, picks: list[Pick]) -> None:
    """Together, as a sheet costs far more than a line on it. If that fails, singly, to name the cause."""
    try:
        try_sheet(ruleset, world, ruleset.builder.with_picks(sample, (*ruleset.builder.picks(sample), *picks)))
    except InputError as error:
        if len(picks) == 1:
            raise InputError(f"{picks[0].table}, {picks[0].key}: {error}") from None
        for pick in picks:
            _try_picks(ruleset, world, sample, [pick])


@contextmanager
def tried(what: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{what} cannot be worked out. {error}") from None
    except KeyError as error:
        raise InputError(f"{what} needs {error}, which this campaign's tables do not have.") from None
    except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError) as error:
        raise InputError(f"{what} cannot be worked out: {str(error).rstrip('.')}.") from None


def numbers_of(ruleset: System[Any, Any], world: Any, character: Any) -> dict[str, str]:
    items = (item for section in ruleset.sheet(world, character) for item in section.items)
    tracks = {track.label: f"of {track.size}" for track in ruleset.glance(world, character).tracks}
    return tracks | {item.label: f"{item.value} ({item.note})" if item.note else item.value for item in items}
