"""Assensing, signatures, and seeing through illusions."""

from collections.abc import Iterable, Iterator

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.system.astral import apart
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.build import Talent
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.core.dice_tests import pool_for
from shadowtable.rulesets.sr6.health import rules
from shadowtable.rulesets.sr6.magic import sustaining, talent
from shadowtable.rulesets.sr6.state import Character, Scene, World

# The hits that find an implant of each grade. Bioware takes at least 4.
FOUND_AT, BIOWARE = {"alpha": 3, "beta": 4, "delta": 5}, 4

action = Actions(Faculty.MAGIC)


def _sees(_world: World, who: Character) -> bool:
    return talent.sees_astrally(who)


def _reading(world: World, reader: Character, subject: Character, hits: int) -> Iterator[str]:
    build, magic, own = subject.build, talent.magic(world, subject), talent.magic(world, reader)
    health = "Hurt" if rules.marked(subject.monitor) else "Unhurt"
    yield f"{health}, and {'Awakened' if magic else 'not Awakened'}."
    if hits >= 2 and magic:
        yield f"Their magic: {'a spirit' if build.force else build.talent}."
    rows = ((world.settings.row(each), each) for each in build.picked("ware"))
    needs = (
        (row.name, max(FOUND_AT.get(each.grade, 2), BIOWARE * ("bioware" in row.group.lower())))
        for row, each in rows
    )
    if found := [name for name, least in needs if hits >= least]:
        yield f"Implants: {listed(found)}."
    figures = {"Essence": float(talent.essence(world, subject)), "Force" if build.force else "Magic": magic}
    for name, figure in figures.items() if hits >= 3 else ():
        compared = "above" if figure > own else "below" if figure < own else "equal to"
        if figure:
            yield f"{name} {figure:g}." if hits > 3 else f"{name} is {compared} your Magic."
    if hits >= 3 and subject.signature > world.clock:
        yield "The signature of a recent spell clings to them."
    if hits >= 5:
        yield f"Boxes: {subject.monitor.physical} Physical and {subject.monitor.stun} Stun."
        if build.talent is Talent.TECHNOMANCER:
            yield "A technomancer."


@action("assense", "Assense", group=talent.MAGIC, offered=_sees, topic="assensing")
def assense(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    living = (each for each in scene.others() if not (talent.is_lifeless(each) or apart(actor, each)))
    subject = scene.ask.character_or_none("target", "Whom", living, "A place or a thing")
    pool = pools.skill(world, actor, "astral", field="Assensing")._replace(fails="")
    pool, spend = rolling.ask_test(scene, pool)
    scene.declare(
        f"{actor.name} assenses {subject.name if subject else 'the aura'}",
        costs.actions(1),
        spend.cost,
        about=[subject],
    )
    hits = rolling.roll(scene, pool).successes
    if not hits:
        scene.say("The aura tells nothing.", verdict="Nothing learned")
        return
    news = " ".join(_reading(world, actor, subject, hits)) if subject else "The GM tells what the aura shows."
    scene.say(news, actor, subject, audience=player_of(actor), verdict="Aura read", tone=Tone.GOOD)


def leave_signature(scene: Scene) -> None:
    lasts = scene.now.clock + stats.value(scene.world, scene.actor, "magic") * HOUR
    scene.edit(scene.actor).signature = lasts


@action(
    "cleanse",
    "Wipe a signature",
    group=talent.MAGIC,
    offered=lambda world, who: talent.sees_astrally(who) and who.signature > world.clock,
    topic="assensing",
)
def cleanse(scene: Scene) -> None:
    actor, clock = scene.actor, scene.world.clock
    scene.declare(f"{actor.name} wipes their signature", costs.actions(1))
    left = max(0, actor.signature - HOUR - clock)
    scene.edit(actor).signature = clock + left
    scene.say(
        f"It lasts {duration(left)} more." if left else "It is gone.",
        verdict="Fainter" if left else "Wiped clean",
    )


def _illusions(everyone: Iterable[Character]) -> dict[str, tuple[Character, Effect]]:
    """Each with whom it masks, or else its caster."""
    spells = sustaining.in_force(everyone).items()
    masks = {key: min(tied, key=lambda each: sustaining.is_held(each[1])) for key, tied in spells}
    return {key: (who, effect) for key, (who, effect) in masks.items() if "fools" in effect.details}


@action(
    "see-through",
    "See through an illusion",
    group="Tests",
    offered=lambda world, _: _illusions(world.characters.values()),
    needs=Faculty.MIND,
    topic="spells",
)
def see_through(scene: Scene) -> None:
    actor, known = scene.actor, _illusions(filter(scene.seat.sees, scene.everyone()))
    options = {key: f"{effect.details['title']} ({who.name})" for key, (who, effect) in known.items()}
    who, illusion = known[scene.ask.aimed("upkeep", "Illusion", options)]
    title, threshold = illusion.details["title"], illusion.level
    pool = pools.attributes(scene.world, actor, "See through it", ("willpower", "intuition"), ("spells",))
    if actor.machine:
        pool = pool_for(scene.world, actor, "perception")
    if not (unfooled := actor.machine and illusion.details["fools"] != "all"):
        rolling.show(scene, pool, threshold)
    scene.declare(f"{actor.name} looks hard at the {title}", about=[who])
    if unfooled or rolling.roll(scene, pool, threshold).successes >= threshold:
        scene.say(f"{actor.name} sees through it.", verdict="Seen through", tone=Tone.GOOD)
    else:
        scene.say(f"{actor.name} is taken in.", verdict="Fooled")
