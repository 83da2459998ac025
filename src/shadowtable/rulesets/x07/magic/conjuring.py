"""Calling a spirit."""

from collections.abc import Mapping
from dataclasses import replace

from shadowtable.dice.pools import Glitch
from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import MAX_NAME
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import MINUTE
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.world import Stance
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, planes, pools, rolling
from shadowtable.rulesets.x07.magic import drain, rituals, rules, spirits, talent
from shadowtable.rulesets.x07.magic.casting import USUAL_FORCE
from shadowtable.rulesets.x07.magic.state import Aura, Calling
from shadowtable.rulesets.x07.magic.tables import Spirit
from shadowtable.rulesets.x07.state import Character, Scene, World

MOST_TOXICITY = 6

action = Actions(Faculty.BODY | Faculty.MAGIC)


def can_conjure(world: World, actor: Character) -> bool:
    return talent.can_work_magic(world, actor) and not actor.effect(planes.PERCEIVING)


@action("conjure", "Conjure a spirit", group=talent.MAGIC, offered=can_conjure, topic="conjuring")
def conjure(scene: Scene) -> None:
    ask, world, magician = scene.ask, scene.world, scene.actor
    kinds = (each for each in world.settings.spirits.values() if each.elemental != magician.build.is_shaman)
    kind = ask.row("kind", "Spirit", kinds)
    force = _ask_force(scene, kind)
    area = ask.text("area", "Area", "Here", required=True, most=MAX_NAME)
    with ask.folded("More modifiers"):
        toxicity = ask.scale("toxicity", "Toxicity of the place", range(MOST_TOXICITY + 1))
    pool = pools.skill(world, magician, "conjuring").plus("Force", force)
    pool = rolling.circumstances(scene, cover.at_stake_in_magic(world, magician))(
        replace(pool, topic="conjuring")
    )
    ask.note(f"{kind.about} It takes a circle {force} m across, and {2 * force} minutes.")
    base = rules.base_drain(force)
    drain.foretell(scene, base)
    rolling.show(scene, pool)
    length = rituals.ask_time(scene, 2 * force * MINUTE)
    _check_the_ritual(scene, area)
    scene.declare(f"{magician.name} conjures for {2 * force} minutes", costs.primary("conjuring"))
    tested = rolling.roll_for_glitch(scene, pool)
    spent = drain.split(
        scene, base, [tested.hits], force, lambda level: f"Level {level}" if level else "No spirit"
    )
    if level := min(force, tested.hits - spent):
        build = Build(kind=Kind.SPIRIT, level=level + toxicity, picks=(Pick("spirits", kind.key),))
        moods = {planes.TOXIC: toxicity, spirits.HOSTILE: int(tested.glitch is not Glitch.NONE)}
        _appear(scene, kind.name, build, area, moods, after=length)
    else:
        scene.say("No spirit comes.", verdict="No spirit")
    rituals.finish(scene, length, base, spent)


def _ask_force(scene: Scene, kind: Spirit) -> int:
    most = talent.most_force(scene.world, scene.actor)
    force = scene.ask.scale("force", "Force", range(1, most + 1), min(most, USUAL_FORCE))
    if kind.elemental:
        at_hand = scene.ask.number("element", "Force that the element at hand allows", 0, 100, most)
        if force > at_hand:
            scene.disallow(f"There is too little of the element here for Force {force}.")
    return force


def _check_the_ritual(scene: Scene, area: str) -> None:
    world, magician = scene.world, scene.actor
    if world.fighting(magician) and not scene.ask.switch(
        "begun", "The ritual began before the fight, and ends now"
    ):
        scene.disallow("Conjuring takes minutes, and a round only seconds.")
    for calling in world.astral.callings:
        if (calling.magician, calling.area) == (magician.id, area.casefold()) and calling.until > world.clock:
            scene.disallow(
                f"{magician.name} has had this area's one spirit, until {scene.now.time(calling.until)}."
            )


def _appear(scene: Scene, name: str, build: Build, area: str, moods: Mapping[str, int], *, after: int) -> None:
    """The conjurer's player plays the spirit, unless it has to be won over first."""
    magician, settings, clock = scene.actor, scene.world.settings, scene.now.clock
    effects = tuple(spirits.mood(settings, key, level) for key, level in moods.items() if level)
    npc = magician.npc or bool(effects)
    newcomer = Character(
        name=name,
        build=build,
        npc=npc,
        stance=magician.stance if magician.npc else Stance.FOE,
        hidden=magician.hidden,
        owner="" if npc else magician.id,
        effects=effects,
        aura=Aura(domain=area),
    )
    spirit, calendar = stage.arrive(scene, newcomer), scene.now.calendar
    until = rules.next_twilight(settings, clock + calendar + after) - calendar
    scene.say(
        f"{spirit.name} appears, until {scene.now.time(until)} at the latest.",
        spirit,
        verdict="Spirit appears",
        tone=Tone.GOOD,
    )
    if effects:
        scene.say(
            f"{spirit.name} is {' and '.join(each.name.lower() for each in effects)}.",
            spirit,
            verdict="Not friendly",
            tone=Tone.EFFECT,
        )
    open_callings = (each for each in scene.now.astral.callings if each.until > clock)
    callings = (*open_callings, Calling(magician.id, area.casefold(), until))
    scene.edit_world().astral = replace(scene.now.astral, callings=callings)
    scene.schedule(spirits.LEAVING, spirit, after=until - clock)
    stage.join_fight(scene, spirit)
