"""Tests outside the attack sequence: plain, opposed, in a team, extended, and noticing the unseen."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import DAY, HOUR, MINUTE, duration
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, in_sight
from shadowtable.engine.text import counted, listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.rules import fields_of
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import edge, opposition, pools, rolling
from shadowtable.rulesets.sr6.core.events import Sneaked
from shadowtable.rulesets.sr6.core.pools import DERIVED, Pool, hits
from shadowtable.rulesets.sr6.core.rules import net_hits
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.health.statuses import kind_of
from shadowtable.rulesets.sr6.settings import ROUND
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Bar
from shadowtable.rulesets.sr6.vocabulary import ACTION, ATTRIBUTES, EIGHT, HEARING, SIGHT, SKILLS

TESTS = {
    "perception": "Perception",
    "listening": "Perception (listening)",
    **SKILLS,
    **{key: title for key, (title, *_names) in DERIVED.items()},
    "defense": "Defense",
    "soak": "Soak",
}
SENSES = {"perception": (SIGHT,), "piloting": (SIGHT,), "listening": (HEARING,)}
OF_A_MACHINE = {
    "perception": "clearsight",
    "listening": "clearsight",
    "piloting": "maneuvering",
    "stealth": "stealth-auto",
}
RESISTED = ("defense", "soak", "composure")
INTERVALS = {"round": ROUND, "minute": MINUTE, "hour": HOUR, "day": DAY}
VEILS = {"invisible": SIGHT, "invisible-improved": SIGHT, "silent": HEARING, "silent-improved": HEARING}
DICE_FOR_A_HIT, RETRY = 4, -2
TESTING = "Tests"

action = Actions()


def pool_for(
    world: World, who: Character, test: str, tags: list[str] | None = None, field: str = "", attribute: str = ""
) -> Pool:
    marks = list(SENSES.get(test, ())) if tags is None else tags
    if who.machine and test in OF_A_MACHINE:
        return _machine_pool(world, who, test, marks)
    if test in DERIVED:
        return pools.derived(world, who, test, marks)
    if test == "soak":
        return pools.soak(world, who)
    if test == "defense":
        return pools.defense(world, who, tags=marks)
    pool = pools.skill(world, who, _skill_of(test), marks, field=field, attribute=attribute)
    spoken = test == "influence" or (test == "con" and world.settings.muted_bars_con)
    muted = spoken and statuses.barring(who.effects, Bar.SPEAKING)
    return pool._replace(fails="cannot speak") if muted else pool


def _machine_pool(world: World, machine: Character, test: str, tags: list[str]) -> Pool:
    if test in ("perception", "listening"):
        sensor = Part("Sensor", stats.of(world, machine).vehicle.sensor)
        return pools.by_itself(world, machine, "clearsight", sensor, tags)._replace(title=TESTS[test])
    return pools.steering(world, machine, OF_A_MACHINE[test], tags)._replace(title=TESTS[test])


def _skill_of(test: str) -> str:
    return "perception" if test == "listening" else test


def _ask_pool(scene: Scene) -> tuple[str, Pool]:
    ask, world, actor = scene.ask, scene.world, scene.actor
    test = ask.one("test", "Test", TESTS | {"attributes": "Two attributes"})
    skill, build = _skill_of(test), actor.build
    names = [ask.one(name, "Attribute", EIGHT) for name in ("first", "second")] if test == "attributes" else []
    fields = [*fields_of(build.specializations.get(skill, "")), *fields_of(build.expertises.get(skill, ""))]
    field = ask.one("field", "Specialization", {"": "None"} | {each: each for each in fields}) if fields else ""
    tags = rolling.ask_senses(scene, actor, test, *SENSES.get(test, ()))
    fears = {each.key: each.name for each in statuses.of_kind(actor.effects, "frightened") if not each.secret}
    tags += ask.many("feared", "Aimed at the source of", fears) if fears else []
    arm = statuses.disabled(actor.effects, "arm")
    if (
        arm
        and skill in SKILLS
        and ask.switch(f"arm_{test}", f"With {arm.name}", world.settings.skills[skill].attribute == "agility")
    ):
        tags.append(arm.key)
    with ask.folded(rolling.MORE):
        attribute = (
            ask.one("attribute", "With", {"": "Its usual attribute"} | ATTRIBUTES) if skill in SKILLS else ""
        )
        retries = 0 if world.fighting(actor) else ask.number("retries", "Earlier tries, −2 dice each", 0, 20)
        modifiers = rolling.ask_modifiers(scene)._replace(limb=rolling.ask_limb(scene))
    if names:
        pool = pools.attributes(world, actor, " + ".join(EIGHT[name] for name in names), names, (ACTION, *tags))
    else:
        pool = pool_for(world, actor, test, tags, field, attribute)
    modifiers = modifiers._replace(fitting=rolling.ask_fitting(scene, pool))
    if pool.fails in ("untrained", "cannot speak"):
        raise IllegalError(f"{actor.name} cannot use {pool.title}: {pool.fails}.")
    if test == "con" and statuses.barring(actor.effects, Bar.SPEAKING):
        ask.warn(f"{actor.name} cannot speak, so this Con must do without words.")
    if test == "astral" and any(not each.secret for each in statuses.of_kind(actor.effects, "hazed")):
        ask.warn(f"{actor.name} is Hazed: they can perceive the astral plane, but not pass to or from it.")
    return test, modifiers.on(pool.plus("Trying again", RETRY * retries))


def _ask_cost(scene: Scene, test: str, pool: Pool) -> Cost:
    if test in RESISTED:
        return costs.free
    if scene.world.fighting(scene.actor):
        usual = costs.has_the_turn(scene.world, scene.actor)
        if not scene.ask.switch("major", "It takes a Major Action", usual):
            return costs.free
    arm = statuses.disabled(scene.actor.effects, "arm")
    return costs.actions(*costs.with_limb(1, 0, arm if arm and arm.key in pool.tags else None))


@action("test", "Roll a test", group=TESTING, needs=Faculty.MIND, topic="tests")
def test(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    key, pool = _ask_pool(scene)
    cost = _ask_cost(scene, key, pool)
    with ask.folded("Opposed, or in a team"):
        rival = ask.character_or_none("rival", "Opposed by", _awake(world, scene.others()))
        theirs = ask.one("rival_test", "Who rolls", TESTS) if rival else ""
        allies = [
            each
            for each in scene.others()
            if each is not rival and able(world, each) and (scene.seat.gm or not each.npc)
        ]
        helpers = (
            ask.characters("helpers", "Assisted by", allies, required=False)
            if _skill_of(key) in SKILLS and allies
            else []
        )
    pool = edge.seeking(world, pool, rival)
    threshold = 0 if rival else ask.number("threshold", "Threshold (0 for none)", 0, 100)
    with ask.folded(rolling.MORE):
        buying = ask.switch("buy", f"Buy {hits(pool.size // DICE_FOR_A_HIT)} instead of rolling")
    with ask.folded("Edge"):
        spend = (
            rolling.NO_EDGE
            if buying
            else rolling.ask_edge(
                scene,
                pool,
                *(rolling.AGAINST_SOMEONE if rival else [rolling.ADD_EDGE]),
                gaining=bool(edge.earned(world, pool)),
            )
        )
    pool = spend.on(scene, pool)
    rolling.show(scene, pool, max(1, threshold))
    if helpers:
        ask.note("The assistants roll first. Their hits add dice, up to the leader's rank.")
    to_beat = f" against {rival.name}" if rival else f" ({threshold})" if threshold else ""
    scene.declare(
        f"{actor.name}: {pool.title}{to_beat}",
        cost,
        edge.earning(pool),
        spend.cost,
        *(costs.actions(1, who=each, anytime=True) for each in helpers),
        about=[rival],
    )
    helped = sum(scene.each(helpers, lambda each: rolling.roll(scene, pool_for(world, each, key)).successes))
    pool = pool.plus("Teamwork", min(helped, actor.build.skills.get(_skill_of(key), 0)))
    count = _bought(scene, pool) if buying else None
    if count is None:
        count = rolling.roll(scene, pool, threshold).successes
    if rival:
        against = pool_for(world, rival, theirs, [*SENSES.get(theirs, ()), *pools.fears(rival, actor)])
        held = opposition.resisted(scene, edge.seeking(world, against, actor), spend)
        verdict, tone = ("Loses", Tone.PLAIN) if net_hits(count, held) is None else ("Wins", Tone.GOOD)
        scene.say(
            _verdict(actor, count, rival, held), rival, actor, verdict=f"{verdict} the contest", tone=tone
        )
    elif threshold and count >= threshold:
        scene.say(f"Success, with {counted(count - threshold, 'net hit')}.", verdict="Success", tone=Tone.GOOD)
    elif threshold:
        scene.say("Failure.", verdict="Failure")
    if key == "stealth":
        scene.tell(Sneaked(actor.id))


def _awake(world: World, characters: list[Character]) -> list[Character]:
    return [each for each in characters if able(world, each, Faculty.MIND)]


def _verdict(actor: Character, count: int, rival: Character, held: int) -> str:
    net = net_hits(count, held)
    if net is None:
        return f"{rival.name} holds{'' if held else ': it takes a hit to win'}."
    margin = f"with {counted(net, 'net hit')}" if net else "the tie, as the one who acts"
    return f"{actor.name} wins {margin}."


def _bought(scene: Scene, pool: Pool) -> int | None:
    count, options = pool.size // DICE_FOR_A_HIT, {"yes": "Yes", "no": "No, roll it"}
    if scene.seat.gm or scene.choose(None, f"May {pool.who.name} buy {hits(count)}?", options, "yes") == "yes":
        scene.say(f"{pool.who.name} buys {hits(count)}.", pool.who)
        return count
    return None


@action("extended", "Extended test", group=TESTING, topic="extended")
def extended(scene: Scene) -> None:
    _key, pool = _ask_pool(scene)
    threshold = scene.ask.number("threshold", "Threshold", 1, 100, 6)
    interval = scene.ask.one("interval", "A roll each", {name: name.capitalize() for name in INTERVALS}, "hour")
    rolling.show(scene, pool)
    scene.declare(f"{scene.actor.name}: extended {pool.title} ({threshold}, 1 {interval})", edge.earning(pool))
    total, rolls = rolling.extended(scene, pool, threshold)
    taken = duration(rolls * INTERVALS[interval])
    if total >= threshold:
        scene.say(f"Done in {taken}.", verdict="It is done", tone=Tone.GOOD)
    else:
        scene.say(f"The dice run out after {taken}, at {hits(total)}.", verdict="Out of dice")


@action("ask-test", "Ask for a test", by=By.TABLE, group="Toolbar", topic="tests")
def ask_test(scene: Scene) -> None:
    key = scene.ask.one("test", "Test", TESTS)
    needs = Faculty.LIFE if key == "soak" else Faculty.MIND
    among = [who for who in scene.everyone() if able(scene.world, who, needs)]
    rollers = scene.ask.characters("who", "Who", among, scene.party())
    threshold = scene.ask.number("threshold", "Threshold (0 for none)", 0, 100)
    secret = scene.ask.switch("secret", "In secret")
    scene.declare(
        f"{TESTS[key]}{f' ({threshold})' if threshold else ''}",
        audience=EVERYONE if in_sight(rollers) and not secret else GM_ONLY,
    )
    rolled = scene.each(
        rollers, lambda who: rolling.roll(scene, pool_for(scene.world, who, key), threshold, secret=secret)
    )
    if threshold:
        passed = [who for who, each in zip(rollers, rolled, strict=True) if each.successes >= threshold]
        scene.say(f"Passed: {listed(who.name for who in in_sight(passed))}.", *in_sight(passed))
        if unseen := [who for who in passed if who.hidden]:
            scene.say(f"Passed, unseen: {listed(who.name for who in unseen)}.", *unseen)
    for who in rollers if key == "stealth" else ():
        scene.tell(Sneaked(who.id))


def _veiled(world: World, actor: Character) -> list[Character]:
    return [
        who for who in world.characters.values() if who.id != actor.id and statuses.of_kind(who.effects, *VEILS)
    ]


@action("notice", "Notice the unseen", group=TESTING, offered=_veiled, needs=Faculty.MIND, topic="senses")
def notice(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    target = ask.character("target", "Whom", _veiled(scene.world, actor))
    veils = statuses.of_kind(target.effects, *VEILS)
    sense = ask.one("sense", "By", {VEILS[kind_of(each)]: VEILS[kind_of(each)].capitalize() for each in veils})
    sensor = bool(actor.machine) or ask.switch("sensor", "Through a camera or microphone")
    levels = (
        each.level
        for each in veils
        if VEILS[kind_of(each)] == sense
        and (kind_of(each).endswith("improved") if sensor else "sensors" not in each.details)
    )
    threshold = max(levels, default=0)
    pool = pools.skill(
        scene.world,
        actor,
        "perception",
        (sense, *pools.fears(actor, target)),
        field="Visual" if sense == SIGHT else "Aural",
    )
    if actor.machine:
        pool = pool_for(scene.world, actor, "perception", [sense])
    pool = edge.seeking(scene.world, pool, target)
    if threshold:
        rolling.show(scene, pool, threshold)
    scene.declare(f"{actor.name} {'looks' if sense == SIGHT else 'listens'} for {target.name}", about=[target])
    if not threshold:
        who = "A sensor" if sensor else actor.name
        scene.say(f"{who} picks up {target.name} as it would anyone.", actor, target, verdict="Noticed")
    else:
        found = rolling.roll(scene, pool, threshold).successes >= threshold
        news = f"{actor.name} {'notices' if found else 'does not notice'} {target.name}."
        scene.say(news, actor, target, verdict="Noticed" if found else "Not noticed")
