"""The Matrix actions that need no target: searching, messages and jamming."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, player_of
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.matrix import attempts, personas
from shadowtable.rulesets.minced.matrix.attempts import Hack, offer
from shadowtable.rulesets.minced.rigging import garage
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MATRIX)


def _connected(world: World, actor: Character) -> bool:
    """Any commlink will do."""
    return personas.device(world, actor) is not None


@action("matrix-search", "Matrix Search", group="Matrix", offered=_connected, topic="matrix-actions")
def matrix_search(scene: Scene) -> None:
    sought = scene.ask.text("about", "For what")
    hack = Hack.ask(scene, "matrix-search")
    if personas.jammed(scene.world):
        scene.disallow("The signal is jammed.")
    hack.declare(attempts.matrix_turn if personas.online(scene.actor) else costs.simple)
    found = hack.successes()
    result = (
        f"{counted(found, 'success', 'successes')}. The GM says what turns up" if found else "nothing turns up"
    )
    scene.say(
        f"{sought or 'The search'}: {result}.",
        verdict=f"Found: {counted(found, 'success', 'successes')}" if found else "Nothing found",
        tone=Tone.GOOD if found else Tone.PLAIN,
    )


@action("send-message", "Send Message", group="Matrix", offered=_connected, topic="matrix-actions")
def send_message(scene: Scene) -> None:
    actor = scene.actor
    to = scene.ask.character(
        "target", "To", (each for each in scene.others() if each.kind is Kind.PERSON and not each.dead)
    )
    text = scene.ask.text("text", "Message", required=True)
    if personas.jammed(scene.world):
        scene.disallow("The signal is jammed.")
    scene.declare(
        f"{actor.name} sends {to.name} a message",
        costs.free,
        about=[to],
        felt=not to.npc,
        audience=player_of(to) if actor.hidden else EVERYONE,
    )
    for audience in dict.fromkeys(filter(None, (player_of(actor), player_of(to)))) or [GM_ONLY]:
        scene.say(f"“{text}”", to, audience=audience)


@offer(action, "jam-signals", "Jam Signals")
def jam_signals(scene: Scene) -> None:
    hack = Hack.ask(scene, "jam-signals")
    hack.declare(felt=any(each.rig.jumped_into and not each.hidden for each in scene.others()))
    rounds = (hack.successes() if scene.world.settings.jamming_is_rolled else hack.pool.dice.value) - 1
    if rounds < 1:
        scene.say("The signals get through.", verdict="Not jammed")
        return
    matrix = scene.now.matrix
    scene.edit_world().matrix = replace(
        matrix, jammed_until=max(matrix.jammed_until, scene.now.clock + rounds * ROUND)
    )
    scene.say(
        f"Communications within 100 m are jammed for {counted(rounds, 'round')}.",
        verdict="Signals jammed",
        tone=Tone.EFFECT,
    )
    for rigger in list(scene.now.characters.values()):
        if rigger.rig.jumped_into:
            scene.say(f"Jamming cuts {rigger.name} off.", rigger)
            garage.jump_out(scene, rigger)
