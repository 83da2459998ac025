"""Astral space: perceiving, projecting, reading auras and fighting."""

from typing import NamedTuple

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model.clock import HOUR, MINUTE
from shadowtable.engine.model.effects import Effect, Modifier
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY, player_of
from shadowtable.engine.model.stats import kept
from shadowtable.engine.rules.odds import Odds, known_odds
from shadowtable.engine.text import listed
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Magic
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.combat import pools as attack_pools
from shadowtable.rulesets.sr2.combat import rules as combat
from shadowtable.rulesets.sr2.core import asking, planes, pools, reserves, rolling, skills
from shadowtable.rulesets.sr2.core.dice import Result, against
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.health import rules as health
from shadowtable.rulesets.sr2.health.rules import Code, Victim
from shadowtable.rulesets.sr2.magic import drain, flight, foci, sustaining, talent
from shadowtable.rulesets.sr2.magic.state import ASTRAL, PERCEIVING
from shadowtable.rulesets.sr2.magic.tables import Serves
from shadowtable.rulesets.sr2.magic.talent import ASTRAL_POOL, MAGIC, PERCEPTION
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.vocabulary import TARGET

FADES, FADED = "essence-fades", "faded-essence"
AURA = Part("An aura", 4)

action = Actions(Faculty.MAGIC)


def can_perceive(world: World, who: Character) -> bool:
    gifted = talent.is_magician(world, who) or any(row.astral_sight for row, _ in stats.of(world, who).powers)
    return bool(who.effect(PERCEIVING) and not who.build.critter) or (gifted and not planes.is_astral(who))


@action("perceive", "Astral perception", group=MAGIC, offered=can_perceive, topic="astral")
def perceive(scene: Scene) -> None:
    actor, harder = scene.actor, scene.world.settings.perceiving_target
    if actor.effect(PERCEIVING):
        scene.declare(f"{actor.name} stops perceiving astrally", costs.takes(costs.SIMPLE))
        scene.lift(actor, PERCEIVING)
        return
    about = f"Sees auras and spirits, and can be fought astrally. Mundane tasks are harder by {harder}."
    scene.ask.note(about)
    scene.declare(f"{actor.name} looks into astral space", costs.takes(costs.SIMPLE))
    modifiers = (Modifier("tests", harder, TARGET),) if harder else ()
    scene.affect(actor, Effect(PERCEIVING, PERCEPTION, modifiers, source=actor.id, kept_up=True, about=about))


def can_project(world: World, who: Character) -> bool:
    return not who.build.spirit and (planes.is_astral(who) or talent.is_magician(world, who))


