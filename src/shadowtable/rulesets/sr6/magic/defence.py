"""Spell Defense, and dispelling."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6.combat import costs
from shadowtable.rulesets.sr6.core import opposition, pools, rolling
from shadowtable.rulesets.sr6.core.pools import Pool
from shadowtable.rulesets.sr6.health import afflictions
from shadowtable.rulesets.sr6.magic import drain, foci, sustaining, talent
from shadowtable.rulesets.sr6.magic.tables import Category
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import SPELLS

SPELL_DEFENSE = "spell-defense"

action = Actions(Faculty.MAGIC)


def can_counter(world: World, who: Character) -> bool:
    return talent.is_trained(world, who, "sorcery")


def _pool(scene: Scene, category: str) -> Pool:
    pool = pools.skill(scene.world, scene.actor, "sorcery", field="Counterspelling")
    return foci.aiding(scene.world, pool, "counterspelling", category)


@action("spell-defense", "Spell Defense", group=talent.MAGIC, offered=can_counter, topic="counterspelling")
def spell_defense(scene: Scene) -> None:
    caster, rounds = scene.actor, talent.magic(scene.world, scene.actor)
    among = [each for each in scene.everyone() if not each.dead]
    friends = (each for each in among if each.stands_with(caster) and (caster.hidden or not each.hidden))
    warded = scene.ask.characters("who", "Within 2 m of one spot", among, friends)
    pool, spend = rolling.ask_test(scene, _pool(scene, Category.COMBAT))
    scene.declare(f"{caster.name} raises a Spell Defense", costs.actions(1, anytime=True), spend.cost)
    hits = rolling.roll(scene, pool).successes
    dice = counted(hits, "die", "dice")
    scene.say(
        f"It adds {dice} against spells, for {counted(rounds, 'round')}.",
        verdict=f"Warded: {dice}",
        tone=Tone.GOOD,
    )
    ward = Effect(SPELL_DEFENSE, f"Spell Defense {hits}", (Modifier(SPELLS, 1, per_level=True),), hits)
    for each in warded if hits else ():
        held = scene.current(each).effect(SPELL_DEFENSE)
        if held is None or held.level <= hits:
            scene.affect(each, afflictions.lasting(scene.now, each, ward, rounds))


def can_dispel(world: World, who: Character) -> object:
    return can_counter(world, who) and sustaining.in_force(world.characters.values())


@action("dispel", "Dispel", group=talent.MAGIC, offered=can_dispel, topic="counterspelling")
def dispel(scene: Scene) -> None:
    known = sustaining.in_force(filter(scene.seat.sees, scene.everyone()))
    key = scene.ask.aimed("upkeep", "Spell", {key: sustaining.label(tied) for key, tied in known.items()})
    details = known[key][0][1].details
    cost = int(details["drain"])
    pool, spend = rolling.ask_test(scene, _pool(scene, str(details["category"])))
    drain.foretell(scene, cost)
    scene.declare(f"{scene.actor.name} dispels {details['title']}", costs.actions(1), spend.cost)
    hits = rolling.roll(scene, pool).successes
    net = max(0, hits - opposition.by_the_world(scene, "The spell resists", Part("Twice its Drain", 2 * cost)))
    sustaining.weaken(scene, key, net)
    if not sustaining.tied_to(scene.now, key):
        scene.say("The spell is gone.", verdict="Dispelled", tone=Tone.GOOD)
    else:
        scene.say(
            f"The spell loses {counted(net, 'net hit')}.", verdict="Spell weakened" if net else "Spell holds"
        )
    drain.resist(scene, cost)
