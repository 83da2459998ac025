"""The qualities that call for a test or a deed."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import MINUTE, SECOND, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.widgets import Button
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import arms, costs
from shadowtable.rulesets.minced.combat.blows import PRETTY
from shadowtable.rulesets.minced.core import dice_tests, mishaps, pools, rolling, rules
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.core.situations import SHAKEN
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.settings import ROUND
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.tables import Quality

QUALITIES = "Qualities"
FLASHBACK = "flashback"
SEVERE_FEAR = 5
PAGES_A_SECOND = 100
DEEDS = {
    "noted-liar": "be-believed",
    "dependents-nuisance": "pay-dependent",
    "motion-sickness": "motion-sickness",
    "speed-reading": "speed-read",
}

action = Actions(Faculty.MIND)


def tested(world: World, character: Character) -> list[Quality]:
    rows = ((world.settings.row(pick), pick.level) for pick in character.build.picked("qualities"))
    return [row for row, level in rows if row.test and row.threshold(level)]


def _pool(world: World, character: Character, quality: Quality) -> Pool:
    single = len(quality.test) == 1
    pool = (
        dice_tests.pool_for(world, character, *quality.test)
        if single
        else pools.attributes(world, character, *quality.test)
    )
    return (pool.tagged("resisting") if quality.key == "phobia" else pool).titled(quality.occasion, "qualities")


@action("quality-test", "Test for a quality", group=QUALITIES, offered=tested, topic="qualities")
def quality_test(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    options = {row.key: f"{row.name}: {row.occasion.lower()}" for row in tested(world, actor)}
    quality = world.settings.qualities[scene.ask.one("quality", "Quality", options)]
    pool = rolling.ask_modifiers(scene, _pool(world, actor, quality))
    rolling.show(scene, pool, rules.needed(world.settings, quality.threshold(actor.build.quality(quality.key))))
    scene.declare(f"{actor.name}: {quality.occasion.lower()}")
    _follow(scene, actor, quality, rolling.roll(scene, pool))


def _follow(scene: Scene, who: Character, quality: Quality, count: int) -> None:
    level, clock = who.build.quality(quality.key), scene.now.clock
    threshold = quality.threshold(level)
    if rules.passes(count, rules.needed(scene.now.settings, threshold)):
        scene.say(f"{who.name} manages it.", who, verdict="Manages it", tone=Tone.GOOD)
        if quality.key == "too-pretty-to-hit":
            scene.affect(
                who, Effect(PRETTY, quality.name, doing="attackers lose 1 success until the fight ends")
            )
        return
    if quality.key == "unsteady-hands":
        arms.drop(scene, who)
        return
    scene.say(f"{who.name} {quality.failure}.", who, verdict="Gives in", tone=Tone.EFFECT)
    if quality.key == "flashbacks":
        ends = clock + (30 * MINUTE if level > 1 else ROUND)
        scene.affect(who, Effect(FLASHBACK, "Flashback", ends=ends, doing="cannot move"))
    elif quality.key == "phobia" and threshold >= SEVERE_FEAR:
        ends = clock + (threshold - count) * ROUND
        scene.affect(who, Effect("fleeing", "Fleeing", ends=ends, doing="must move away from the feared thing"))


def fight_begins(scene: Scene, character: Character) -> None:
    if character.build.quality("unsteady-hands") and arms.held(scene.now, character):
        quality = scene.now.settings.qualities["unsteady-hands"]
        _follow(
            scene, character, quality, rolling.roll(scene, _pool(scene.now, character, quality), unasked=True)
        )


def ask_violence(scene: Scene) -> bool:
    label = "Pacifist: this is not self-defence (−1 Charisma and Willpower for good)"
    return bool(scene.actor.build.quality("pacifist")) and scene.ask.switch("aggression", label)


def regret_violence(scene: Scene, pacifist: Character) -> None:
    build = scene.current(pacifist).build
    lowered = {name: max(1, build.natural(name) - 1) for name in ("charisma", "willpower")}
    scene.say(
        f"{pacifist.name} loses 1 Charisma and 1 Willpower for good.",
        pacifist,
        audience=numbers_audience(pacifist),
    )
    scene.edit(pacifist).build = replace(build, attributes={**build.attributes, **lowered})
    if (
        build.natural("willpower") == 1
        and scene.choose(
            None,
            f"{pacifist.name} has no Willpower left",
            {"lives": "Lives on", "dies": "Dies, as the rule has it"},
            "lives",
        )
        == "dies"
    ):
        injury.kill(scene, pacifist)


@action(
    "be-believed",
    "Convince a contact",
    group=QUALITIES,
    offered=lambda _, actor: actor.build.quality("noted-liar"),
    topic="qualities",
)
def be_believed(scene: Scene) -> None:
    actor = scene.actor
    scene.ask.note("On a 1, no evidence will convince them.")
    scene.declare(f"{actor.name} tells a contact something important")
    believed = scene.roll(Roller(actor, "Noted Liar", topic="qualities"), total(1)) > 1
    scene.say(
        "The contact listens." if believed else "The contact does not believe a word.",
        verdict="Is believed" if believed else "Not believed",
    )


@action(
    "speed-read",
    "Speed-read",
    group=QUALITIES,
    offered=lambda _, actor: actor.build.quality("speed-reading"),
    topic="qualities",
)
def speed_read(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    pages = ask.number("pages", "Pages", 1, 1_000_000, 500)
    takes = duration(-(-pages // PAGES_A_SECOND) * SECOND)
    ask.note(f"It takes {takes}.")
    title = f"{actor.name} reads {counted(pages, 'page')} in {takes}"
    if actor.build.quality("photographic-memory"):
        scene.declare(title, costs.full_turn)
        scene.say("Photographic Memory: every detail is understood.", verdict="All understood", tone=Tone.GOOD)
        return
    skills = world.settings.skills.values()
    ways = (
        row
        for row in skills
        if row.key == "perception" or (row.knowledge and stats.skill(world, actor, row.key))
    )
    pool = dice_tests.pool_for(
        world, actor, ask.row("test", "To understand the details", ways, "perception").key
    )
    threshold = dice_tests.ask_threshold(scene)
    pool = rolling.ask_modifiers(scene, pool)
    rolling.show(scene, pool, threshold)
    scene.declare(title, costs.full_turn)
    mishaps.take_time(scene, pool, 0)
    understood = rules.passes(rolling.roll(scene, pool), threshold)
    scene.say(
        "The details are understood." if understood else "Only the basic ideas are grasped.",
        verdict="All understood" if understood else "Only the gist",
    )


@action(
    "regain-confidence",
    "Regain confidence",
    group=QUALITIES,
    offered=lambda _, actor: actor.effect(SHAKEN),
    topic="qualities",
)
def regain_confidence(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} regains confidence")
    scene.lift(scene.actor, SHAKEN)


def button(world: World, character: Character, quality: Quality) -> Button | None:
    """What a tap on the quality does on the sheet."""
    if quality in tested(world, character):
        return Button(quality.occasion, "quality-test", character.id, {"quality": quality.key})
    return Button(quality.name, DEEDS[quality.key], character.id) if quality.key in DEEDS else None
