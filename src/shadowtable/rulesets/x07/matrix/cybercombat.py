"""Matrix combat: Computer against Willpower, in the same turn order as everything else."""

from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.cover import UNSEEN
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.matrix import attempts, passing, presence
from shadowtable.rulesets.x07.matrix.attempts import GROUP
from shadowtable.rulesets.x07.matrix.icons import Device
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage

TOPIC = "matrix-combat"

action = Actions(Faculty.MATRIX)


class Duel(NamedTuple):
    target: Character
    device: Device
    jamming: int = 0
    modifiers: Modifiers = USUAL


def ask_duel(scene: Scene) -> Duel:
    duels = presence.duels(scene.world, scene.actor)
    target = scene.ask.character("target", "Target", (each for each, _device in duels.values()))
    return Duel(*duels[target.id], attempts.ask_jamming(scene), rolling.ask_circumstances(scene, UNSEEN))


@action.ordered(
    "matrix-attack", "Matrix attack", ask=ask_duel, group=GROUP, offered=presence.duels, topic=TOPIC
)
def matrix_attack(scene: Scene, duel: Duel) -> None:
    world, actor, target, device = scene.world, scene.actor, duel.target, duel.device
    pool = duel.modifiers.on(scene, attempts.computer_pool(scene, TOPIC, duel.jamming))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} attacks {target.name} in {device.name}",
        attempts.takes_an_action,
        lambda scene: attempts.show_up(scene, target),
        lambda scene: passing.act_in(scene, device.key),
        about=[target, device.owner],
        felt=not target.hidden,
    )
    will = replace(pools.attributes(world, target, "wil"), topic=TOPIC, needs=Faculty.MIND)
    margin = rolling.roll_resisted(scene, pool, will)
    if margin > 0:
        scene.say(
            f"{actor.name} gets through with {counted(margin, 'hit')}.",
            actor,
            target,
            verdict=f"Hit: {margin + world.settings.matrix_damage} stun",
            tone=Tone.STUN,
        )
        injury.hurt(scene, target, margin + world.settings.matrix_damage, Damage.STUN)
    else:
        scene.say(
            f"{actor.name} misses." if margin else f"{actor.name} only grazes {target.name}.",
            actor,
            target,
            verdict="Miss" if margin else "Graze",
        )
    if (visit := presence.visit_of(scene.now, target, device.key)) and actor.id not in visit.opponents:
        presence.edit_visit(scene, target, device.key).opponents = (*visit.opponents, actor.id)


def _can_withdraw(world: World, actor: Character) -> bool:
    return actor.kind is not Kind.IC and any(actor.id in visit.opponents for visit in world.matrix.visits)


@action("withdraw-persona", "Withdraw from matrix combat", group=GROUP, offered=_can_withdraw, topic=TOPIC)
def withdraw(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note("The intruder is then free to read and write.")
    scene.declare(f"{actor.name} withdraws from matrix combat")
    presence.withdraw(scene, actor)
