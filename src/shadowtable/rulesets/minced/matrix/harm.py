"""Matrix damage, biofeedback and dump shock landing on a character."""

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.health import fatigue, injury
from shadowtable.rulesets.minced.matrix import personas, rules
from shadowtable.rulesets.minced.matrix.rules import STEP
from shadowtable.rulesets.minced.matrix.state import Run
from shadowtable.rulesets.minced.state import Character, Scene
from shadowtable.rulesets.minced.tables import Damage

DUMP_SHOCK = "dump shock"


def hit(scene: Scene, victim: Character, damage: int, searing: int = 0, *, biostun: bool = False) -> None:
    """`searing` is the biofeedback that the attacker's programs add."""
    victim = scene.current(victim)
    with personas.editing_run(scene, victim) as run:
        run.last_hit = damage
    destroyed = False
    if personas.is_technomancer(victim):
        injury.stun(scene, victim, damage // STEP)
    else:
        most = personas.integrity(scene.now, victim)
        lost = min(most, victim.persona.damage + damage)
        personas.edit_persona(scene, victim).damage = lost
        scene.say(f"{victim.name} has {most - lost} IP left.", victim, audience=numbers_audience(victim))
        destroyed = lost == most
    biofeedback(scene, victim, rules.biofeedback(scene.now.settings, damage) + searing, stuns=biostun)
    if destroyed:
        dump(scene, victim, "their persona is destroyed")
    else:
        check_grip(scene, victim)


def biofeedback(scene: Scene, victim: Character, amount: int, *, stuns: bool = False) -> None:
    world, victim = scene.now, scene.current(victim)
    amount -= stats.value(world, victim, "biofeedback")
    if amount <= 0 or victim.dead or personas.is_digital(victim):
        return
    if victim.build.quality("spike-resistance"):
        amount -= rolling.roll(
            scene, pools.defend(world, victim).titled("Spike Resistance", "matrix-damage").needing(Faculty.MIND)
        )
    if amount > 0:
        scene.say(f"Biofeedback burns {victim.name}.", victim)
        injury.hurt(scene, victim, amount, Damage.STUN if stuns else Damage.PURE)


def check_grip(scene: Scene, character: Character) -> None:
    """They are dumped once they are knocked out, or have no Matrix initiative left."""
    world, character = scene.now, scene.current(character)
    if not personas.online(character):
        return
    if stats.is_out(world, character):
        dump(scene, character, "they are out")
    elif personas.initiative(world, character) <= 0:
        dump(scene, character, "their initiative is gone")


def dump(scene: Scene, character: Character, why: str) -> None:
    character = scene.current(character)
    run = character.persona.run
    if personas.is_digital(character):
        injury.kill(scene, character)
        return
    leave(scene, character)
    if character.dead:
        return
    scene.say(
        f"{character.name} is dumped from the Matrix: {why}.", character, verdict="Dumped out", tone=Tone.STUN
    )
    if run.hidden and character.build.quality("fade-to-black"):
        scene.say(f"{character.name} fades to black, and suffers no dump shock.", character)
        return
    shock = rules.dump_shock(scene.now.settings, run.last_hit, run.turns)
    biofeedback(scene, character, shock.biofeedback)
    injury.stun(scene, character, shock.stun)
    fatigue.set_stages(scene, character, DUMP_SHOCK, stats.MILD)


def leave(scene: Scene, character: Character) -> None:
    scene.lift(character, stats.ONLINE, "dissonant")
    persona = personas.edit_persona(scene, character)
    persona.run, persona.jacked_in, persona.offline = Run(), 0, 0
    disengage(scene, character)


def disengage(scene: Scene, character: Character) -> None:
    """Nobody is under their attack any longer."""
    for other in list(scene.now.characters.values()):
        if other.persona.run.attacker == character.id:
            with personas.editing_run(scene, other) as run:
                run.attacker = ""
