"""The barriers that spells raise: whom they part, and how they are broken."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import arms, costs
from shadowtable.rulesets.sr6.combat.pools import weapon_pool
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, injury
from shadowtable.rulesets.sr6.magic import foci, sustaining, talent
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Damage

PHYSICAL, MANA = "physical", "mana"

action = Actions()


def sheltering(who: Character, kind: str) -> dict[str, Effect]:
    """Those that they are behind, by their upkeep."""
    return {
        sustaining.key_of(each): each
        for each in sustaining.spells_on(who, "barrier")
        if each.details["barrier"] == kind
    }


def between(one: Character, other: Character, kind: str = PHYSICAL) -> int:
    """The Structure of the strongest that just one of the two is behind."""
    if not (one.effects or other.effects):
        return 0
    mine, theirs = sheltering(one, kind), sheltering(other, kind)
    return max((structure_of((mine | theirs)[key]) for key in mine.keys() ^ theirs.keys()), default=0)


def around(who: Character) -> int:
    """The same against a blast, from wherever it comes."""
    return max(map(structure_of, sheltering(who, PHYSICAL).values()), default=0)


def structure_of(barrier: Effect) -> int:
    return int(sustaining.figure(barrier))


def _standing(world: World, kind: str) -> dict[str, tuple[Character, Effect]]:
    spells = sustaining.in_force(world.characters.values())
    return {key: tied[0] for key, tied in spells.items() if tied[0][1].details.get("barrier") == kind}


def _names(scene: Scene, kind: str) -> dict[str, str]:
    spells = sustaining.in_force(filter(scene.seat.sees, scene.everyone()))
    return {key: sustaining.label(spells[key]) for key in _standing(scene.world, kind) if key in spells}


@action(
    "break-barrier",
    "Break a barrier",
    group="Fight",
    offered=lambda world, who: not who.machine and _standing(world, PHYSICAL),
    topic="spell-areas",
)
def break_barrier(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    key = ask.aimed("barrier", "Barrier", _names(scene, PHYSICAL))
    barrier = _standing(world, PHYSICAL)[key][1]
    ready = (each for each in stats.of(world, actor).in_hand if not each.ammo or stats.loaded(actor, each))
    weapon = ask.row("weapon", "With", ready)
    harm = arms.harm(arms.as_loaded(world, actor, weapon))
    pool, spend = rolling.ask_test(scene, weapon_pool(world, actor, weapon, next(iter(weapon.ranges))))
    ask.note(f"{harm.code} plus hits. What the barrier does not soak comes off its Structure.")
    scene.declare(
        f"{actor.name} attacks the {barrier.details['title']} ({weapon.name})",
        costs.actions(*costs.attack_price(actor)),
        spend.cost,
    )
    if weapon.ammo:
        fired = scene.current(actor).fired
        scene.edit(actor).fired = {**fired, weapon.key: fired.get(weapon.key, 0) + 1}
    hits, structure = rolling.roll(scene, pool).successes, structure_of(barrier)
    soaked = opposition.by_the_world(scene, "The barrier soaks", Part("Structure", structure if hits else 0))
    lost = max(0, harm.after(hits) - soaked) if hits else 0
    if lost >= structure:
        scene.say("The barrier gives way.", verdict="Barrier down", tone=Tone.GOOD)
        sustaining.end(scene, key)
    elif lost:
        scene.say(f"The barrier loses {lost} Structure.", verdict="Barrier cracks")
        sustaining.note(scene, key, base=afflictions.number(barrier, "base") - lost)
        sustaining.weaken(scene, key, 0)
    else:
        scene.say("The barrier is unharmed.", verdict="Barrier holds")


@action(
    "force-barrier",
    "Force a mana barrier",
    group=talent.MAGIC,
    offered=lambda _, who: talent.sees_astrally(who),
    needs=Faculty.MAGIC,
    topic="astral-combat",
)
def force_barrier(scene: Scene) -> None:
    ask, world, actor, names = scene.ask, scene.world, scene.actor, _names(scene, MANA)
    if key := ask.aimed("barrier", "Barrier", names | {"": "Another"}) if names else "":
        structure = structure_of(_standing(world, MANA)[key][1])
    else:
        structure = ask.number("structure", "Its Structure", 1, 50, 4)
    pool = foci.aiding(world, pools.action(world, actor, "Force the barrier", "charisma", "magic"))
    pool, spend = rolling.ask_test(scene, pool)
    ask.note("Whichever loses is disrupted, and on a tie both are.")
    scene.declare(f"{actor.name} forces a mana barrier", costs.actions(1), spend.cost)
    hits = rolling.roll(scene, pool).successes
    held = opposition.by_the_world(scene, "The barrier resists", Part("Twice its Structure", 2 * structure))
    if hits >= held:
        scene.say("The barrier is disrupted.", verdict="Barrier down", tone=Tone.GOOD)
        sustaining.end(scene, key)
    if hits <= held:
        scene.say(f"{actor.name} is disrupted.", verdict="Disrupted", tone=Tone.STUN)
        sizes, monitor = stats.of(world, actor).sizes, scene.current(actor).monitor
        room = sizes.stun - monitor.stun if sizes.stun else sizes.physical - monitor.physical
        injury.hurt(scene, actor, max(0, room), Damage.STUN, "the barrier")