@action("project", "Astral projection", group=MAGIC, offered=can_project, topic="astral")
def project(scene: Scene) -> None:
    actor = scene.actor
    if planes.is_astral(actor):
        if scene.world.fighting(actor) and not flight.is_near(scene.world, actor):
            scene.disallow(
                f"{actor.name} is too far from their body to reach it in one action. Fly nearer first."
            )
        scene.declare(f"{actor.name} returns to their body", costs.takes(costs.COMPLEX))
        _come_back(scene, actor)
        return
    about = "The body lies senseless, and loses a point of Essence for each hour."
    scene.ask.note(about + (" Sustained spells end." if sustaining.held(actor) else ""))
    scene.declare(f"{actor.name} leaves their body", costs.takes(costs.COMPLEX))
    for burden in sustaining.held(actor):
        sustaining.drop(scene, actor, burden)
    faded = actor.effect(FADED)
    lost = -((scene.now.clock - faded.ends) // MINUTE) if faded and faded.ends else 0
    scene.lift(actor, PERCEIVING, FADED)
    away = Effect(ASTRAL, "Projecting", source=actor.id, kept_up=True, about=about, details={"lost": lost})
    scene.affect(actor, away)
    scene.schedule(FADES, actor, HOUR)


def _come_back(scene: Scene, who: Character) -> None:
    away = who.effect(ASTRAL)
    scene.lift(who, ASTRAL)
    scene.unschedule(FADES, who)
    if lost := int(away.details.get("lost", 0)) if away else 0:
        about = "It returns at a point a minute, and costs no Magic."
        scene.affect(who, Effect(FADED, "Essence returning", ends=scene.now.clock + lost * MINUTE, about=about))


@action(FADES, "An hour out of the body", by=By.QUEUE, topic="astral", quiet=True)
def fades(scene: Scene) -> None:
    who = scene.actor
    scene.declare(f"{who.name} has been projecting for another hour")
    if not (away := who.effect(ASTRAL)):
        return
    lost = int(away.details.get("lost", 0)) + 1
    if lost <= stats.essence(scene.world.settings, who.build):
        scene.affect(who, flight.noted(who, away, lost=lost))
        scene.say(f"{who.name}'s body loses a point of Essence.")
        scene.schedule(FADES, who, HOUR)
    elif (
        scene.choose(who, "The body is failing", {"back": "Return in time", "stay": "Stay, and die"}, "back")
        == "back"
    ):
        scene.say(f"{who.name} returns just in time.", verdict="Back in time")
        _come_back(scene, who)
    else:
        scene.say(f"{who.name}'s body dies.", verdict="Dead", tone=Tone.PHYSICAL)
        scene.edit(who).dead = True
        scene.tell(Fell(who.id))


@action("assense", "Read an aura", group=MAGIC, offered=lambda _, who: planes.is_active(who), topic="astral")
def assense(scene: Scene) -> None:
    world, actor = scene.world, scene.actor
    subject = scene.ask.character("target", "Whose", filter(planes.has_aura, scene.others()))
    route = skills.routes(stats.of(world, actor), "intelligence")[0]
    pool = asking.the_rest(scene, talent.test(world, actor, "Reading an aura", route, AURA, topic="astral"))
    rolling.show(scene, pool)
    scene.declare(
        f"{actor.name} reads {subject.name}'s aura",
        costs.takes(costs.SIMPLE),
        rolling.spending(pool),
        about=[subject],
    )
    successes, told = rolling.roll(scene, pool).successes, player_of(actor)
    if not successes:
        scene.say("The aura tells nothing.", verdict="Nothing seen")
        return
    worst = health.level_of(max(subject.monitor.physical, subject.monitor.stun))
    magical = subject.build.spirit or subject.build.magic is not Magic.MUNDANE
    state = f"has a {health.level_name(worst)} wound" if worst else "is unhurt"
    news = f"{subject.name} {state}, and is {'magical' if magical else 'mundane'}."
    scene.say(news, actor, subject, audience=told, verdict="Aura read", tone=Tone.GOOD)
    if successes >= 2:
        scene.say("Their mood shows too: the GM says what it is.", audience=told)
        scene.say(f"Tell {actor.name} the mood of {subject.name}.", actor, subject, audience=GM_ONLY)
    if successes >= 4:
        ware = [world.settings.row(pick).name for pick in subject.build.picked("ware")]
        scene.say(f"Cyberware: {listed(ware) if ware else 'none'}.", actor, subject, audience=told)


class Style(NamedTuple):
    """A way to fight in astral space."""

    route: Route
    code: Code
    focus: int = 0


class Strike(NamedTuple):
    target: str
    style: Style
    pool: int = 0
    stun: bool = False
    extras: Extras = Extras()


@kept
def styles(own: Stats) -> list[Style]:
    """The most promising first."""
    if spirit := own.build.spirit:
        return [Style(talent.flat("Force", spirit.level), Code(spirit.level, 2))]
    charisma, sorcery = own.values["charisma"], skills.own_routes(own, "sorcery")[:1]
    found = [Style(route, Code(charisma, 1)) for route in (*sorcery, *skills.routes(own, "unarmed_combat", ()))]
    blades = (pick.level for pick in foci.active(own) if own.settings.row(pick).serves is Serves.WEAPON)
    if focus := max(blades, default=0):
        routes = (*sorcery, *skills.routes(own, "armed_combat", ()))
        found += [Style(route, Code(charisma + focus // 2, 2), focus) for route in routes]
    return sorted(found, key=lambda each: (-each.focus, -skills.promise(each.route)))


def foes(world: World, who: Character) -> list[Character]:
    if not planes.is_active(who):
        return []
    present = (each for each in world.characters.values() if each.id != who.id and planes.is_active(each))
    return sorted((each for each in present if not stats.is_out(each)), key=lambda each: not who.opposes(each))


def blow_pool(world: World, who: Character, style: Style, dice: int = 0) -> Pool:
    pool = talent.test(
        world, who, "Astral combat", style.route, attack_pools.MELEE, "melee", topic="astral-combat"
    )
    return pool.plus("Weapon focus", style.focus).plus(ASTRAL_POOL, dice)


def most_pool(world: World, who: Character, style: Style) -> int:
    return min(style.route.rating.effective, talent.astral_left(world, who))


def _victim(world: World, who: Character) -> Victim:
    own = stats.of(world, who)
    return Victim(own.values["willpower"], 0 if planes.is_astral(who) else own.values["impact"])


def ask_strike(scene: Scene) -> Strike:
    ask, world, actor = scene.ask, scene.world, scene.actor
    target = ask.character("target", "Target", likeliest_first(scene, foes(world, actor)))
    ways = {f"{each.route.key}-{each.route.name}-{each.focus}": each for each in styles(stats.of(world, actor))}
    style = ways[
        ask.one("style", "With", {key: f"{each.route.label}, {each.code}" for key, each in ways.items()})
    ]
    dice = asking.count(scene, "pool", "Astral Pool dice", most_pool(world, actor, style))
    stun = ask.switch("stun", "To stun, and not to wound")
    strike = Strike(target.id, style, dice, stun, asking.extras(scene, actor, style.route))
    pool, code = _attack(world, actor, strike), style.code._replace(stun=stun)

    def odds() -> Odds[combat.Hit]:
        guard = next(iter(styles(stats.of(world, target))), None)
        used = most_pool(world, target, guard) if guard else 0
        defence = blow_pool(world, target, guard, used).dice if guard else against(0, 4)
        spare = talent.astral_left(world, target) - used
        return known_odds(world.settings, combat.blow, pool.dice, defence, code, _victim(world, target), spare)

    attack_pools.show_attack(scene, pool, target, code, odds)
    ask.note("Whoever has more successes hits, and the wound shows on the body.")
    return strike


def _attack(world: World, actor: Character, strike: Strike) -> Pool:
    return blow_pool(world, actor, strike.style, strike.pool).as_ordered(0, (), strike.extras)


@action.ordered(
    "astral-strike", "Astral combat", ask=ask_strike, group=MAGIC, offered=foes, topic="astral-combat"
)
def strike(scene: Scene, order: Strike) -> None:
    world, actor, target = scene.world, scene.actor, scene.character(order.target)
    pool = _attack(world, actor, order)
    scene.declare(
        f"{actor.name} strikes at {target.name} in astral space",
        costs.takes(costs.COMPLEX),
        rolling.spending(pool),
        reserves.drawing(ASTRAL_POOL, order.pool),
        about=[target],
        felt=not target.hidden,
    )
    attack, defence, used = rolling.roll(scene, pool), Result(0), 0
    if guard := next(iter(styles(stats.of(world, target))), None):
        used = reserves.offer(scene, target, ASTRAL_POOL, "fight back", most_pool(world, target, guard))
        defence = rolling.roll(scene, blow_pool(world, target, guard, used))
    net = combat.exchange(attack, defence)
    if net is not None and net >= 0:
        _land(scene, order.style.code._replace(stun=order.stun), target, net, used)
    elif net is not None and guard:
        scene.say(f"{target.name} wins the exchange.", target)
        stun = scene.choose(target, "Your blow lands", {"": "Wound", "stun": "Stun"}, "") == "stun"
        _land(scene, guard.code._replace(stun=stun), actor, -net, order.pool)
    else:
        scene.say("Neither lands a blow.", target, verdict="No blow lands")


def _land(scene: Scene, code: Code, loser: Character, net: int, used: int) -> None:
    world, victim = scene.world, _victim(scene.world, loser)
    dice = reserves.offer(scene, loser, ASTRAL_POOL, f"resist {code}", talent.astral_left(world, loser) - used)
    target = Explained("Target number", (Part("Power", code.power),)).plus("Impact armor", -victim.armor)
    willpower = stats.of(world, loser).explained["willpower"]
    play = scene.play(
        world.settings,
        pool=pools.roller(loser, ASTRAL_POOL, Explained("Dice", (Part(ASTRAL_POOL, dice),)), target, "damage"),
        body=pools.roller(loser, f"Willpower against {code}", willpower, target, "damage"),
    )
    drain.wound(scene, loser, combat.resist_blow(play, code, net, victim, dice), stun=code.stun)
