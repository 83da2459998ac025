"""Alerts, and IC that wakes."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.matrix import grid, presence
from shadowtable.rulesets.sr2.matrix.state import Alert, Persona
from shadowtable.rulesets.sr2.matrix.tables import Duty
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

action = Actions()


def witnesses(world: World, key: str) -> Audience:
    """The players learn what goes on in a system only while one of them is in it."""
    return EVERYONE if any(not each.npc for each in grid.deckers(world, key)) else GM_ONLY


def post(scene: Scene, key: str, *, seen: bool) -> None:
    """A node's IC comes onto the table once it is met, or roused."""
    node = grid.node(scene.now, key)
    if node.ic and not any(each.persona.post == key for each in scene.now.characters.values()):
        ice = Character(
            name=f"IC of {node.name}",
            npc=True,
            hidden=not seen,
            build=Build(picks=(Pick("ic", node.ic, node.ic_rating),)),
            persona=Persona(node=key, post=key, dormant=True),
        )
        stage.arrive(scene, ice)
    for each in scene.now.characters.values() if seen else ():
        if each.hidden and each.persona.post and each.persona.node == key:
            scene.edit(each).hidden = False


def raise_alert(scene: Scene, key: str, to: Alert | None = None) -> None:
    """By a step, unless it is told how far."""
    now = grid.alert(scene.now, key)
    raised = to or (Alert.PASSIVE if now is Alert.NONE else Alert.ACTIVE)
    if not key or now in (raised, Alert.ACTIVE):
        return
    grid.edit_node(scene, grid.system(scene.now, key)).alert = raised
    audience = witnesses(scene.now, key)
    scene.say(
        f"The system is on {raised} alert.",
        audience=audience,
        verdict=f"{raised.capitalize()} alert",
        tone=Tone.PHYSICAL,
    )
    if raised is Alert.ACTIVE:
        scene.schedule("active-alert", node=grid.system(scene.now, key))


def calm(scene: Scene, key: str) -> None:
    calmed = grid.edit_node(scene, grid.system(scene.now, key))
    calmed.alert, calmed.shuts_at = Alert.NONE, 0


@action("active-alert", "Active alert", by=By.QUEUE, topic="nodes")
def active_alert(scene: Scene) -> None:
    first, settings = scene.ask.fixed("node"), scene.world.settings
    scene.declare("A system hunts its intruder", audience=GM_ONLY)
    turns = scene.roll(Roller(None, "Turns until it shuts down", secret=True, topic="nodes"), total(2))
    grid.edit_node(scene, first).shuts_at = scene.now.clock + turns * COMBAT_TURN
    scene.schedule("shutdown", None, turns * COMBAT_TURN, node=first)
    scene.say(f"It shuts down in {counted(turns, 'turn')}.", audience=GM_ONLY)
    keys = grid.within(scene.now, first) if grid.deckers(scene.now, first) else []
    for key in keys:
        if (kind := scene.now.nodes[key].ic) and settings.ic[kind].mobile:
            post(scene, key, seen=False)
    for each in scene.now.characters.values():
        if each.persona.post in keys and not each.dead and grid.kind_of(scene.now, each).mobile:
            wake(scene, each)
        elif each.persona.jacked_in and each.persona.node in keys:
            grid.edit_persona(scene, each).fooled = tuple(
                key for key in each.persona.fooled if not _is_mobile(scene.now, key)
            )


def _is_mobile(world: World, key: str) -> bool:
    return key in world.characters and grid.kind_of(world, world.characters[key]).mobile


@action("shutdown", "A system shuts down", by=By.QUEUE, topic="nodes", quiet=True)
def shutdown(scene: Scene) -> None:
    first = scene.ask.fixed("node")
    scene.declare("A system shuts down", audience=witnesses(scene.world, first))
    if 0 < grid.node(scene.world, first).shuts_at <= scene.world.clock:
        for decker in grid.deckers(scene.world, first):
            presence.dump(scene, decker)
        calm(scene, first)


def wake(scene: Scene, ice: Character) -> None:
    grid.edit_persona(scene, ice).dormant = False
    if not scene.now.fighting(ice):
        stage.join_fight(scene, ice)


def trigger(scene: Scene, ice: Character, decker: Character, utility: str = "") -> None:
    """It has noticed the decker, whose `utility` has failed against it."""
    kind = grid.kind_of(scene.world, ice)
    persona = scene.current(decker).persona
    grid.edit_persona(scene, decker).fooled = tuple(key for key in persona.fooled if key != ice.id)
    if scene.current(ice).persona.dormant:
        scene.say(f"{ice.name} wakes: it is {kind.name}.", ice, decker)
        wake(scene, ice)
        if kind.duty is Duty.ACCESS:
            raise_alert(scene, ice.persona.post)
    if kind.duty is Duty.TAR and utility:
        loaded = tuple(key for key in persona.loaded if key != utility)
        tarred = grid.edit_persona(scene, decker)
        tarred.loaded, tarred.ruined = loaded, (*persona.ruined, *[utility] * kind.ruins)
        name = scene.world.settings.programs[utility].name
        scene.say(f"{decker.name}'s {name} crashes{', with every copy on the deck' * kind.ruins}.", decker)
        raise_alert(scene, ice.persona.post, Alert.ACTIVE)
