"""Astral perception, auras, signatures and projection."""

from collections.abc import Iterator

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import player_of
from shadowtable.engine.text import listed
from shadowtable.rulesets.minced import stats
from shadowtable.rulesets.minced.build import Kind, Talent
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import passives, pools, rolling
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.magic import casting, talent, workings
from shadowtable.rulesets.minced.state import Character, Scene, World

CASTING_SKILLS = ("spellcasting", "chi_casting", "spirit_summoning")

action = Actions(Faculty.MAGIC)


def can_perceive(world: World, actor: Character) -> bool:
    return talent.works_magic(world, actor) and talent.perceives(actor.build)


def perception(world: World, actor: Character) -> Pool:
    """The casting skill lends only its rating: what helps to cast does not help to see."""
    skill = max((pools.part(world, actor, key) for key in CASTING_SKILLS), key=lambda part: part.amount)
    attribute = pools.part(world, actor, "willpower" if actor.effect(stats.PROJECTING) else "intelligence")
    pool = pools.of(world, actor, "Astral perception", (attribute, skill), "magic", "astral_perception")
    count = talent.background(world, actor)
    pool = pool.plus_successes("Background count", count.successes if count else 0)
    return pool.titled("Astral perception", "astral-perception")


def _needed(world: World) -> int:
    return max(1, world.astral.background)


