"""One stretch of a chase, from the rolls to who is still in it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.rigging import rules
from shadowtable.rulesets.x07.rigging.rules import Fate
from shadowtable.rulesets.x07.rigging.state import Chase
from shadowtable.rulesets.x07.state import Character, Scene, World

AERIAL_ROLL_DICE = 2
NEWS = {
    Fate.CATCHES: "{chaser} catches up with {escaper}.",
    Fate.LOSES: "{chaser} loses {escaper}.",
    Fate.GAINS: "{chaser} is gaining: {escaper} must go faster.",
    Fate.FOLLOWS: "{chaser} stays on {escaper}'s tail.",
}
VERDICTS = {
    Fate.CATCHES: "Caught",
    Fate.LOSES: "Shaken off",
    Fate.GAINS: "Closing in",
    Fate.FOLLOWS: "Still followed",
}


class Prepared(NamedTuple):
    """A pool as it stands before the escaper sets the pace."""

    pool: Pool
    rolls_over: bool

    def at(self, pace: int) -> Pool:
        return self.pool.plus("Aerial roll", AERIAL_ROLL_DICE * self.rolls_over).harder("Pace", pace)


def pool_for(world: World, who: Character) -> Pool:
    pool = pools.skill(world, who, "driving.dodge" if who.kind is Kind.VEHICLE else "dodge")
    return replace(pool, topic="chases", needs=Faculty.MIND)


def must_roll(chase: Chase, who: Character) -> bool:
    """Whoever is above the traffic is spared, unless the other side is up there too."""
    rivals = chase.chasers if who.id == chase.escaper else (chase.escaper,)
    return who.id not in chase.aloft or any(key in chase.aloft for key in rivals)


def can_roll_over(chase: Chase, who: Character, pool: Pool) -> bool:
    knows = pool.who.build.has("moves", "aerial-roll") is not None
    return knows and who.kind is Kind.VEHICLE and who.id not in chase.rolled_over


def paces(world: World, chase: Chase) -> dict[str, str]:
    """The escaper's choices. There are none in the open, or for one who cannot outpace the traffic."""
    most = _most_push(world, chase, world.characters[chase.escaper])
    steps = range(max(1, min(chase.pace, most)), most + 1)
    return {str(pace): f"{_speed(world, chase, pace)} km/h (harder by {pace})" for pace in steps}


def race(scene: Scene, chase: Chase) -> Chase:
    qui = {
        key: stats.value(scene.world, scene.character(key), "qui") for key in (chase.escaper, *chase.chasers)
    }
    return _settle(scene, chase, {key: rules.race(qui[chase.escaper], qui[key]) for key in chase.chasers})


def weave(scene: Scene, chase: Chase, prepared: Mapping[str, Prepared]) -> Chase:
    """`prepared` holds the pool of whoever filled in the form."""
    world, escaper, rolled_over = scene.world, scene.character(chase.escaper), list(chase.rolled_over)

    def roll(who: Character) -> int | None:
        if not must_roll(chase, who):
            return None
        ready = prepared.get(who.id) or _prepare(scene, chase, who)
        if ready.rolls_over:
            rolled_over.append(who.id)
        hits = rolling.roll(scene, ready.at(chase.pace))
        if not hits:
            scene.say(f"{who.name} stumbles.", who)
        return hits

    scene.say(f"{escaper.name} pushes it to {_speed(world, chase, chase.pace)} km/h.", escaper)
    chasers = map(scene.character, chase.chasers)
    racers = [escaper, *(each for each in chasers if _most_push(world, chase, each) >= chase.pace)]
    hits = dict(zip((each.id for each in racers), scene.each(racers, roll), strict=True))
    flat_out = chase.pace >= _most_push(world, chase, escaper)
    fates = {
        key: rules.weave(hits[escaper.id], hits[key], flat_out=flat_out)
        if key in hits
        else rules.trail(hits[escaper.id])
        for key in chase.chasers
    }
    return _settle(scene, replace(chase, rolled_over=tuple(rolled_over)), fates)


def _prepare(scene: Scene, chase: Chase, who: Character) -> Prepared:
    pool = pool_for(scene.world, who)
    options = {"no": "Save it", "yes": f"Yes, +{AERIAL_ROLL_DICE} dice"}
    offered = can_roll_over(chase, who, pool)
    return Prepared(
        pool, offered and scene.choose(pool.who, "An aerial roll?", options, "no", needs=pool.needs) == "yes"
    )


def _settle(scene: Scene, chase: Chase, fates: Mapping[str, Fate]) -> Chase:
    escaper = scene.character(chase.escaper)
    for key, fate in fates.items():
        chaser = scene.character(key)
        scene.say(
            NEWS[fate].format(chaser=chaser.name, escaper=escaper.name), chaser, escaper, verdict=VERDICTS[fate]
        )
    if Fate.CATCHES in fates.values():
        return replace(chase, chasers=())
    left = tuple(key for key, fate in fates.items() if fate is not Fate.LOSES)
    if not left:
        scene.say(f"{escaper.name} gets away.", escaper, verdict="Gets away", tone=Tone.GOOD)
    return replace(chase, chasers=left, pace=chase.pace + (Fate.GAINS in fates.values()))


def _most_push(world: World, chase: Chase, who: Character) -> int:
    quickness, traffic = stats.value(world, who, "qui"), world.settings.traffic[chase.traffic].speed
    if world.settings.quickness_beats_traffic and quickness <= traffic:
        return 0
    return rules.most_push(quickness, traffic)


def _speed(world: World, chase: Chase, pace: int) -> str:
    return f"{world.settings.traffic[chase.traffic].speed * (4 + pace) / 4:g}"
