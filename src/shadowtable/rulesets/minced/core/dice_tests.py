"""Success tests, opposed tests and extended tests."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Build, Talent
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import mishaps, pools, rolling, rules
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.core.rules import SKILLED, UNSKILLED
from shadowtable.rulesets.minced.health.hindrances import can
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Skill
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES, KINDS_OF_TEST, STATS

DERIVED = {
    "composure": ("charisma", "willpower"),
    "pathogens": ("body",),
    "addiction": ("body",),
    "breath": ("body",),
}
LIMBS = "object_resistance"
GLITCHES = {"plain": "A glitch", "critical": "A critical glitch"}

action = Actions(Faculty.MIND)


def may_learn(build: Build, skill: Skill) -> bool:
    talent = build.talent
    return {
        "awakened": talent.awakened,
        "adept": talent.has_chi,
        "summoner": talent.summons,
        "technomancer": talent is Talent.TECHNOMANCER,
    }.get(skill.needs, True)


def can_roll(build: Build, skill: Skill) -> bool:
    """Skills that go by Resonance are rolled only by their own actions."""
    return may_learn(build, skill) and "resonance" not in skill.attributes


def standing(dice: int) -> str:
    """Whose pool this would be."""
    if dice > 12:
        return "extraordinary"
    return {1: "amateur", 2: "professional", 3: "world class"}.get(dice // 4, "")


def skill_name(build: Build, skill: Skill) -> str:
    subject = build.subjects.get(skill.key)
    return f"{'Knowledge' if skill.knowledge else skill.name} ({subject})" if subject else skill.name


def tests(world: World, character: Character) -> dict[str, str]:
    """Everything that the character could roll."""
    skills = {
        key: skill_name(character.build, skill)
        for key, skill in world.settings.skills.items()
        if can_roll(character.build, skill)
    }
    in_order = dict(sorted(skills.items(), key=lambda each: each[1]))
    limbs = {LIMBS: STATS[LIMBS]} if stats.value(world, character, LIMBS) else {}
    return in_order | ATTRIBUTES | {key: KINDS_OF_TEST[key] for key in DERIVED} | limbs


def pool_for(world: World, character: Character, test: str, attribute: str = "") -> Pool:
    if test in ATTRIBUTES:
        return pools.attributes(world, character, test)
    if test in DERIVED:
        pool = pools.attributes(world, character, *DERIVED[test]).titled(KINDS_OF_TEST[test])
        return pool.tagged(test, *(("pathogens",) if test == "addiction" else ()))
    if test == LIMBS:
        return pools.flat(world, character, STATS[LIMBS], stats.value(world, character, LIMBS))
    if test == "dodge":
        return pools.dodge(world, character)
    pool = pools.skill(world, character, test, attribute=attribute)
    return pool.titled(skill_name(character.build, world.settings.skills[test]))


def _ask_pool(scene: Scene) -> tuple[str, Pool]:
    ask, world, actor = scene.ask, scene.world, scene.actor
    test = ask.one("test", "Test", tests(world, actor), "perception")
    ways = {"quickness": "Finesse (Quickness)", "strength": "Force (Strength)"}
    pool = pool_for(world, actor, test, ask.one("attribute", "By", ways) if test == "escape_artist" else "")
    if test == "perception" and not ask.switch("unseen", "By another sense than sight"):
        pool = pool.tagged("sight")
    return test, pool.tagged("resisting") if test in ("willpower", "composure") else pool


def ask_threshold(scene: Scene) -> int:
    """The successes that pass."""
    settings = scene.world.settings
    label = "Successes to beat" if settings.exceed_thresholds else "Successes needed"
    return rules.needed(settings, scene.ask.number("threshold", label, 1, 30, 1))


@action("test", "Make a test", group="Tests", topic="tests")
def success_test(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    test, pool = _ask_pool(scene)
    pool = _as_trained(scene.world, pool)
    threshold = ask_threshold(scene)
    jinxed = mishaps.ask_gremlins(scene, pool)
    if test == "addiction" and actor.build.quality("lightweight"):
        threshold += 3 * ask.switch("chaser", "Lightweight: straight after another drug (3 more are needed)")
    puzzling = _ask_puzzle(scene, pool)
    pool = rolling.ask_modifiers(scene, pool)
    with ask.folded(rolling.MORE):
        minutes = ask.number("minutes", "Minutes, if it is an extended test", 0, 100_000)
        in_turn = scene.world.fighting(actor) and ask.switch("in_turn", "It takes this turn's action")
        secret = scene.seat.gm and ask.switch("secret", "Secret from the players")
    rolling.show(scene, pool, threshold)
    if test in scene.world.settings.skills and (rank := standing(pool.check.dice)):
        ask.note(f"This pool is {rank}.")
    scene.declare(
        f"{actor.name}: {pool.title}",
        *([costs.simple] if in_turn else []),
        audience=GM_ONLY if secret else EVERYONE,
    )
    if not mishaps.take_time(scene, pool, minutes) or (jinxed and mishaps.gremlins_strike(scene)):
        return
    count = rolling.roll(scene, pool, secret=secret)
    passed = rules.passes(count, threshold)
    scene.say(
        "Passed." if passed else failure(scene, pool, count),
        verdict="Test passed" if passed else "Test failed",
        tone=Tone.GOOD if passed else Tone.PLAIN,
    )
    if passed and puzzling:
        scene.say("Analytical Mind: it gives away much more than usual.")


@action("ask-test", "Ask for a test", by=By.TABLE, group="Toolbar", topic="tests")
def ask_for_test(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    test = ask.one("test", "Test", _open_tests(world), "perception")
    able = [each for each in scene.everyone() if can(world, each, Faculty.MIND)]
    asked = ask.characters("who", "Who", able, (each for each in able if each.playable))
    threshold = ask_threshold(scene)
    secret = ask.switch("secret", "Roll it for them in secret")
    tags = {"perception": ["sight"], "willpower": ["resisting"], "composure": ["resisting"]}.get(test, [])
    tested = [_as_trained(world, pool_for(world, each, test).tagged(*tags)) for each in asked]
    scene.declare(
        f"The GM {'rolls' if secret else 'asks for'} {_open_tests(world)[test]}",
        about=asked,
        audience=GM_ONLY if secret else EVERYONE,
    )
    counts = scene.each(tested, lambda pool: rolling.roll(scene, pool, secret=secret))
    for who, count in zip(asked, counts, strict=True):
        passed = rules.passes(count, threshold)
        score = counted(count, "success", "successes") if count else "a glitch"
        scene.say(
            f"{who.name} {'passes' if passed else 'fails'}.",
            who,
            verdict=f"{'Passed' if passed else 'Failed'}: {score}",
            tone=Tone.GOOD if passed else Tone.PLAIN,
        )


def _as_trained(world: World, pool: Pool) -> Pool:
    on_fours = world.settings.untrained_on_fours and _untrained(world, pool)
    return replace(pool, face=UNSKILLED) if on_fours else pool


def _ask_puzzle(scene: Scene, pool: Pool) -> bool:
    if not (pool.who.build.quality("analytical-mind") and pool.tags & {"technical", "knowledge"}):
        return False
    return scene.ask.switch("puzzle", "Analytical Mind: a cipher, puzzle or complex machine (learns more)")


@action("contest", "Opposed test", group="Tests", topic="tests")
def contest(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    _test, pool = _ask_pool(scene)
    other = ask.character(
        "target", "Against", (each for each in scene.others() if can(world, each, Faculty.MIND))
    )
    their_test = ask.one(
        "theirs",
        "Who resists with",
        tests(world, other) if scene.seat.reads(other) else _open_tests(world),
        "willpower",
    )
    pool = rolling.ask_modifiers(scene, replace(pool, face=SKILLED), other)
    theirs = rolling.ask_defender(
        scene,
        replace(pool_for(world, other, their_test), face=SKILLED).tagged("resisting").needing(Faculty.MIND),
    )
    rolling.show(scene, pool)
    scene.declare(f"{actor.name}: {pool.title} against {other.name}", about=[other])
    mine = rolling.roll(scene, pool)
    net = mine and rules.net(world.settings, mine, rolling.roll(scene, theirs, against=mine))
    if net > 0:
        scene.say(f"{actor.name} wins by {net}.", verdict=f"Wins by {net}", tone=Tone.GOOD)
        if theirs.changes("disaster"):
            scene.say(f"For {other.name}, it is a critical failure.", other)
    else:
        scene.say(f"{other.name} holds. {failure(scene, pool, mine)}", other, verdict="Held off")


def _open_tests(world: World) -> dict[str, str]:
    """Without the skills that would give away what an NPC is."""
    return tests(world, Character(name="", build=Build()))


def failure(scene: Scene, pool: Pool, count: int) -> str:
    if causes := pool.changes("disaster"):
        return f"A critical failure ({causes[0].label})."
    if count:
        return "Failed."
    if not _untrained(scene.world, pool):
        return "A glitch."
    title = f"{pool.who.name} glitches at {pool.title}, untrained"
    return GLITCHES[scene.choose(None, title, GLITCHES, "plain")] + "."


def _untrained(world: World, pool: Pool) -> bool:
    return any(not stats.skill(world, pool.who, key) for key in pool.tags & world.settings.skills.keys())
