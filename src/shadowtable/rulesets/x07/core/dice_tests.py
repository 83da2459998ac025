"""Tests that are not attacks: one's own, against someone, and those that the GM asks for."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, to_name
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import planes, pools, rolling, stealth
from shadowtable.rulesets.x07.core.cover import UNSEEN, Realm
from shadowtable.rulesets.x07.core.events import EtiquetteAsked
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, PSEUDO_SKILLS, SENSES, SKILLS, USES, label

TESTS = {tag: label(tag) for tag in ("perception", "defiance", "dodge", *SKILLS, "soak", *ATTRIBUTES)}
STEPS = range(-2, 5)
# The tests that do not put the usual kinds of cover at stake.
REALMS = {"computer": UNSEEN} | dict.fromkeys((*PSEUDO_SKILLS, "etiquette", "talking", "cha", "int", "wil"), ())

action = Actions(Faculty.MIND)


def pool_for(world: World, who: Character, test: str, *tags: str) -> Pool:
    if test == "soak":
        return pools.soak(world, who)
    return pools.attributes(world, who, test) if test in ATTRIBUTES else pools.skill(world, who, test, tags)


@action("test", "Make a test", group="Tests", topic="tests")
def make_test(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    test, tags = _which_test(scene)
    if test == "stealth":
        stealth.sneak(scene)
        return
    pool = pool_for(world, actor, test, *tags)
    if test != "soak":
        pool = pool.harder("Difficulty", _difficulty(scene))
        pool = rolling.circumstances(scene, REALMS.get(test.partition(".")[0]))(pool)
    with ask.folded("Against someone"):
        rival = ask.character_or_none("rival", "Who", (each for each in scene.others() if not each.dead))
        if rival:
            resisted = ask.one("contest", "They", {"resist": "Resist it", "oppose": "Oppose it"}) == "resist"
            if test.partition(".")[0] == "talking":
                pool = pool.harder("Toxicity", planes.toxicity(rival))
            theirs = pool_for(
                world, rival, ask.one("their_test", "With", TESTS, "defiance" if resisted else test)
            )
    own_turn = world.is_current(actor)
    takes_action = own_turn and ask.switch(
        "primary", "Takes the primary action", test.partition(".")[0] in SKILLS
    )
    secret = scene.seat.gm and ask.switch("secret", "In secret")
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name}: {pool.title}{f' against {rival.name}' if rival else ''}",
        *([costs.primary(pool.title)] if takes_action else []),
        about=[rival],
        audience=GM_ONLY if secret else EVERYONE,
    )
    if rival is None:
        rolling.roll(scene, pool)
    elif resisted:
        margin = rolling.roll_resisted(scene, pool, theirs)
        outcome = (
            f"works, with {counted(margin, 'hit')} left"
            if margin > 0
            else "only grazes"
            if margin == 0
            else "fails"
        )
        scene.say(
            f"It {outcome}.",
            rival,
            actor,
            verdict="It works" if margin > 0 else "Only a graze" if margin == 0 else "It fails",
            tone=Tone.GOOD if margin > 0 else Tone.PLAIN,
        )
    else:
        lead = rolling.roll_opposed(scene, pool, theirs)
        scene.say(
            f"{(actor if lead > 0 else rival).name} wins by {counted(abs(lead), 'hit')}."
            if lead
            else "A tie: neither wins.",
            rival,
            actor,
            verdict=f"{'Wins' if lead > 0 else 'Loses'} by {abs(lead)}" if lead else "A tie",
            tone=Tone.GOOD if lead > 0 else Tone.PLAIN,
        )


@action("ask-test", "Ask for a test", by=By.TABLE, group="Toolbar", topic="tests")
def ask_for_test(scene: Scene) -> None:
    world = scene.world
    test, tags = _which_test(scene)
    if test == "etiquette" and scene.ask.switch("as_a_team", "To pass unnoticed, as a team", True):
        scene.tell(EtiquetteAsked())
        return
    needs = Faculty.LIFE if test == "soak" else Faculty.MIND
    able = [each for each in scene.everyone() if hindrances.can(world, each, needs)]
    asked = scene.ask.characters("who", "Who", able, (each for each in able if each.playable))
    harder = _difficulty(scene)
    secret = scene.ask.switch("secret", "Roll it for them in secret")
    other = rolling.circumstances(scene)
    scene.declare(
        f"The GM {'rolls' if secret else 'asks for'} {label(test)}",
        about=to_name(asked),
        audience=GM_ONLY if secret else EVERYONE,
    )
    sneaking = test == "stealth"
    tested = [
        stealth.stealth_pool(world, each, Realm.PHYSICAL) if sneaking else pool_for(world, each, test, *tags)
        for each in asked
    ]
    if test != "soak":
        tested = [other(pool.harder("Difficulty", harder)) for pool in tested]
    scored = scene.each(tested, lambda pool: rolling.roll(scene, pool, secret=secret))
    for each, hits in zip(asked, scored, strict=True) if sneaking else ():
        stealth.take_cover(scene, each, Realm.PHYSICAL, hits, secret=secret)


def _which_test(scene: Scene) -> tuple[str, tuple[str, ...]]:
    test = scene.ask.one("test", "Test", TESTS)
    if test not in USES:
        return test, ()
    senses = {sense: text.capitalize() for sense, text in SENSES.items()} if test in PSEUDO_SKILLS else {}
    use = scene.ask.one("use", "Use", {"": "Any"} | senses | {use: use.capitalize() for use in USES[test]})
    return (test, (use,)) if use in senses or not use else (f"{test}.{use}", ())


def _difficulty(scene: Scene) -> int:
    return rolling.ask_harder(scene, "Easier or harder", STEPS)
