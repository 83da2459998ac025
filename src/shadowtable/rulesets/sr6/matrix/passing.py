"""What the rounds and the minutes do in the Matrix."""

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.rulesets.sr6.downtime import waiting
from shadowtable.rulesets.sr6.health import afflictions, statuses
from shadowtable.rulesets.sr6.matrix import harm, nodes, overwatch, persona
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Scene


def round_ends(scene: Scene) -> None:
    for who in scene.now.characters.values():
        if who.persona.access:
            overwatch.hold(scene, who)
        for tar in statuses.of_kind(who.effects, harm.TARPIT) if who.effects else ():
            if tar.details.get("fresh"):
                afflictions.note_down(scene, who, tar.key, fresh=0)
            else:
                harm.wear(scene, who, statuses.instance_of(tar), -1, harm.TARPIT)
    if scene.now.nodes:
        _untar(scene, 1)
        nodes.launch(scene)


def after_a_major(scene: Scene, rounds: int = 1) -> None:
    """Outside a fight, each Major Action is a round."""
    if not scene.now.fight:
        overwatch.hold(scene, scene.actor, rounds - 1)
        round_ends(scene)


def after_minutes(scene: Scene, length: int, *, on_the_clock: bool) -> None:
    """They count toward Overwatch either way."""
    if on_the_clock:
        nodes.launch(scene)
        waiting.spend(scene, length)
    else:
        after_a_major(scene, length // ROUND)


def _untar(scene: Scene, rounds: int) -> None:
    for key, node in scene.now.nodes.items():
        if node.tarred:
            nodes.put(scene, key, replace(node, tarred=max(0, node.tarred - rounds)))


def time_passes(scene: Scene, passed: TimePassed) -> None:
    clock = scene.now.clock
    rounds, minutes = ((clock + passed.length) // unit - clock // unit for unit in (ROUND, MINUTE))
    _untar(scene, rounds)
    for who in scene.now.characters.values():
        overwatch.hold(scene, who, rounds)
        for effect in statuses.of_kind(who.effects, harm.TARPIT, *[harm.WORN] * (not who.persona.host)):
            kind = statuses.kind_of(effect)
            if back := rounds if kind == harm.TARPIT else minutes:
                harm.wear(scene, who, statuses.instance_of(effect), -back, kind)


def turn_begins(scene: Scene, who: Character) -> None:
    if who.effects and who.effect(harm.SCRAMBLED):
        scene.schedule("scrambled", who)


def adjourn(scene: Scene) -> None:
    """Alerts are called off. Hackers reboot, and are back in AR."""
    for key, node in scene.now.nodes.items():
        if node.alarmed:
            nodes.put(scene, key, replace(node, alarmed=False))
            scene.say(f"{node.name} is no longer on alert.", audience=EVERYONE if node.known else GM_ONLY)
    for who in scene.everyone():
        if who.living and (who.effect(persona.VR) or who.persona.access or who.persona.host):
            scene.say(f"{who.name} ends their Matrix run.", who)
            harm.dump(scene, who, shock=False)
            persona.go_online(scene, who)
