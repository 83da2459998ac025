"""Gear that rolls for itself, and searching someone for weapons."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import asking, pools, rolling, skills
from shadowtable.rulesets.sr2.core.dice_tests import USUAL_TARGET
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.core.skills import GENERAL, Route
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats

PLAIN_TO_SEE = 2

action = Actions()


def has_devices(world: World, who: Character) -> bool:
    return bool(stats.of(world, who).having("device"))


@action("use-device", "Use a device", group="Tests", offered=has_devices, topic="gear")
def use_device(scene: Scene) -> None:
    ask, actor = scene.ask, scene.actor
    owned = {row: pick.level for row, pick in reversed(stats.of(scene.world, actor).having("device"))}
    row = ask.row("device", "Device", owned)
    target = Part(
        "Opposing rating", ask.number("target_number", "The rating that opposes it", 2, 50, USUAL_TARGET)
    )
    route = Route(GENERAL, "Rating", Rating(owned[row]))
    pool = Pool(scene.world.settings, actor, row.name, route, (target,), topic="gear", needs=Faculty.BODY)
    ask.note(row.about)
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} uses a device ({row.name})")
    if rolling.roll(scene, pool).successes:
        scene.say("It does its job.", verdict="It works", tone=Tone.GOOD)
    else:
        scene.say("It is outmatched.", verdict="It fails")


@action("frisk", "Search for weapons", group="Tests", topic="gear")
def frisk(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    suspect = scene.ask.character("target", "Whom", (each for each in scene.others() if each.tangible))
    hidden = _concealed(stats.of(world, suspect))
    route = skills.attribute(world, actor, "intelligence")
    pool = pools.pool_for(world, actor, "Searching", route, Part("Concealability", 0), "noticing", topic="gear")
    pool = asking.the_rest(scene, pool)
    scene.declare(f"{actor.name} searches {suspect.name}", rolling.spending(pool), about=[suspect])
    # Rolled in secret, or the number of rolls would count the weapons.
    found = [
        name
        for name, target in hidden.items()
        if rolling.roll(scene, pool.harder("The weapon", target), secret=True).successes
    ]
    if found:
        scene.say(
            f"Found on {suspect.name}: {listed(found)}.",
            actor,
            suspect,
            verdict="Weapons found",
            tone=Tone.EFFECT,
        )
    else:
        scene.say(f"Nothing is found on {suspect.name}.", actor, suspect, verdict="Nothing found")


def _concealed(own: Stats) -> dict[str, int]:
    aids = [row for row, _pick in own.having("conceals")]
    return {
        row.name: max(PLAIN_TO_SEE, row.concealability)
        + sum(aid.conceals for aid in aids if row.modes and (not aid.fits or row.concentration in aid.fits))
        for row in map(own.settings.row, own.build.picked("weapons"))
    }
