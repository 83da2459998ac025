"""Summoning, binding and banishing spirits."""

from functools import partial

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.rules.odds import chance, known_odds
from shadowtable.rulesets.minced.build import Kind
from shadowtable.rulesets.minced.combat import costs
from shadowtable.rulesets.minced.core import rolling, rules
from shadowtable.rulesets.minced.core.pools import Pool
from shadowtable.rulesets.minced.core.rules import Check
from shadowtable.rulesets.minced.magic import spirits, talent
from shadowtable.rulesets.minced.magic.drain import SUMMONING, Toll
from shadowtable.rulesets.minced.magic.state import Service
from shadowtable.rulesets.minced.magic.tables import School
from shadowtable.rulesets.minced.state import Character, Scene, World
from shadowtable.rulesets.minced.vocabulary import in_words

SPIRIT_BANE = -2

action = Actions(Faculty.MAGIC)


def show_against_force(scene: Scene, pool: Pool, force: int, who: Character | None = None) -> None:
    """The chance to win, for a seat that may know the Force."""
    if who and not scene.seat.reads(who):
        rolling.show(scene, pool)
        return

    def forecast() -> Forecast:
        odds = known_odds(pool.settings, rules.wins, pool.check, Check(force))
        return replace(rolling.forecast(pool), chances={f"Beats Force {force}": chance(odds, bool)})

    scene.ask.forecast(forecast, about=[pool.who])


def against_force(scene: Scene, pool: Pool, force: int, who: Character | None = None) -> int:
    """The net successes against a spirit or a sprite, which may not be on the table yet."""
    successes = rolling.roll(scene, pool)
    title = "Resisting" if who else f"Force {force} resists"
    tied = partial(rules.tie, pool.settings, successes)
    resisting = Roller(who, title, verdict=tied, unasked=True, topic=pool.topic, in_the_open=not pool.who.npc)
    return successes and rules.net(pool.settings, successes, scene.roll(resisting, Check(force).roll))


def can_summon(world: World, actor: Character) -> bool:
    welcome = talent.summons(world.settings, actor.build) and not actor.build.quality("spirit-pariah")
    return (
        welcome
        and talent.works_magic(world, actor)
        and talent.potency(world, actor, School.CONJURING).value > 0
    )


@action("summon", "Summon a spirit", group="Magic", offered=can_summon, topic="spirits")
def summon(scene: Scene) -> None:
    ask, world, actor, build = scene.ask, scene.world, scene.actor, scene.actor.build
    spirit = ask.row(
        "spirit",
        "Spirit",
        (row for row in world.settings.spirits.values() if row.key != build.option("spirit-bane")),
    )
    armed = f" It fights with {world.settings.weapons[spirit.weapon].name}." if spirit.weapon else ""
    ask.note(f"{spirit.about} {in_words(spirit.modifiers)}{'.' * bool(spirit.modifiers)}{armed}".strip())
    most = talent.potency(world, actor, School.CONJURING).value
    force = ask.number("force", "Force", 1, most, min(3, most))
    affinity, whisperer = int(build.option("spirit-affinity") == spirit.key), build.quality("spirit-whisperer")
    pool = talent.pool(world, actor, "spirit_summoning").titled("Spirit Summoning", "spirits")
    pool = rolling.ask_modifiers(scene, pool.plus("Spirit Affinity", affinity))
    show_against_force(scene, pool, force)
    toll = Toll(actor, SUMMONING, force)
    toll.show(scene)
    former = [each for each in spirits.unbound(world, actor) if scene.seat.sees(each)]
    ask.note(f"If it comes, {former[0].name} leaves." if former else "")
    scene.declare(f"{actor.name} summons: {spirit.name}", costs.full_turn)
    if net := against_force(scene, pool, force):
        for each in spirits.unbound(scene.now, actor):
            spirits.release(scene, each)
        spirits.call_up(
            scene, actor, spirit.name, Kind.SPIRIT, Service(spirit.key, force + whisperer, tasks=net + affinity)
        )
    else:
        scene.say("Nothing answers.", verdict="Nothing answers")
    toll.take(scene)


def _conjures(world: World, actor: Character) -> bool:
    return talent.works_magic(world, actor) and talent.conjures(world.settings, actor.build)


def _ask_pool(scene: Scene, spirit: Character) -> Pool:
    actor, kind = scene.actor, spirits.service_of(spirit).kind
    pool = talent.pool(scene.world, actor, "banishing").titled("Banishing/Binding", "spirits")
    bane = actor.build.option("spirit-bane")
    if bane and (
        kind == bane or (not kind and scene.ask.switch("bane", "Spirit Bane: it is of the hostile kind"))
    ):
        pool = pool.plus("Spirit Bane", SPIRIT_BANE)
    pool = rolling.ask_modifiers(scene, pool)
    show_against_force(scene, pool, spirits.service_of(spirit).force, spirit)
    return pool


def _bindable(world: World, actor: Character) -> list[Character]:
    return spirits.unbound(world, actor) if _conjures(world, actor) else []


@action("bind", "Bind a spirit", group="Magic", offered=_bindable, topic="spirits")
def bind(scene: Scene) -> None:
    spirit = scene.ask.character("target", "Spirit", _bindable(scene.world, scene.actor))
    pool, force = _ask_pool(scene, spirit), spirits.service_of(spirit).force
    toll = Toll(scene.actor, SUMMONING, force)
    toll.show(scene)
    scene.declare(f"{scene.actor.name} binds {spirit.name}", costs.full_turn, about=[spirit])
    if net := against_force(scene, pool, force, spirit):
        scene.say(f"{spirit.name} is bound.", spirit, verdict="Spirit bound", tone=Tone.GOOD)
        spirits.owe(scene, spirit, net, bind=True)
    else:
        scene.say(f"{spirit.name} slips the binding.", spirit, verdict="Slips away")
    toll.take(scene)


def _banishable(world: World, actor: Character) -> list[Character]:
    if not _conjures(world, actor):
        return []
    present = (each for each in world.characters.values() if each.build.kind is Kind.SPIRIT and not each.dead)
    return [each for each in present if each.owner != actor.id and (actor.npc or not each.hidden)]


@action("banish", "Banish a spirit", group="Magic", offered=_banishable, topic="spirits")
def banish(scene: Scene) -> None:
    spirit = ask_victim(scene, _banishable(scene.world, scene.actor), label="Spirit")
    pool = _ask_pool(scene, spirit)
    scene.declare(
        f"{scene.actor.name} tries to banish {spirit.name}",
        costs.full_turn,
        about=[spirit],
        felt=not spirit.hidden,
    )
    if net := against_force(scene, pool, spirits.service_of(spirit).force, spirit):
        scene.say(
            f"{spirit.name}'s hold on the world weakens.", spirit, verdict="Hold weakened", tone=Tone.GOOD
        )
        spirits.owe(scene, spirit, -net)
    else:
        scene.say(f"{spirit.name} holds fast.", spirit, verdict="Holds fast")
