"""Making a character: drafts, their steps and picks, and the GM's waivers."""

from dataclasses import replace
from typing import Any

from shadowtable.campaign.drafts import (
    add_pick,
    ask_for_own_item,
    configured,
    faults,
    pick_key,
    shelves,
    starting,
    waiving,
)
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.content.faults import worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.model.world import Character
from shadowtable.engine.system.builder import Shelf
from shadowtable.engine.system.system import TableScene
from shadowtable.errors import StaleError

action = Actions(Faculty.NONE)


def is_draft(_world: object, actor: Character) -> bool:
    return actor.draft


@action("new-character", "New character", by=By.TABLE, group="Party", leads_to="builder")
def new_character(scene: TableScene) -> None:
    builder = scene.ruleset.builder
    starts = {"": ("Nothing", replace(builder.blank(scene.world), name="New runner"))}
    starts |= {
        f"sample-{key}": (f"Sample: {each.name}", each)
        for key, each in scene.ruleset.samples(scene.world).items()
    }
    starts |= {each.id: (f"A copy of {each.name}", each) for each in scene.party()}
    start = starts[
        scene.ask.one("start", "Start from", {key: label for key, (label, _start) in starts.items()})
    ][1]
    name = scene.ask.name("name", "Name", start.name)
    scene.declare(f"A new character: {name}")
    stage.arrive(scene, replace(builder.copy(start), name=name, draft=True))


@action("build", "Build", offered=is_draft, quiet=True)
def build(scene: TableScene) -> None:
    actor, key = scene.actor, scene.ask.fixed("step")
    step = next((each for each in scene.ruleset.builder.steps if each.key == key), None)
    if step is None or step.edit is None:
        raise StaleError("That step has nothing to fill in.")
    built = step.edit(scene.ask, scene.world, actor)
    scene.declare(f"{actor.name}: {step.title}", audience=player_of(actor))
    _rebuild(scene, built)


@action("pick", "Add", offered=is_draft, quiet=True)
def pick(scene: TableScene) -> None:
    actor, shelf = scene.actor, _shelf(scene)
    key = scene.ask.fixed("key")
    if key not in getattr(scene.world.settings, shelf.table):
        raise StaleError("That is not on offer.")
    _add(scene, shelf, configured(scene, shelf, Pick(shelf.table, key)), actor)


@action("invent", "Add your own", offered=is_draft, quiet=True)
def invent(scene: TableScene) -> None:
    shelf = _shelf(scene)
    _add(scene, shelf, configured(scene, shelf, ask_for_own_item(scene, shelf)), scene.actor)


@action("repick", "Change", offered=is_draft, quiet=True)
def repick(scene: TableScene) -> None:
    old, others = _picked(scene)
    shelf = shelves(scene.ruleset)[old.table]
    _add(scene, shelf, configured(scene, shelf, old), scene.ruleset.builder.with_picks(scene.actor, others))


@action("unpick", "Remove", offered=is_draft, quiet=True)
def unpick(scene: TableScene) -> None:
    actor, (old, others) = scene.actor, _picked(scene)
    scene.declare(f"{actor.name} gives up {scene.world.settings.row(old).name}", audience=player_of(actor))
    _rebuild(scene, scene.ruleset.builder.with_picks(actor, others))


@action("waive", "Waive", by=By.GM, offered=is_draft)
def waive(scene: TableScene) -> None:
    actor, fault = scene.actor, scene.ask.fixed("fault")
    meant = [each for each in faults(scene.ruleset, scene.world, actor) if each == fault]
    if not meant:
        raise StaleError("The build has changed since. Look at it again.")
    scene.declare(f"The GM waives a rule for {actor.name}", audience=player_of(actor))
    scene.say(fault)
    scene.put(waiving(actor, meant))


@action("finish-build", "Finish", offered=is_draft, leads_to="")
def finish_build(scene: TableScene) -> None:
    actor = scene.actor
    for fault in faults(scene.ruleset, scene.world, actor):
        scene.disallow(f"{fault} Mend it, or have the GM waive it." if not scene.seat.gm else fault)
    budgets = scene.ruleset.builder.review(scene.world, actor).budgets
    unspent = [
        f"{each.label} {each.allowed - each.spent:,}{each.unit}"
        for each in budgets
        if each.forfeit and each.spent < each.allowed
    ]
    if unspent and not actor.started:
        scene.ask.warn(f"Left unspent, and lost: {', '.join(unspent)}.")
    scene.ask.note("From here on, changes are earned or bought in play.")
    scene.declare(f"{actor.name} is ready to run")
    scene.edit(actor).draft = False
    if actor.started:
        finished = scene.edit(actor)
        finished.waived, finished.waived_up_to = (), {}
    else:
        starting(scene, actor)


@action(
    "reopen-build",
    "Open in the builder",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: actor.playable and not actor.draft,
    at_once=True,
    leads_to="builder",
)
def reopen_build(scene: TableScene) -> None:
    actor = scene.actor
    scene.ask.note("Changes in the builder are free. Nothing that they have already counts against them.")
    scene.declare(f"{actor.name} is a draft again")
    reopened = replace(actor, draft=True, started=True, waived=(), waived_up_to={})
    scene.put(waiving(reopened, faults(scene.ruleset, scene.world, reopened)))


def _shelf(scene: TableScene) -> Shelf[Any, Any]:
    shelf = shelves(scene.ruleset).get(scene.ask.fixed("table"))
    if shelf is None:
        raise StaleError("That is not on offer.")
    return shelf


def _picked(scene: TableScene) -> tuple[Pick, tuple[Pick, ...]]:
    """The pick that the button names, and all the others."""
    key, picks = scene.ask.fixed("pick"), scene.ruleset.builder.picks(scene.actor)
    found = next((each for each in picks if pick_key(each) == key), None)
    if found is None:
        raise StaleError("That is no longer part of the build.")
    return found, tuple(each for each in picks if each is not found)


def _add(scene: TableScene, shelf: Shelf[Any, Any], new: Pick, to: Character) -> None:
    item = shelf.describe(scene.world, to, new)
    scene.ask.note(" · ".join(filter(None, (item.label, item.value, item.note))))
    built = add_pick(scene.ruleset, scene.world, shelf, to, new)
    scene.declare(f"{to.name} takes {item.label}", about=[to], audience=player_of(to))
    # In one step from the actor, or a pick that is only changed would count as given up.
    _rebuild(scene, scene.ruleset.builder.with_picks(scene.actor, tuple(scene.ruleset.builder.picks(built))))


def _rebuild(scene: TableScene, built: Character) -> None:
    """What the GM gives someone who is in play needs no waiver."""
    scene.put(built)
    if scene.seat.gm and built.started:
        before = faults(scene.ruleset, scene.world, scene.actor)
        scene.put(waiving(built, worsened(before, faults(scene.ruleset, scene.now, built))))
