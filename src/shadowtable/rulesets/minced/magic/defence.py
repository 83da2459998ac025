"""Ending spells, warding against them, and seeing through invisibility."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.text import counted
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.combat.blows import WARDED
from shadowtable.rulesets.minced.core import pools, rolling, rules
from shadowtable.rulesets.minced.magic import talent, workings
from shadowtable.rulesets.minced.state import Character, Scene, World

action = Actions(Faculty.MAGIC)


def _counters(world: World, actor: Character) -> bool:
    return talent.works_magic(world, actor) and stats.skill(world, actor, "counterspell") > 0


def _open_spells(world: World, actor: Character) -> dict[str, tuple[Character, Effect]]:
    if not _counters(world, actor):
        return {}
    schools = talent.counters(world.settings, actor.build)
    return {
        f"{each.id}/{effect.key}": (each, effect)
        for each in world.characters.values()
        for effect in workings.in_effect(each)
        if effect.details["school"] in schools and effect.source != actor.id and (actor.npc or not each.hidden)
    }


@action("counterspell", "Counter a spell", group="Magic", offered=_open_spells, topic="spells")
def counterspell(scene: Scene) -> None:
    actor, spells = scene.actor, _open_spells(scene.world, scene.actor)
    labels = {key: f"{effect.name} on {holder.name}" for key, (holder, effect) in spells.items()}
    chosen = scene.ask.one("spell", "Which", labels)
    holder, effect = spells[chosen]
    needed = rules.to_beat(scene.world.settings, int(effect.details["successes"]))
    pool = rolling.ask_modifiers(scene, talent.pool(scene.world, actor, "counterspell"))
    rolling.show(scene, pool, needed if scene.seat.reads(holder) else 1)
    scene.declare(
        f"{actor.name} counters {labels[chosen]}", costs.full_turn, about=[holder], felt=not holder.hidden
    )
    if rolling.roll(scene, pool) >= needed:
        scene.lift(holder, effect.key)
        scene.say(f"{effect.name} ends.", holder, verdict="Spell ended", tone=Tone.GOOD)
    else:
        scene.say("The spell holds.", holder, verdict="Spell holds")


@action("ward", "Ward against spells", group="Magic", offered=_counters, topic="spells")
def ward(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character(
        "target",
        "Whom",
        (each for each in scene.everyone() if each.build.kind.living and not each.dead),
        actor.id,
    )
    dice = stats.skill(world, actor, "counterspell")
    doing = f"{counted(dice, 'die', 'dice')} against attack spells"
    scene.ask.note(f"It gives {doing}, for a scene.")
    scene.declare(f"{actor.name} wards {target.name}", costs.simple, about=[target])
    schools = " ".join(sorted(talent.counters(world.settings, actor.build)))
    ends = workings.end_of_scene(scene.now)
    warded = Effect(WARDED, "Warded", (), dice, actor.id, ends, kept_up=True, doing=doing)
    scene.affect(target, replace(warded, details={"schools": schools}))
    scene.say(f"{target.name} is warded.", target, verdict="Ward raised", tone=Tone.EFFECT)


def _unseen(world: World, actor: Character) -> list[Character]:
    others = (each for each in world.characters.values() if actor.npc or not each.hidden)
    return [each for each in others if stats.unseen(actor, each)]


@action("spot", "Spot the invisible", group="Magic", needs=Faculty.MIND, offered=_unseen, topic="spells")
def spot(scene: Scene) -> None:
    actor = scene.actor
    target = scene.ask.character("target", "Whom", _unseen(scene.world, actor))
    veil = target.effect(stats.INVISIBLE)
    assert veil is not None
    needed = rules.to_beat(scene.world.settings, int(veil.details.get("successes", veil.level)))
    pool = rolling.ask_modifiers(scene, pools.skill(scene.world, actor, "perception"))
    rolling.show(scene, pool, needed)
    scene.declare(f"{actor.name} looks for {target.name}", costs.move, about=[target])
    if rolling.roll(scene, pool) < needed:
        scene.say("There is nothing to see.", verdict="Sees nothing")
    elif veil := scene.current(target).effect(stats.INVISIBLE):
        seen_by = f"{veil.details.get('seen_by', '')} {actor.id}".strip()
        scene.affect(target, replace(veil, details={**veil.details, "seen_by": seen_by}))
        scene.say(f"{actor.name} spots {target.name}.", actor, target, verdict="Seen through", tone=Tone.GOOD)


def _sustained(world: World, caster: Character) -> dict[str, str]:
    return {
        f"{each.id}/{effect.key}": f"{effect.name} on {each.name}"
        for each in world.characters.values()
        for effect in each.effects
        if effect.source == caster.id
        and (effect.key == WARDED or effect in workings.in_effect(each))
        and (caster.npc or not each.hidden)
    }


@action("drop-spell", "Drop a spell", group="Magic", needs=Faculty.MIND, offered=_sustained, topic="spells")
def drop_spell(scene: Scene) -> None:
    sustained = _sustained(scene.world, scene.actor)
    chosen = scene.ask.one("spell", "Which", sustained)
    holder, key = chosen.split("/", 1)
    scene.declare(f"{scene.actor.name} drops {sustained[chosen]}", about=[scene.character(holder)])
    scene.lift(scene.character(holder), key)
