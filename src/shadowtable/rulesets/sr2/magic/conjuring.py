"""Summoning nature spirits, binding elementals, and banishing either."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import ask_victim
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, planes, rolling
from shadowtable.rulesets.sr2.core.pools import Pool
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.magic import drain, foci, rules, spirits, talent
from shadowtable.rulesets.sr2.magic.state import Bond
from shadowtable.rulesets.sr2.magic.tables import MOST_FORCE, Serves, Spirit
from shadowtable.rulesets.sr2.magic.talent import MAGIC
from shadowtable.rulesets.sr2.state import Character, Scene, World

FLEEING = Part("Getting away", 4)
RETURNS = "strength-returns"

action = Actions(Faculty.MAGIC)


def _help(world: World, who: Character, kind: Spirit) -> list[Part]:
    focus = Part("Spirit focus", foci.rating(stats.of(world, who), Serves.SPIRIT, kind.key))
    return [part for part in (talent.favour(world, who, kind.key), focus) if part.amount]


def _ask_pool(scene: Scene, title: str, force: Part, extra: list[Part], topic: str) -> Pool:
    route = asking.route(scene, scene.actor, "conjuring")
    pool = talent.test(scene.world, scene.actor, title, route, force, topic=topic)
    return asking.the_rest(scene, pool._replace(extra=(*pool.extra, *extra)))


def _ask_manifest(scene: Scene) -> bool:
    return scene.ask.switch("manifest", "It comes manifest, and not in astral space", True)


@action("conjure", "Conjure", group=MAGIC, offered=talent.is_magician, topic="conjuring")
def conjure(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    shaman, charisma = bool(talent.totem(actor)), stats.of(world, actor).values["charisma"]
    kinds = [each for each in world.settings.spirits.values() if bool(each.aids) is not shaman]
    kinds.sort(key=lambda each: -talent.favour(world, actor, each.key).amount)
    kind = ask.row("kind", "The spirit of this domain" if shaman else "Elemental", kinds)
    force = ask.number("force", "Force", 1, MOST_FORCE, min(charisma, 4))
    manifest = shaman and _ask_manifest(scene)
    extra, code = _help(world, actor, kind), rules.conjuring_drain(force, charisma)
    pool = _ask_pool(scene, "Conjuring", Part("Force", force), extra, "conjuring")
    cost = drain.of(world, actor, "charisma", extra, Part("Force", force), code.level, stun=code.stun)
    rolling.show(scene, pool)
    ask.note(f"{kind.about} Each success is a service.")
    ask.note(cost.summary)
    if planes.is_astral(actor):
        scene.disallow(f"{actor.name} must return to their body to conjure.")
    if shaman and spirits.of(world, actor):
        scene.disallow("A shaman has one nature spirit at a time. Dismiss the other first.")
    if not shaman:
        _ask_rite(scene, force, charisma)
    materials = ledger.price("Conjuring materials", nuyen=0 if actor.npc else force * world.settings.rite_price)
    paid = costs.takes(costs.COMPLEX) if shaman else materials
    scene.declare(
        f"{actor.name} {'calls a nature spirit' if shaman else 'binds an elemental'}",
        paid,
        rolling.spending(pool),
    )
    services = rolling.roll(scene, pool).successes
    level = drain.resist(scene, cost)
    # It goes by the world as declared, so that what lands meanwhile cannot change the dice asked for.
    felled = health.boxes(level) >= health.boxes_left(actor.monitor, stun=cost.stun)
    bond = Bond(kind.key, force, services, 0 if shaman else world.clock + force * HOUR)
    if not services:
        scene.say("Nothing comes.", verdict="Nothing comes")
    elif felled:
        _break_free(scene, kind, bond)
    else:
        _take_service(scene, kind, bond, manifest)
    drain.suffer(scene, cost, level)


def _ask_rite(scene: Scene, force: int, charisma: int) -> None:
    world, mage = scene.world, scene.actor
    rows = ((world.settings.row(pick), pick.level) for pick in mage.build.picked("lore"))
    library = max((level for row, level in rows if not row.for_spells), default=0)
    label = f"With a circle, and a borrowed conjuring library, of rating {force}"
    if library < force and not scene.ask.switch("borrowed", label, mage.npc):
        scene.disallow(f"The rite needs a conjuring library and a circle, each of rating {force}.")
    if world.fighting(mage):
        scene.disallow("The rite takes hours. In a fight, call an elemental that is already bound.")
    if len(mage.talent.bound) + len(spirits.of(world, mage)) >= charisma:
        scene.disallow(f"{mage.name} can bind no more elementals than their Charisma.")
    scene.ask.note(f"The rite takes {counted(force, 'hour')}.")


def _take_service(scene: Scene, kind: Spirit, bond: Bond, manifest: bool) -> None:
    actor = scene.actor
    if kind.aids:
        gift = scene.current(actor).talent
        scene.edit(actor).talent = replace(gift, bound=(*gift.bound, bond))
        scene.say("It is bound, and can be called once the rite is over.", verdict="Bound", tone=Tone.GOOD)
    else:
        spirit = spirits.appear(scene, bond, manifest=manifest)
        scene.say(f"{spirit.name} comes.", spirit, verdict="It comes", tone=Tone.GOOD)
    scene.say(f"It owes {counted(bond.services, 'service')}.", audience=numbers_audience(actor))


def _break_free(scene: Scene, kind: Spirit, bond: Bond) -> None:
    """The drain has felled its conjurer."""
    flees = not kind.aids
    if kind.aids:
        pool = Pool(scene.world.settings, scene.actor, "", talent.flat("Force", bond.force), (FLEEING,))
        roller = replace(
            pool.roller(), who=None, title="The elemental is loose", tags=frozenset(), unasked=True
        )
        flees = scene.roll(roller, pool.dice).successes > 0
    if flees:
        scene.say("With nobody to hold it, it leaves.", verdict="It breaks free")
    else:
        spirit = spirits.appear(scene, bond, manifest=True, loose=True)
        scene.say(f"{spirit.name} is loose, and attacks.", spirit, verdict="It attacks", tone=Tone.PHYSICAL)


def bond_name(world: World, bond: Bond) -> str:
    return f"{world.settings.spirits[bond.kind].name}, Force {bond.force}"


@action(
    "call-elemental", "Call an elemental", group=MAGIC, offered=lambda _, who: who.talent.bound, topic="spirits"
)
def call_elemental(scene: Scene) -> None:
    world, mage, bound = scene.world, scene.actor, scene.actor.talent.bound
    options = {
        str(n): f"{bond_name(world, each)}, {counted(each.services, 'service')}" for n, each in enumerate(bound)
    }
    index = int(scene.ask.one("bond", "Elemental", options))
    manifest, bond = _ask_manifest(scene), bound[index]
    if bond.ready > world.clock:
        scene.disallow(f"Its rite has {duration(bond.ready - world.clock)} to go.")
    price = (
        "Its Force was spent, so calling it costs a service" if bond.spent else "Calling it costs no service"
    )
    scene.ask.note(f"{price}. Each day that it stays costs one.")
    scene.declare(f"{mage.name} calls an elemental", costs.takes(costs.COMPLEX))
    scene.edit(mage).talent = replace(mage.talent, bound=(*bound[:index], *bound[index + 1 :]))
    spirit = spirits.appear(scene, replace(bond, services=bond.services - bond.spent), manifest=manifest)
    scene.say(f"{spirit.name} comes.", spirit, verdict="It comes", tone=Tone.GOOD)


def banishable(world: World, who: Character) -> list[Character]:
    if not talent.is_magician(world, who):
        return []
    present = (each for each in world.characters.values() if each.build.spirit and not stats.is_out(each))
    return sorted((each for each in present if planes.meet(who, each)), key=lambda each: not who.opposes(each))


@action("banish", "Banish", group=MAGIC, offered=banishable, topic="banishing")
def banish(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    spirit = ask_victim(scene, banishable(world, actor), label="Spirit")
    force, magic = talent.rating(world, spirit), talent.rating(world, actor)
    extra = _help(world, actor, spirits.kind_of(world, spirit))
    if spirit.talent.master == actor.id:
        extra.append(Part("Charisma, against their own", stats.of(world, actor).values["charisma"]))
    pool = _ask_pool(scene, "Banishing", Part("Force", force, secret=spirit.npc), extra, "banishing")
    if scene.seat.reads(spirit):
        rolling.show(scene, pool)
    scene.ask.note("Every 2 net successes cost the loser a point of Force or Magic. There is no drain.")
    scene.declare(
        f"{actor.name} tries to banish {spirit.name}",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        about=[spirit],
        felt=not spirit.hidden,
    )
    at = Part("Magic", magic, secret=actor.npc)
    theirs = talent.test(world, spirit, "Holding on", talent.flat("Force", force), at, topic="banishing")
    mine, its = scene.each([pool, theirs], lambda each: rolling.roll(scene, each).successes)
    winner, loser = (actor, spirit) if mine > its else (spirit, actor)
    if not (lost := min(abs(mine - its) // 2, force if loser is spirit else magic)):
        scene.say("Neither gives way.", actor, spirit, verdict="Neither gives way")
        return
    what = "Force" if loser is spirit else "Magic"
    scene.say(f"{loser.name} loses {lost} {what}.", loser, verdict=f"Loses {lost} {what}", tone=Tone.EFFECT)
    sapped = scene.current(loser).talent
    scene.edit(loser).talent = replace(sapped, sapped=sapped.sapped + lost)
    scene.schedule(RETURNS, loser, HOUR)
    if loser is spirit and spirits.weaken(scene, spirit, lost) < 1:
        spirits.send_away(scene, spirit, "destroyed")
    elif loser is actor and lost == magic:
        injury.suffer(scene, actor, health.Code(force, health.DEADLY, stun=True), health.DEADLY)
        scene.schedule("magic-at-risk", actor)
    else:
        scene.say(f"{winner.name} decides whether the contest goes on.", winner)


@action(RETURNS, "Strength returns", by=By.QUEUE, topic="banishing", quiet=True)
def returns(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name} recovers from a banishing", audience=numbers_audience(who))
    if not who.talent.sapped:
        return
    scene.edit(who).talent = replace(who.talent, sapped=who.talent.sapped - 1)
    if who.build.spirit:
        spirits.weaken(scene, who, -1)
    scene.say(f"{who.name} has a point of {'Force' if who.build.spirit else 'Magic'} back.")
    if who.talent.sapped > 1:
        scene.schedule(RETURNS, who, HOUR)
