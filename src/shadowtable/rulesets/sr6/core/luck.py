"""Edge that is spent or awarded apart from any roll."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6.core import edge
from shadowtable.rulesets.sr6.health import injury
from shadowtable.rulesets.sr6.state import Scene
from shadowtable.rulesets.sr6.tables import Damage

HASTE = 3
USES = {
    "initiative": (1, f"+{HASTE} Initiative"),
    "give": (2, "give an ally 1 Edge"),
    "strip": (2, "take 1 Edge from a foe"),
    "stun": (3, "heal a Stun box"),
    "physical": (4, "heal a Physical box"),
    "luck": (5, "a lucky event"),
}

action = Actions()


@action("spend-edge", "Spend Edge", group="Edge", offered=edge.points, needs=Faculty.LIFE, topic="edge")
def spend_edge(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    left, monitor = edge.spendable(world, actor), actor.monitor
    if not left:
        raise IllegalError(f"{actor.name} cannot spend Edge now.")
    idle = {"initiative": not world.fighting(actor), "stun": not monitor.stun, "physical": not monitor.physical}
    options = {
        key: f"{cost}: {text}" for key, (cost, text) in USES.items() if cost <= left and not idle.get(key)
    }
    use = ask.one("use", "On", options)
    cost, text = USES[use]
    living = (each for each in scene.others() if not each.dead)
    other = ask.character("who", "Who", living) if use in ("give", "strip") else actor
    wish = ask.text("wish", "What happens, as agreed with the GM", required=True) if use == "luck" else ""
    scene.declare(f"{actor.name} spends Edge", edge.price(cost, text), felt=use == "strip")
    if use == "initiative" and (turn := scene.now.turn(actor)):
        scene.edit_turn(actor).rolled = turn.rolled + HASTE
    elif use == "give":
        edge.gain(scene, other, f"from {actor.name}", actor)
    elif use == "strip":
        edge.lose(scene, other, 1)
        scene.say(f"{other.name} loses 1 Edge, if they had any.", other, verdict="Loses 1 Edge")
    elif use == "luck":
        scene.say(wish, verdict="A lucky break", tone=Tone.GOOD)
    else:
        injury.heal(scene, actor, 1, Damage(use))


@action("award-edge", "Award Edge", by=By.GM, group="Edge", needs=Faculty.MIND, topic="edge")
def award_edge(scene: Scene) -> None:
    why = scene.ask.text("why", "For", "the circumstances", most=100)
    scene.declare(f"{scene.actor.name} has the advantage")
    edge.gain(scene, scene.actor, why or "the circumstances")
