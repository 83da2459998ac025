"""Spirits at the table: their powers, talking them round, hosting them, and their leaving."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first
from shadowtable.engine.content.rows import Row
from shadowtable.engine.model.effects import Effect
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import to_name
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.core import cover, planes, pools, rolling
from shadowtable.rulesets.x07.core.planes import TOXIC
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.health.injury import HOSTED
from shadowtable.rulesets.x07.legwork.conversation import Conversation
from shadowtable.rulesets.x07.legwork.talking import haggle
from shadowtable.rulesets.x07.magic import casting, defence, forecasts, rules, talent, targeting
from shadowtable.rulesets.x07.magic.talent import MAGIC
from shadowtable.rulesets.x07.magic.workings import Working
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World

HOSTILE = "hostile"
LEAVING = "spirit-leaves"
CONFUSION = "confusion"
USING_A_POWER = "using a power"

action = Actions(Faculty.MAGIC)


def mood(settings: Settings, key: str, level: int) -> Effect:
    effect = settings.magic_conditions[key].effect(level)
    return replace(effect, doing=f"Talking to it is +{level} harder") if key == TOXIC else effect


def powers(world: World, spirit: Character) -> list[Row]:
    """A spirit of no stated kind is a spirit of a place."""
    if spirit.kind is not Kind.SPIRIT:
        return []
    settings = world.settings
    kinds = [settings.row(pick) for pick in spirit.build.picked("spirits")] or [settings.spirits["place"]]
    return [
        settings.spirit_powers[key] for kind in kinds for key in kind.powers if key in settings.spirit_powers
    ]


def has_power(world: World, spirit: Character, key: str) -> bool:
    return any(each.key == key for each in powers(world, spirit))


def _declare_power(scene: Scene, doing: str, about: Sequence[Character] = (), *, felt: bool = False) -> None:
    """A spirit runs one power at a time, so each ends the one before."""
    spirit = scene.actor
    scene.ask.note(
        f"It works only in the spirit's domain{f': {spirit.aura.domain}' if spirit.aura.domain else ''}."
    )
    scene.declare(
        f"{spirit.name} {doing}",
        costs.primary(USING_A_POWER),
        lambda now: stage.let_go(now, spirit),
        about=about,
        felt=felt,
    )


@action(
    "spirit-concealment",
    "Concealment",
    group=MAGIC,
    offered=lambda world, actor: has_power(world, actor, "concealment"),
    topic="spirits",
)
def conceal(scene: Scene) -> None:
    world, spirit = scene.world, scene.actor
    near = [
        each
        for each in scene.everyone()
        if each.kind is not Kind.IC and not each.dead and planes.reaches(world, spirit, each)
    ]
    friends = (each for each in near if each.stands_with(spirit) and planes.has_aura(each))
    concealed = scene.ask.characters("on", "Whom", near, friends)
    named = to_name(concealed)
    _declare_power(scene, f"conceals {listed(each.name for each in named)}", named)
    if unseen := [each for each in concealed if each not in named]:
        scene.say(f"With them, unseen: {listed(each.name for each in unseen)}.", *unseen)
    effect = world.settings.spirit_powers["concealment"].effect(rules.half_up(spirit.build.level), spirit.id)
    for each in concealed:
        scene.affect(each, replace(effect, key=targeting.CONCEALED, kept_up=True))


@action(
    "spirit-search",
    "Search the domain",
    group=MAGIC,
    offered=lambda world, actor: has_power(world, actor, "search"),
    topic="spirits",
)
def search(scene: Scene) -> None:
    harder = scene.ask.scale("harder", "How well it is hidden", range(7))
    pool = pools.skill(scene.world, scene.actor, "perception").harder("Hidden", harder)
    pool = rolling.circumstances(scene)(replace(pool, title="Search", topic="spirits"))
    rolling.show(scene, pool)
    _declare_power(scene, "searches its domain")
    if rolling.roll(scene, pool):
        scene.say("It finds what is there.", verdict="Found", tone=Tone.GOOD)
    else:
        scene.say("It finds nothing.", verdict="Nothing found")


class Confusion(NamedTuple):
    target: Character
    modifiers: Modifiers = USUAL


def ask_confusion(scene: Scene) -> Confusion:
    world, spirit = scene.world, scene.actor
    spell = world.settings.spells[CONFUSION]
    foes = [each for each in scene.others() if targeting.can_affect(world, spirit, spell, each)]
    target = ask_victim(scene, likeliest_first(scene, foes))
    targeting.check_sight(scene, spell, [target])
    return Confusion(target, rolling.ask_circumstances(scene, cover.at_stake_in_magic(world, spirit)))


@action.ordered(
    "spirit-confusion",
    "Confusion",
    ask=ask_confusion,
    group=MAGIC,
    offered=lambda world, actor: has_power(world, actor, CONFUSION),
    topic="spirits",
)
def confuse(scene: Scene, order: Confusion) -> None:
    world, spirit, target = scene.world, scene.actor, order.target
    spell = world.settings.spells[CONFUSION]
    pool = casting.casting_pool(world, spirit, spell, 0).harder("Concealment", targeting.concealment([target]))
    pool = order.modifiers.on(scene, replace(pool, topic="spirits"))
    working = Working(spell, spirit.build.level)
    forecasts.show(scene, pool, working, [target])
    _declare_power(scene, f"confuses {target.name}", [target], felt=not target.hidden)
    scored = defence.ward_off(scene, spell, [target], rolling.roll(scene, pool))
    working.land(scene, target, defence.margin(scene, spell, target, scored))


def _present(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.kind is Kind.SPIRIT and costs.able(world, each)]


def _to_talk_to(world: World, actor: Character) -> list[Character]:
    spirits = _present(world) if actor.kind.living else []
    return [each for each in spirits if each.owner != actor.id and planes.meet(actor, each)]


@action(
    "persuade-spirit",
    "Talk a spirit round",
    group="Tests",
    offered=_to_talk_to,
    needs=Faculty.MIND,
    topic="spirits",
    version=2,
)
def persuade(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    spirit = scene.ask.character("target", "Spirit", _to_talk_to(world, actor))
    if (lead := haggle(Conversation(scene, actor, spirit))) <= 0:
        scene.say(
            f"{spirit.name} is unmoved{'' if lead else ': a tie changes nothing'}.", spirit, verdict="Unmoved"
        )
        return
    # Only a spirit that has been conjured is ever a player's to play.
    if spirit.aura.domain:
        ally = scene.edit(spirit)
        ally.npc, ally.owner, ally.stance = actor.npc, "" if actor.npc else actor.id, actor.stance
    scene.lift(spirit, HOSTILE)
    scene.say(
        f"{spirit.name} agrees to help {actor.name}.", actor, spirit, verdict="Agrees to help", tone=Tone.GOOD
    )


def _hosted_by(world: World, host: Character) -> list[Character]:
    return [each for each in _present(world) if (bond := each.effect(HOSTED)) and bond.source == host.id]


def _can_host(world: World, actor: Character) -> bool:
    return bool(talent.metamagic(actor, "absorption") and _present(world))


@action("host-spirit", "Host a spirit", group=MAGIC, offered=_can_host, topic="metamagic")
def host(scene: Scene) -> None:
    world, actor, grade = scene.world, scene.actor, talent.grade(scene.actor)
    guests = [each for each in _present(world) if each.stands_with(actor)]
    spirit = scene.ask.character_or_none("target", "Spirit", guests, "None: let it out")
    if spirit and spirit.build.level > grade:
        scene.disallow(f"{actor.name} can host a spirit of Force {grade} at most.")
    scene.declare(
        f"{actor.name} hosts {spirit.name if spirit else 'no spirit'}", costs.secondary, about=[spirit]
    )
    part(scene, actor)
    if spirit:
        about = "Nothing hurts it until its host's wound is deadly."
        scene.affect(spirit, Effect(HOSTED, "Hosted", source=actor.id, about=about, doing=f"by {actor.name}"))


@action(
    "dematerialise",
    "Dematerialise",
    group=MAGIC,
    offered=lambda _world, actor: actor.kind is Kind.SPIRIT,
    needs=Faculty.LIFE,
    topic="spirits",
)
def dematerialise(scene: Scene) -> None:
    scene.ask.note("It cannot come back without a new conjuring.")
    scene.declare(f"{scene.actor.name} dematerialises")
    stage.send_away(scene, scene.actor)


@action(LEAVING, "A spirit leaves", by=By.QUEUE, topic="spirits")
def leave(scene: Scene) -> None:
    spirit = scene.actor
    scene.declare(f"{spirit.name} leaves")
    cause = (
        "as it is disrupted" if stats.is_out(scene.world, spirit) else "as spirits must at sunrise and sunset"
    )
    scene.say(f"{spirit.name} returns to its metaplane, {cause}.", verdict=f"{spirit.name} leaves")
    stage.vanish(scene, spirit)


def part(scene: Scene, character: Character) -> None:
    """End a hosting, whether they are the host or the guest."""
    for each in (character, *_hosted_by(scene.now, character)):
        scene.lift(each, HOSTED)


def clear_the_disrupted(scene: Scene) -> None:
    for each in scene.everyone():
        if each.kind is Kind.SPIRIT and each.aura.domain and stats.is_out(scene.now, each):
            scene.schedule(LEAVING, each)
