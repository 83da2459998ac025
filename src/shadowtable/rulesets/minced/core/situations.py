"""The modifiers that are more than a number in a table: expertise, poor sight, and a few qualities."""

from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.core import passives, pools
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.state import Character, Scene, World

SHAKEN = "shaken"
EAGLE_EYE = 3
_SIGHT_IS_SETTLED = frozenset({"sight", "perception", "knowledge", "magic", "matrix"})
_FIXED_INTERESTS = {"grease-monkey": "engineering", "schooled-on-the-streets": "street"}
_NAMED_INTERESTS = ("brand-loyalty", "multicultural", "aged")


def ask_expertise(scene: Scene, pool: Pool) -> Pool:
    """Specializations and interests."""
    ask, build, dice = scene.ask, pool.who.build, pool.settings.specialization_dice
    for key, field in sorted(build.specializations.items()):
        if key in pool.tags and ask.switch(f"special_{key}", f"Specialization: {field} (+{dice} dice)"):
            pool = pool.plus(field, dice)
    if build.quality("grease-monkey") and "driving" in pool.tags:
        trained = any(key in pool.tags and rating for key, rating in build.skills.items())
        if trained and ask.switch("repair", f"Grease Monkey: a repair (+{dice} dice)"):
            pool = pool.plus("Repair", dice)
    if "knowledge" in pool.tags and _is_of_interest(scene, pool, build):
        pool = pool.plus("Interest", dice).plus("Aged", 2 * build.quality("aged"))
    return pool


def _is_of_interest(scene: Scene, pool: Pool, build: Build) -> bool:
    if any(build.quality(key) and skill in pool.tags for key, skill in _FIXED_INTERESTS.items()):
        return True
    named = [build.option(key) or "a lifelong interest" for key in _NAMED_INTERESTS if build.quality(key)]
    return bool(named) and scene.ask.switch("interest", f"It concerns {' or '.join(named)}")


def ask_qualities(scene: Scene, pool: Pool) -> Pool:
    ask, world, who = scene.ask, scene.world, pool.who
    build, social = who.build, "charisma_tests" in pool.tags and "magic" not in pool.tags
    streetwise = (
        build.quality("schooled-on-the-streets") and "knowledge" in pool.tags and "street" not in pool.tags
    )
    if streetwise and ask.switch("streetwise", "Schooled On The Streets: use half the Street pool"):
        street = pools.skill(world, who, "street").plus("Interest", world.settings.specialization_dice)
        pool = replace(pool, parts=(Part("Half of Street", street.dice.value // 2),))
    if social and build.quality("biggest-badass-on-the-streets"):
        label = "Biggest Badass On the Streets: add Street Cred, less their professional rating"
        if ask.switch("badass", label):
            rating = ask.number("professional", "Their professional rating", 0, 12)
            pool = pool.plus("Street Cred", max(0, stats.value(world, who, "street_cred") - rating))
    if (social or "technical" in pool.tags) and build.quality("creature-of-comfort"):
        pool = pool.plus(
            "Creature of Comfort", -ask.number("slumming", "Lifestyle levels lost", 0, 5, slumming(world, who))
        )
    if "perception" in pool.tags and build.quality("aips"):
        pool = pool.plus("AIPS", -ask.number("noise", "AIPS: the noise here", 0, 99, world.matrix.noise))
    if build.quality("computer-illiterate") and "matrix" not in pool.tags and "technical" in pool.tags:
        label = "Computer Illiterate: with computers or commlinks (−5 dice)"
        if ask.switch("computers", label, is_electronic(pool)):
            pool = pool.tagged("matrix")
    return _ask_sight(scene, _ask_social(scene, pool))


def _ask_social(scene: Scene, pool: Pool) -> Pool:
    """Not everything that goes by Charisma is social."""
    doubtful = "charisma_tests" in pool.tags and not pool.tags & {"social", "magic"}
    if not (doubtful and pool.who.build.quality("aggressively-passive-aggressive")):
        return pool
    label = "Aggressively Passive-Aggressive: it is a social test (failure is critical)"
    return pool.tagged("social") if scene.ask.switch("social", label) else pool


def _ask_sight(scene: Scene, pool: Pool) -> Pool:
    if not pool.who.build.quality("blind") or pool.tags & _SIGHT_IS_SETTLED:
        return pool
    doubtful = pool.tags & pool.settings.skills.keys()
    return (
        pool.tagged("sight")
        if doubtful and scene.ask.switch("visual", "Blind: it needs sight (−8 dice)")
        else pool
    )


def is_electronic(pool: Pool) -> bool:
    skills = pool.settings.skills
    return any(skills[key].group == "electronics" for key in pool.tags & skills.keys())


def slumming(world: World, character: Character) -> int:
    """How many levels a Creature of Comfort lives below what they are used to."""
    lifestyles, used_to = world.settings.lifestyles, character.build.option("creature-of-comfort")
    if not (used_to and character.lifestyle):
        return 0
    return max(0, lifestyles[used_to].level - lifestyles[character.lifestyle].level)


def vision_penalty(world: World, character: Character, penalty: int) -> int:
    build = character.build
    if penalty and build.quality("night-blindness"):
        penalty += 1
    if build.quality("eagle-eye") and not passives.has_artificial_eyes(world.settings, build):
        penalty -= EAGLE_EYE
    return max(0, penalty - stats.value(world, character, "vision"))


def ask_vision(scene: Scene, pool: Pool) -> Pool:
    if "sight" not in pool.tags:
        return pool
    penalty = scene.ask.number("vision", "Dice lost to poor visibility", 0, 12)
    if not penalty:
        return pool
    build = pool.who.build
    if build.metatype and (vision := pool.settings.metatypes[build.metatype].vision):
        scene.ask.note(f"{pool.who.name} has {vision} vision: leave out what that sees through.")
    clumsy = "driving" in pool.tags and build.quality("accident-prone")
    return pool.plus("Visibility", -vision_penalty(scene.world, pool.who, penalty) * (2 if clumsy else 1))


def best_skill(world: World, character: Character) -> str:
    """Among equals, one that was learned comes before an innate one."""
    skills = world.settings.skills
    return max(skills, key=lambda key: (stats.skill(world, character, key), not skills[key].innate))


def shake(scene: Scene, character: Character) -> None:
    """Loss of Confidence sets in."""
    best = best_skill(scene.now, character)
    about = "It lasts until they do something to win their confidence back."
    scene.affect(character, Effect(SHAKEN, "Loss of Confidence", (Modifier(best, -2),), about=about))


def glitched(scene: Scene, pool: Pool) -> None:
    who = pool.who
    if not who.build.quality("loss-of-confidence") or best_skill(scene.world, who) not in pool.tags:
        return
    if who.id in scene.now.characters and not scene.current(who).effect(SHAKEN):
        shake(scene, who)
        scene.say(f"{who.name} loses confidence again.", who, audience=numbers_audience(who))
