"""What rest mends as time passes."""

from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import DAY, HOUR
from shadowtable.engine.model.frozen import replace
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.core import pools, rolling
from shadowtable.rulesets.minced.core.events import Slept
from shadowtable.rulesets.minced.health import elements, fatigue, injury
from shadowtable.rulesets.minced.health.elements import afflicted
from shadowtable.rulesets.minced.health.healing import needs_aid
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene

REST, ACTIVE = "rest", "active"


ACTIVITIES = {REST: "Resting and sleeping", ACTIVE: "Up and about"}


NIGHT = 8 * HOUR


LONGEST_FIRE = 20  # Turns.


def pass_time(scene: Scene, passed: TimePassed) -> None:
    """Whoever began it out of their body does not rest."""
    away = {key for key, each in scene.world.characters.items() if stats.absent(each)}
    for key in list(scene.now.characters):
        character = scene.now.characters.get(key)
        if character and _spend(scene, character, passed.length, ACTIVE if key in away else passed.activity):
            scene.tell(Slept(key))


def _spend(scene: Scene, character: Character, length: int, activity: str) -> int:
    """Returns the nights of sleep that it held."""
    if afflicted(character):
        _burn_out(scene, character, length // ROUND)
    character = scene.current(character)
    if character.dead or not character.kind.living:
        return 0
    before, after = character.rested, character.rested + length if activity == REST else 0
    scene.edit(character).rested = after
    if not after:
        return 0
    if hours := after // HOUR - before // HOUR:
        _catch_breath(scene, character, hours)
    nights = 0 if "sleeplessness" in character.hardships else _nights(after) - _nights(before)
    if nights and needs_aid(character):
        _recover(scene, character, nights)
    return nights


def _nights(rest: int) -> int:
    """The first eight hours of a rest are a night, and so is each day after."""
    return (rest + DAY - NIGHT) // DAY


def _burn_out(scene: Scene, character: Character, turns: int) -> None:
    for _ in range(min(turns, LONGEST_FIRE)):
        if not afflicted(scene.current(character)):
            break
        elements.turn_begins(scene, character)
        elements.turn_ends(scene, character)
    if turns >= LONGEST_FIRE and afflicted(scene.current(character)):
        scene.say(f"The fire or acid on {character.name} has spent itself.", character)
        scene.lift(character, *elements.LINGERING)


def _catch_breath(scene: Scene, character: Character, hours: int) -> None:
    for cause, stages in character.fatigue.items():
        if cause != fatigue.DRAIN and cause not in character.hardships and hours:
            lifted = min(hours, stages)
            fatigue.set_stages(scene, character, cause, stages - lifted)
            if scene.now.settings.fatigue_adds:  # Otherwise the causes wear off side by side.
                hours -= lifted
    if character.harm.stun:
        scene.say(f"{character.name}'s stun clears.", character)
        injury.set_harm(scene, character, replace(scene.current(character).harm, stun=0))


def _recover(scene: Scene, character: Character, nights: int) -> None:
    world, character = scene.now, scene.current(character)
    names = ("body", "willpower") if character.build.quality("deus-vult") else ("body",)
    attribute = max(names, key=lambda name: stats.value(world, character, name))
    pool, mended = pools.attributes(world, character, attribute).titled("Recovery", "healing"), 0
    for _ in range(nights):
        if mended >= character.harm.wound:
            break
        mended += rolling.roll(scene, pool, unasked=True)
    hp = 0 if character.build.quality("insomnia") else nights * stats.value(world, character, attribute)
    injury.heal(scene, character, hp, mended)