@action("perceive", "Perceive astrally", group="Magic", offered=can_perceive, topic="astral-perception")
def perceive(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    pool = rolling.ask_modifiers(scene, perception(world, actor))
    rolling.show(scene, pool, _needed(world))
    scene.declare(f"{actor.name} looks into astral space", costs.simple)
    if rolling.roll(scene, pool) < _needed(world):
        scene.say("Astral space stays closed.", verdict="Sees nothing")
        return
    ends = workings.end_of_scene(scene.now)
    scene.affect(actor, Effect(talent.PERCEIVING, "Astral sight", source=actor.id, ends=ends, kept_up=True))
    scene.say(f"{actor.name} sees astral space.", verdict="Astral sight", tone=Tone.EFFECT)


@action("read-aura", "Read an aura", group="Magic", offered=can_perceive, topic="astral-perception")
def read_aura(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character(
        "target", "Whose", (each for each in scene.others() if each.build.kind.living and not each.dead)
    )
    pool = rolling.ask_modifiers(scene, perception(world, actor), target)
    rolling.show(scene, pool, _needed(world))
    scene.declare(f"{actor.name} reads {target.name}'s aura", costs.simple, about=[target])
    successes = rolling.roll(scene, pool)
    if successes < _needed(world):
        scene.say("The aura gives nothing away.", verdict="Aura unread")
        return
    scene.say(
        f"{target.name}'s aura can be read.",
        target,
        audience=player_of(actor),
        verdict="Aura read",
        tone=Tone.GOOD,
    )
    facts = dict(_aura(world, target))
    for insight in world.settings.insights.values():
        if successes >= insight.successes:
            scene.say(facts.get(insight.key, insight.about), actor, target, audience=player_of(actor))


def _aura(world: World, who: Character) -> Iterator[tuple[str, str]]:
    """What there is to learn, by insight."""
    settings, build = world.settings, who.build
    ware = {settings.row(pick).bioware for pick in build.picked("ware")}
    nature = (
        "A spirit"
        if build.kind is Kind.SPIRIT
        else build.talent.capitalize()
        if build.talent.awakened
        else "No magic"
    )
    potency = max((each.value for each in talent.potencies(world, who).values()), default=0)
    anchored = [settings.row(pick).name for pick in build.picked("spells") if pick.grade == passives.ANCHORED]
    marks = [*anchored, *(effect.name for effect in workings.in_effect(who) if not effect.secret)]
    strength = f"Force {build.level}" if build.kind is Kind.SPIRIT else f"Force Potency {potency}"
    marked = f" Marked by {listed(marks)}." if marks else ""
    yield (
        "mood",
        f"{who.name} is {'awakened' if talent.is_magical(who) else 'mundane'}. The GM describes their mood.",
    )
    yield "nature", f"{nature}, with{'' if False in ware else 'out'} cyberware."
    yield (
        "strength",
        f"{strength}, Essence {passives.essence(settings, build)}.{marked} The GM names any illness.",
    )
    yield "belief", f"{'There is' if True in ware else 'No'} bioware. Tradition: {build.tradition or 'none'}."
    yield "resonance", "Resonance: a technomancer." if build.talent is Talent.TECHNOMANCER else "No Resonance."


def _signatures(world: World, actor: Character) -> dict[str, str]:
    if not can_perceive(world, actor):
        return {}
    return {
        key: f"{signature.spell}, by {caster.name}"
        for key, signature in world.astral.signatures.items()
        if signature.fades > world.clock
        and key != actor.id
        and (caster := world.characters.get(key))
        and (actor.npc or not caster.hidden)
    }


@action("follow-signature", "Follow a signature", group="Magic", offered=_signatures, topic="astral-perception")
def follow_signature(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    caster = scene.character(scene.ask.aimed("target", "Signature", _signatures(world, actor)))
    usual = world.settings.tracking_threshold
    needed = max(1, usual - caster.build.quality("astral-beacon"))
    pool = rolling.ask_modifiers(scene, talent.pool(world, actor, "assessing"), caster)
    rolling.show(scene, pool, needed if scene.seat.reads(caster) else usual)
    scene.declare(f"{actor.name} follows {caster.name}'s signature", costs.full_turn, about=[caster])
    if rolling.roll(scene, pool) >= needed:
        scene.say(f"It leads to {caster.name}.", caster, verdict="Tracked down", tone=Tone.GOOD)
    else:
        scene.say("The trail is lost.", caster, verdict="Trail lost")


def _can_project(world: World, actor: Character) -> bool:
    return actor.build.talent is Talent.MAGICIAN and talent.has_magic(world, actor)


def is_projecting(_world: World, actor: Character) -> bool:
    return bool(actor.effect(stats.PROJECTING)) and not actor.dead


@action(
    "project",
    "Project",
    group="Magic",
    needs=Faculty.BODY | Faculty.MAGIC,
    offered=_can_project,
    topic="projection",
)
def project(scene: Scene) -> None:
    actor = scene.actor
    longest = int(passives.essence(scene.world.settings, actor.build) * HOUR)
    scene.ask.note(f"The body dies after {duration(longest)}. In astral space, a wound modifier of 5 kills.")
    scene.declare(f"{actor.name} leaves their body", costs.full_turn)
    doing = f"the body dies at {scene.now.time(scene.now.clock + longest)}"
    scene.affect(actor, Effect(stats.PROJECTING, "Projecting", doing=doing))
    talent.edit_aura(scene, actor).sighted = ()
    scene.say(f"{actor.name} is in astral space.", verdict="Out of body", tone=Tone.EFFECT)
    scene.schedule("lost-in-astral", actor, after=longest)


@action(
    "return", "Return to the body", group="Magic", needs=Faculty.MIND, offered=is_projecting, topic="projection"
)
def return_to_body(scene: Scene) -> None:
    scene.declare(f"{scene.actor.name} returns to their body", costs.spend(move=True, combat=False))
    come_back(scene, scene.actor)


def come_back(scene: Scene, character: Character) -> None:
    scene.lift(character, stats.PROJECTING)
    scene.unschedule("lost-in-astral", character)


def fallen(scene: Scene, character: Character) -> None:
    if character.effect(stats.PROJECTING):
        if not character.dead:
            scene.say(f"Knocked out, {character.name} is pulled back into their body.", character)
        come_back(scene, character)


@action("lost-in-astral", "Lost in astral space", by=By.QUEUE, topic="projection")
def lost_in_astral(scene: Scene) -> None:
    if is_projecting(scene.world, scene.actor):
        scene.declare(f"{scene.actor.name} has stayed out too long")
        scene.say(
            f"{scene.actor.name} is lost in astral space, after as many hours as their Essence.",
            verdict="Lost for good",
            tone=Tone.PHYSICAL,
        )
        injury.kill(scene, scene.actor)


def _blurred(world: World, actor: Character) -> list[Character]:
    others = (each for each in world.characters.values() if stats.tangible(each) and not each.dead)
    return [each for each in others if casting.out_of_sight(actor, each) and (actor.npc or not each.hidden)]


@action("make-out", "Make someone out", group="Magic", offered=_blurred, topic="projection")
def make_out(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    target = scene.ask.character("target", "Whom", _blurred(world, actor))
    pool = rolling.ask_modifiers(scene, perception(world, actor), target)
    rolling.show(scene, pool)
    scene.declare(f"{actor.name} tries to make out {target.name}", costs.simple, about=[target])
    if rolling.roll_opposed(scene, pool, pools.attributes(world, target, "willpower", opposed=True)) < 1:
        scene.say(f"{target.name} stays a blur.", target, verdict="Still a blur")
        return
    talent.edit_aura(scene, actor).sighted += (target.id,)
    scene.say(f"{actor.name} can target {target.name}.", actor, target, verdict="Made out", tone=Tone.GOOD)
