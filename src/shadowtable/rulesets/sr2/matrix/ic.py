"""What IC does with its action, besides attacking."""

from shadowtable.engine.actions.action import Actions, By, no_inputs
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import rolling
from shadowtable.rulesets.sr2.matrix import alarms, cybercombat, grid, pools, presence, rules
from shadowtable.rulesets.sr2.matrix.grid import MATRIX
from shadowtable.rulesets.sr2.matrix.state import Alert
from shadowtable.rulesets.sr2.matrix.tables import Duty, Role
from shadowtable.rulesets.sr2.settings import COMBAT_TURN
from shadowtable.rulesets.sr2.state import Character, Scene, World

HUNT, TRACE, ALARM, ERASE = "Hunt the decker", "Trace the decker", "Raise the alert", "Erase the file"

action = Actions(Faculty.MATRIX)


def quarry(world: World, ice: Character) -> Character | None:
    """A decker in its system, the nearest first."""
    intruders = [each for each in grid.deckers(world, ice.persona.node) if each.opposes(ice)]
    return min(intruders, key=lambda each: each.persona.node != ice.persona.node, default=None)


def task(world: World, ice: Character) -> str:
    """What it would do now, if anything."""
    if not ice.build.ice or ice.persona.dormant or not (decker := quarry(world, ice)):
        return ""
    kind, persona = grid.kind_of(world, ice), ice.persona
    if kind.duty is Duty.TRACE:
        return "" if persona.tracing else TRACE
    if kind.duty is Duty.ACCESS:
        return ALARM if persona.post and grid.alert(world, persona.post) is not Alert.ACTIVE else ""
    if kind.duty is Duty.SCRAMBLE:
        return ERASE if grid.here(world, ice).file else ""
    hunts = kind.mobile and decker.persona.node != persona.node
    return HUNT if hunts and grid.alert(world, persona.post) is Alert.ACTIVE else ""


@action.ordered("ic-acts", "IC acts", ask=no_inputs, group=MATRIX, offered=task, topic="ic")
def acts(scene: Scene, _order: None) -> None:
    world, ice = scene.world, scene.actor
    doing, decker = task(world, ice), quarry(world, ice)
    assert decker is not None
    scene.ask.note(f"{doing}.")
    scene.declare(f"{ice.name} acts", costs.takes(costs.COMPLEX))
    if doing == HUNT:
        key = grid.towards(world, ice.persona.node, decker.persona.node)
        grid.edit_persona(scene, ice).node = key
        scene.say(f"{ice.name} moves to {grid.node(world, key).name}.", audience=GM_ONLY)
        if key == decker.persona.node and not decker.npc:
            scene.edit(ice).hidden = False
            scene.say(
                f"{ice.name} has found {decker.name}.", ice, decker, verdict="IC arrives", tone=Tone.PHYSICAL
            )
    elif doing == ALARM:
        alarms.raise_alert(scene, ice.persona.post)
    elif doing == TRACE:
        _trace(scene, ice, decker)
    elif ice.persona.harried:
        grid.edit_persona(scene, ice).harried = False
        scene.say(f"{ice.name} is kept too busy to erase its file.", verdict="File safe", tone=Tone.GOOD)
    else:
        grid.edit_node(scene, ice.persona.node).file = None
        scene.say(f"{ice.name} erases its file.", verdict="File erased", tone=Tone.PHYSICAL)


def _trace(scene: Scene, ice: Character, decker: Character) -> None:
    successes = rolling.roll(scene, pools.by_ic(scene.world, ice, "Tracing", decker, Role.MASKING)).successes
    if not successes:
        scene.say(f"{ice.name} finds no trail.", verdict="No trail")
        return
    turns = rules.turns(successes)
    grid.edit_persona(scene, ice).tracing = decker.id
    scene.schedule("trace-ends", ice, turns * COMBAT_TURN)
    scene.say(
        f"{ice.name} is on {decker.name}'s trail.", ice, decker, verdict="Being traced", tone=Tone.PHYSICAL
    )
    scene.say(f"It finishes in {counted(turns, 'turn')}.", audience=GM_ONLY)


@action("trace-ends", "A trace ends", by=By.QUEUE, topic="ic", quiet=True)
def trace_ends(scene: Scene) -> None:
    world, ice = scene.world, scene.actor
    decker, kind = world.characters.get(ice.persona.tracing), grid.kind_of(world, ice)
    scene.declare(f"{ice.name} finishes its trace", felt=bool(decker and not decker.hidden))
    if not decker:
        return
    scene.say(f"The system knows where {decker.name} is.", decker, verdict="Traced", tone=Tone.PHYSICAL)
    if kind.burns:
        cybercombat.burn(scene, ice, decker, grid.rating(world, ice) // 2)
    resting = grid.edit_persona(scene, ice)
    resting.tracing, resting.dormant = "", True
    if kind.dumps or presence.obstacle(scene.now, scene.current(decker)):
        presence.dump(scene, decker)
