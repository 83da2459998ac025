"""Who is at the table."""

from dataclasses import replace
from typing import Any

from shadowtable.campaign.drafts import starting
from shadowtable.engine import stage
from shadowtable.engine.actions import Action, Actions, By
from shadowtable.engine.explained import listed
from shadowtable.engine.ruleset import Imported
from shadowtable.engine.scene import Scene
from shadowtable.engine.seats import EVERYONE, GM_ONLY, numbers_audience, player_of, sight_audience
from shadowtable.errors import InputError

action = Actions()


@action("add-samples", "Add sample characters", by=By.TABLE, group="Party")
def add_samples(scene: Scene[Any, Any]) -> None:
    samples = scene.ruleset.samples(scene.world)
    chosen = scene.ask.many("samples", "Samples", {key: sample.name for key, sample in samples.items()})
    scene.declare("New characters join the party")
    if not chosen:
        raise InputError("Tick at least one sample.")
    arrivals = [stage.arrive(scene, samples[key]) for key in chosen]
    scene.say(f"Welcome, {listed(each.name for each in arrivals)}.")
    for character in arrivals:
        starting(scene, character)


def importing(imported: Imported[Any]) -> Action:
    """The action that adds a character who was read from a file."""

    def perform(scene: Scene[Any, Any]) -> None:
        scene.declare(f"{imported.character.name} is imported")
        arrival = stage.arrive(
            scene,
            replace(imported.character, started=imported.character.started or not imported.character.draft),
        )
        for warning in imported.warnings:
            scene.say(warning, player_of(arrival))

    return Action("import", "Import", perform, By.TABLE)


@action("mark", "Set")
def mark(scene: Scene[Any, Any]) -> None:
    actor = scene.actor
    tracks = {track.key: track for track in scene.ruleset.glance(scene.world, actor).tracks}
    track = tracks[scene.ask.one("track", "Track", {key: each.label for key, each in tracks.items()})]
    marked = scene.ask.number("marked", track.label, 0, track.size, track.marked)
    title = f"{actor.name}: {track.label} {track.marked} → {marked}"
    scene.declare(title, audience=numbers_audience(actor))
    scene.ruleset.mark(scene, actor, track.key, marked)


@action("rename", "Rename", group="Sheet")
def rename(scene: Scene[Any, Any]) -> None:
    name = scene.ask.name("name", "Name", scene.actor.name)
    scene.declare(f"{scene.actor.name} is now called {name}", audience=sight_audience(scene.actor))
    if any(each.name == name and scene.seat.sees(each) for each in scene.others()):
        raise InputError(f"Someone at the table is already called {name}.")
    scene.change(scene.actor, name=name)


@action(
    "hide",
    "Hide from players",
    by=By.GM,
    group="Sheet",
    offered=lambda world, actor: actor.npc and not actor.hidden,
)
def hide(scene: Scene[Any, Any]) -> None:
    scene.declare(f"{scene.actor.name} is hidden")
    scene.change(scene.actor, hidden=True)


@action("reveal", "Reveal to players", by=By.GM, group="Sheet", offered=lambda world, actor: actor.hidden)
def reveal(scene: Scene[Any, Any]) -> None:
    scene.declare(f"{scene.actor.name} appears")
    scene.change(scene.actor, hidden=False)


@action(
    "show-npcs",
    "Hide and reveal",
    by=By.TABLE,
    group="NPCs",
    offered=lambda world, _: any_npc(world),
    quiet=True,
)
def show_npcs(scene: Scene[Any, Any]) -> None:
    npcs = [each for each in scene.everyone() if each.npc]
    seen = scene.ask.characters(
        "seen", "Players can see", npcs, (each for each in npcs if not each.hidden), required=False
    )
    appearing = [each.name for each in seen if each.hidden]
    scene.declare(
        "Someone appears" if appearing else "NPCs are hidden", audience=EVERYONE if appearing else GM_ONLY
    )
    for npc in npcs:
        scene.change(npc, hidden=npc not in seen)
    if appearing:
        scene.say(f"Now in sight: {listed(appearing)}.")


@action("remove", "Remove from the table", by=By.GM, group="Sheet")
def remove(scene: Scene[Any, Any]) -> None:
    scene.ask.note("Undo brings them back.")
    scene.declare(f"{scene.actor.name} leaves the table")
    _leave(scene, [scene.actor])


@action("remove-npcs", "Clear NPCs away", by=By.TABLE, group="NPCs", offered=lambda world, _: any_npc(world))
def remove_npcs(scene: Scene[Any, Any]) -> None:
    npcs = [each for each in scene.everyone() if each.npc]
    fallen = [each for each in npcs if scene.ruleset.glance(scene.world, each).out]
    leaving = scene.ask.characters("who", "Remove", npcs, fallen)
    scene.declare(f"Off the table: {listed(each.name for each in leaving)}")
    _leave(scene, leaving)


@action("keep-rolls", "Offers after a roll", group="Sheet", quiet=True)
def keep_rolls(scene: Scene[Any, Any]) -> None:
    keeps = scene.ask.switch("keeps", "Keep every roll without asking", scene.actor.keeps_rolls)
    title = f"{scene.actor.name} {'keeps every roll' if keeps else 'is asked before keeping a roll'}"
    scene.declare(title, audience=player_of(scene.actor))
    scene.change(scene.actor, keeps_rolls=keeps)


def any_npc(world: Any) -> bool:
    return any(each.npc for each in world.characters.values())


def _leave(scene: Scene[Any, Any], leaving: list[Any]) -> None:
    for character in leaving:
        stage.depart(scene, character)
    if scene.now.fight and not scene.now.fight.current:
        scene.ruleset.turn_order.next_turn(scene)
