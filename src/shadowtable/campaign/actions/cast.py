"""Who is at the table."""

from dataclasses import replace
from typing import Any

from shadowtable.campaign.drafts import starting
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Action, Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, numbers_audience, player_of, sight_audience
from shadowtable.engine.model.world import Stance
from shadowtable.engine.system.parts import Imported
from shadowtable.engine.system.system import TableScene
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError, InputError

SIDES = {Stance.FOE: "A foe", Stance.NEUTRAL: "Neutral", Stance.ALLY: "An ally"}

action = Actions(Faculty.NONE)


@action("add-samples", "Add sample characters", by=By.TABLE, group="Party")
def add_samples(scene: TableScene) -> None:
    samples = scene.ruleset.samples(scene.world)
    chosen = scene.ask.many("samples", "Samples", {key: sample.name for key, sample in samples.items()})
    scene.ask.want(chosen, "Tick at least one sample.")
    scene.declare("New characters join the party")
    arrivals = [stage.arrive(scene, samples[key]) for key in chosen]
    scene.say(f"Welcome, {listed(each.name for each in arrivals)}.", *arrivals)
    for character in arrivals:
        starting(scene, character)


def importing(imported: Imported[Any]) -> Action:
    """The action that adds a character who was read from a file."""

    def perform(scene: TableScene) -> None:
        scene.declare(f"{imported.character.name} is imported")
        arrival = stage.arrive(
            scene,
            replace(imported.character, started=imported.character.started or not imported.character.draft),
        )
        for warning in imported.warnings:
            scene.say(warning, audience=player_of(arrival))

    return Action("import", "Import", perform, By.TABLE)


@action("mark", "Set")
def mark(scene: TableScene) -> None:
    actor = scene.actor
    tracks = {track.key: track for track in scene.ruleset.glance(scene.world, actor).tracks}
    track = tracks[scene.ask.one("track", "Track", {key: each.label for key, each in tracks.items()})]
    marked = scene.ask.number("marked", track.label, 0, track.size, track.marked)
    if scene.ruleset.glance(scene.world, actor).dead and not scene.seat.gm:
        raise IllegalError(f"{actor.name} is dead. Only the GM can change that.")
    title = f"{actor.name}: {track.label} {track.marked} → {marked}"
    scene.declare(title, audience=numbers_audience(actor))
    scene.ruleset.health.mark(scene, actor, track.key, marked)


@action("rename", "Rename", group="Sheet")
def rename(scene: TableScene) -> None:
    name = scene.ask.name("name", "Name", scene.actor.name)
    if any(each.name == name and scene.seat.sees(each) for each in scene.others()):
        raise InputError(f"Someone at the table is already called {name}.")
    scene.declare(f"{scene.actor.name} is now called {name}", audience=sight_audience(scene.actor))
    draft = scene.edit(scene.actor)
    draft.name, draft.stem = name, scene.actor.stem and name


@action(
    "hide",
    "Hide from players",
    by=By.GM,
    group="Sheet",
    offered=lambda world, actor: actor.npc and not actor.hidden,
)
def hide(scene: TableScene) -> None:
    scene.declare(f"{scene.actor.name} is hidden")
    scene.edit(scene.actor).hidden = True


@action("reveal", "Reveal to players", by=By.GM, group="Sheet", offered=lambda world, actor: actor.hidden)
def reveal(scene: TableScene) -> None:
    scene.declare(f"{scene.actor.name} appears")
    scene.edit(scene.actor).hidden = False


@action(
    "show-npcs",
    "Hide and reveal",
    by=By.TABLE,
    group="NPCs",
    offered=lambda world, _: any_npc(world),
    quiet=True,
)
def show_npcs(scene: TableScene) -> None:
    npcs = [each for each in scene.everyone() if each.npc]
    seen = scene.ask.characters(
        "seen", "Players can see", npcs, (each for each in npcs if not each.hidden), required=False
    )
    appearing = [each for each in seen if each.hidden]
    scene.declare(
        "Someone appears" if appearing else "NPCs are hidden", audience=EVERYONE if appearing else GM_ONLY
    )
    for npc in npcs:
        scene.edit(npc).hidden = npc not in seen
    if appearing:
        scene.say(f"Now in sight: {listed(each.name for each in appearing)}.", *appearing)


@action("set-side", "Change sides", by=By.GM, group="Sheet", offered=lambda world, actor: actor.npc)
def set_side(scene: TableScene) -> None:
    actor, stance = scene.actor, ask_stance(scene.ask, scene.actor.stance)
    scene.declare(f"{actor.name} is now {SIDES[stance].lower()}")
    for each in scene.everyone():
        if actor.id in (each.id, each.owner):
            scene.edit(each).stance = stance


def ask_stance(ask: Form, usual: Stance = Stance.FOE) -> Stance:
    return Stance(ask.one("side", "Side", {each.value: name for each, name in SIDES.items()}, usual.value))


@action("keep-rolls", "Set my dice", group="Sheet", quiet=True)
def keep_rolls(scene: TableScene) -> None:
    actor = scene.actor
    real = actor.playable and scene.ask.switch("real", "I roll real dice", actor.real_dice)
    if real:
        scene.ask.note("The table then asks for every roll that you know of, and never throws one for you.")
    keeps = scene.ask.switch("keeps", "Keep every roll without asking", actor.keeps_rolls)
    habit = "rolls real dice" if real else "keeps every roll" if keeps else "is asked before keeping a roll"
    scene.declare(f"{actor.name} {habit}", audience=player_of(actor))
    draft = scene.edit(actor)
    draft.keeps_rolls, draft.real_dice = keeps, real


def any_npc(world: Any) -> bool:
    return any(each.npc for each in world.characters.values())
