"""What a scene holds, and playing it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from shadowtable.campaign.actions import scenes
from shadowtable.campaign.actions.clearing import ask_clearing
from shadowtable.campaign.actions.drawing import giving
from shadowtable.campaign.drafts import shelves
from shadowtable.engine.actions.forms import MAX_TEXT
from shadowtable.engine.content.settings import Pick
from shadowtable.errors import InputError, StaleError
from shadowtable.runs.contents import MOST_NUYEN, MOST_OF_ONE, MOST_ROWS, Contents, Find, Readied
from shadowtable.runs.names import MAX_TITLE
from shadowtable.runs.notes import Kind, Note
from shadowtable.simulation.difficulty import resizing
from shadowtable.simulation.plan import MOST_OF_A_KIND
from shadowtable.store import notes
from shadowtable.web.prep.desk import Change, Desk


def play(desk: Desk) -> None:
    scene, contents = _scene(desk), Contents.of(desk.note)
    if scene.key in desk.state.world.played:
        desk.ask.warn("It has been played before. Its opposition and devices come onto the table once more.")
    state = desk.state
    clearing = ask_clearing(desk.ask, state.ruleset, state.world, scene.key)
    desk.declare(f"Play {scene.title}", "Play this scene")
    desk.perform(scenes.playing(state.system, scene.key, scene.title, contents.things, contents.haul, clearing))
    desk.then = "./"


def end_scene(desk: Desk) -> None:
    clearing = ask_clearing(desk.ask, desk.state.ruleset, desk.state.world)
    desk.declare("End the scene", "End it")
    desk.perform(scenes.ending(clearing))


def remove_map(desk: Desk) -> None:
    desk.declare("Remove the map", "Remove")
    desk.perform(giving(_scene(desk).key, desk.note.title, None))


def count(desk: Desk) -> None:
    number = desk.ask.number("count", desk.about, 0, MOST_OF_A_KIND, 1)
    desk.declare("How many", "Set")
    desk.perform(resizing(desk.key, desk.about, number))


def nuyen(desk: Desk) -> None:
    amount = desk.ask.number("nuyen", "Nuyen", 0, MOST_NUYEN, Contents.of(desk.note).nuyen)
    desk.declare("Nuyen to be found", "Save")
    _restock(desk, lambda contents: {"nuyen": amount})


def add_loot(desk: Desk) -> None:
    ask, world = desk.ask, desk.state.world
    shop = {table: shelf for table, shelf in shelves(desk.state.ruleset).items() if shelf.price}
    kinds = {table: each.title or world.settings.tables()[table].title for table, each in shop.items()}
    if table := ask.one("table", "Kind", {"": "Anything"} | kinds):
        row = ask.row("key", "Item", getattr(world.settings, table).values())
        name, key, usual = row.name, row.key, _price(shop[table], world, Pick(table, row.key))
    else:
        name, key, usual = ask.text("name", "What", required=True, most=MAX_TITLE), "", 0
    price = ask.number(f"price_{key}" if key else "price", "Worth, each", 0, MOST_NUYEN, usual)
    find = Find(
        name=name[:MAX_TITLE],
        price=price,
        count=ask.number("count", "How many", 1, MOST_OF_ONE, 1),
        table=table,
        key=key,
    )
    desk.declare("Add loot", "Add it")
    _restock(desk, lambda contents: {"loot": _within_bounds([*contents.loot, find])})


def remove_loot(desk: Desk) -> None:
    """It is about the row's name, which makes sure of its place."""
    at = desk.ask.number("at", "Row", 0, MOST_ROWS)
    desk.declare(f"Remove {desk.about}", "Remove")
    _restock(desk, lambda old: {"loot": [x for n, x in enumerate(old.loot) if (n, x.name) != (at, desk.about)]})


def prepare(desk: Desk) -> None:
    """It is about a thing that the scene has, or else about none."""
    system, contents = desk.state.system, Contents.of(_scene(desk))
    old = next((each for each in contents.prepared if each.key == desk.about), None)
    if desk.about and old is None:
        raise StaleError("That is no longer in the scene.")
    actions = {key: each.label for key, each in scenes.preparable(system).items()}
    action = old.action if old else desk.ask.one("what", "What", actions)
    earlier = contents.things[: contents.prepared.index(old) if old else None]
    with desk.ask.inner(f"{action}.", old.values if old else {"secret": "on"}) as form:
        title = scenes.rehearse(system, desk.state.world, earlier, action, form)
    desk.ask.notes += [*form.notes, *form.wants]
    desk.declare(old.title if old else "Prepare something", "Save")
    new = Readied(key=desk.about or desk.new_key, title=title[:MAX_TEXT], action=action, values=form.values)
    _restock(
        desk, lambda now: {"prepared": _within_bounds(list({x.key: x for x in (*now.prepared, new)}.values()))}
    )


def remove_prepared(desk: Desk) -> None:
    desk.declare("Remove it", "Remove")
    _restock(desk, lambda old: {"prepared": [each for each in old.prepared if each.key != desk.about]})


def _scene(desk: Desk) -> Note:
    if desk.note.kind is not Kind.SCENE or desk.note.deleted:
        raise StaleError(f"{desk.note.title} is not a scene, or is in the bin.")
    return desk.note


def _restock(desk: Desk, edit: Callable[[Contents], dict[str, Any]]) -> None:
    def restocked(scene: Note) -> Note:
        contents = Contents.of(scene)
        return contents.model_copy(update=edit(contents)).put_in(scene)

    notes.change(desk.campaign, _scene(desk), restocked)


def _within_bounds(rows: list[Any]) -> list[Any]:
    if len(rows) > MOST_ROWS:
        raise InputError(f"A scene holds at most {MOST_ROWS} of these.")
    return rows


def _price(shelf: Any, world: Any, pick: Pick) -> int:
    """A shop names its price to someone."""
    for buyer in world.characters.values():
        with suppress(InputError):
            return min(MOST_NUYEN, max(0, int(shelf.price(world, buyer, pick))))
    return 0


CHANGES: list[Change] = [
    play,
    end_scene,
    remove_map,
    count,
    nuyen,
    add_loot,
    remove_loot,
    prepare,
    remove_prepared,
]
