"""Casting a spell."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import supplies
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.stats import kept
from shadowtable.engine.model.world import ground_between
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.combat import costs
from shadowtable.rulesets.sr2.core import asking, planes, reserves, rolling, situations, skills
from shadowtable.rulesets.sr2.core.pools import Extras, Pool
from shadowtable.rulesets.sr2.core.rules import Rating
from shadowtable.rulesets.sr2.core.skills import Route
from shadowtable.rulesets.sr2.magic import (
    detection,
    drain,
    flight,
    foci,
    mending,
    rules,
    spirits,
    strays,
    sustaining,
    talent,
    targeting,
    workings,
)
from shadowtable.rulesets.sr2.magic.drain import Drain
from shadowtable.rulesets.sr2.magic.tables import Does, Range, Serves, Spell
from shadowtable.rulesets.sr2.magic.talent import MAGIC, MAGIC_POOL
from shadowtable.rulesets.sr2.magic.workings import Working
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

EXCLUSIVE, EXPENDABLE = "exclusive", "expendable fetish"
LIMITS = {"": 0, EXCLUSIVE: 2, "reusable fetish": 1, EXPENDABLE: 2}
"""The ways to learn a spell, each with the Force that it adds."""

action = Actions(Faculty.MAGIC)


class Casting(NamedTuple):
    known: Pick
    force: int
    targets: Sequence[str]
    pool: int = 0  # Magic Pool dice on the casting,
    drain_pool: int = 0  # and on its drain.
    circumstances: Sequence[Part] = ()
    focus: int = 0  # Spell focus dice on the casting. The rest go to its drain.
    aid: int = 0  # An elemental's dice on the casting.
    widened: int = 0  # In metres of radius.
    choice: str = ""
    extras: Extras = Extras()
    area: Area | None = None


@kept
def known(own: Stats) -> dict[str, Pick]:
    return {pick.key: pick for pick in own.build.picked("spells") if pick.level}


def can_cast(world: World, who: Character) -> bool:
    return talent.is_magician(world, who) and bool(known(stats.of(world, who)))


def safe_force(world: World, who: Character) -> int:
    """The most at which drain is Stun."""
    return talent.rating(world, who) + foci.rating(stats.of(world, who), Serves.POWER)


def most_pool(world: World, who: Character, spell: Spell, force: int) -> int:
    magic = talent.rating(world, who)
    return min(magic, force) if spell.spreads else magic


def fetish_for(world: World, who: Character, known: Pick) -> str:
    """The key of the gear that it takes, if any. NPCs have what they need."""
    needed = "fetish" in known.option and not who.npc
    return f"{known.option.replace(' ', '-')}-{world.settings.row(known).category}" if needed else ""


def is_equipped(world: World, who: Character, known: Pick) -> bool:
    fetish = fetish_for(world, who, known)
    return not fetish or bool(who.build.has("gear", fetish))


def _focus_left(world: World, who: Character, spell: Spell) -> dict[str, int]:
    pools = foci.for_spell(stats.of(world, who), spell)
    return {name: max(0, dice - reserves.drawn(world, who, name)) for name, dice in pools.items()}


def can_sustain(world: World, who: Character) -> bool:
    """One more spell, besides those that they hold."""
    held = sustaining.held(who)
    room = len(held) < skills.general(stats.of(world, who), "sorcery")
    return room and not (planes.is_astral(who) or any(each.details.get(EXCLUSIVE) for each in held))


def _usual_spell(world: World, who: Character) -> str:
    """A hostile one only when there is a foe to cast it at."""
    seen = (each for each in world.characters.values() if not (each.hidden or stats.is_out(each)))
    threatened, held = any(map(who.opposes, seen)), bool(sustaining.held(who))

    def unlikely(pick: Pick) -> tuple[bool, ...]:
        spell: Spell = world.settings.row(pick)
        return held and pick.option == EXCLUSIVE, spell.mends, spell.hostile != threatened

    return min(known(stats.of(world, who)).values(), key=unlikely).key


def ask_casting(scene: Scene) -> Casting:
    ask, world, actor = scene.ask, scene.world, scene.actor
    spells, turn = known(stats.of(world, actor)), world.turn(actor)
    names = {key: world.settings.row(pick).name for key, pick in spells.items()}
    usual = _usual_spell(world, actor)
    pick = spells[ask.one("spell", "Spell", names, turn.last.get("spell", usual) if turn else usual)]
    spell: Spell = world.settings.row(pick)
    force, area, line = 0, None, None
    if world.map and spell.spreads:  # Its Force bounds its radius, which says who is in it.
        force = _ask_force(scene, pick)
        area, line, widened = targeting.ask_area(scene, spell, force) or (None, None, 0)
    if area:
        targets = targeting.in_area(scene, spell, area)
    else:
        targets = targeting.ask_targets(scene, spell)
        line = targeting.line_to(scene, spell, targets)
    number = targeting.ask_number(scene, spell, targets)
    force = force or _ask_force(scene, pick)
    choice = _ask_choice(scene, spell, force + LIMITS.get(pick.option, 0))
    free, most = talent.free_pool(world, actor), most_pool(world, actor, spell, force)
    pool = ask.scale("pool", "Magic Pool dice to cast", range(min(free, most) + 1), min(free // 2, most))
    kept_back = ask.scale("drain_pool", "Magic Pool dice against drain", range(free - pool + 1), free - pool)
    focus = sum(_focus_left(world, actor, spell).values())
    focus = focus and ask.scale("focus", "Focus dice to cast, and not on drain", range(focus + 1), focus)
    helper = spirits.helper(world, actor, spell.category)
    aid = min(talent.rating(world, helper), most - pool) if helper else 0
    aid = aid and asking.count(scene, "aid", "Dice from an elemental, which lower its Force", aid)
    with ask.folded(asking.MORE):
        if not area:
            widened = targeting.ask_widened(scene, force) if spell.spreads else 0
        circumstances = [*([number] if number else []), *_ask_circumstances(scene, spell, targets, line)]
    extras = asking.extras(scene, actor, talent.flat("Force", force))
    ids = [each.id for each in targets]
    order = Casting(pick, force, ids, pool, kept_back, circumstances, focus, aid, widened, choice, extras, area)
    targeting.show(scene, casting_pool(world, actor, order), working(world, order), targets)
    ask.note(spell.about)
    if spell.spreads:
        ask.note(f"It catches friend and foe within {talent.rating(world, actor) + widened} m.")
    ask.note(drain_of(world, actor, order).summary)
    return order


def _ask_force(scene: Scene, known: Pick) -> int:
    usual = min(known.level, safe_force(scene.world, scene.actor))
    return scene.ask.scale("force", "Force", range(1, known.level + 1), usual)


def _ask_choice(scene: Scene, spell: Spell, force: int) -> str:
    if spell.names_an_attribute:
        return scene.ask.one("attribute", "Attribute", ATTRIBUTES)
    return (
        flight.ask_weight(scene, force) if spell.does is Does.LEVITATE else detection.ask_sought(scene, spell)
    )


def _ask_circumstances(
    scene: Scene, spell: Spell, targets: Sequence[Character], line: Sightline | None
) -> list[Part]:
    actor, parts = scene.actor, [asking.pace(scene, scene.actor)]
    if spell.range not in (Range.TOUCH, Range.SELF):
        usual = ground_between(actor, targets[0]).get("cover") if targets else None
        cover = situations.part(scene.world.settings, asking.cover(scene, usual, line))
        parts += [cover, asking.visibility(scene, actor)]
    return [
        *parts,
        Part("Mana barrier", scene.ask.number("barrier", "Rating of a ward in the way", 0, 40) // 2),
    ]


def working(world: World, order: Casting) -> Working:
    limit = order.known.option
    force = order.force + LIMITS.get(limit, 0)
    return Working(world.settings.row(order.known), force, order.choice, limit == EXCLUSIVE)


def casting_pool(world: World, caster: Character, order: Casting) -> Pool:
    """Without the target number that a target sets."""
    spell, force, *_ = working(world, order)
    sorcery = skills.general(stats.of(world, caster), "sorcery") * world.settings.castings_fumble_on_sorcery
    route = Route(skills.GENERAL, "Force", Rating(force, sorcery))
    favour = talent.favour(world, caster, spell.category)
    return (
        talent.unaimed(world, caster, spell.name, route, "sorcery")
        .plus(MAGIC_POOL, order.pool)
        .plus(favour.label, favour.amount)
        .plus("Spell focus", order.focus)
        .plus("Elemental", order.aid)
        .plus("Withheld", -rules.withheld(order.widened))
        .as_ordered(0, order.circumstances, order.extras)
    )


def drain_of(world: World, caster: Character, order: Casting, *, fumbled: bool = False) -> Drain:
    spell: Spell = world.settings.row(order.known)
    patients = [world.characters[key] for key in order.targets] if spell.mends else []
    level = max(map(mending.level, patients), default=spell.drain_level.step)
    spare = sum(_focus_left(world, caster, spell).values()) - order.focus
    extra = [Part(MAGIC_POOL, order.drain_pool), Part("Spell focus", spare)]
    stun = order.force <= safe_force(world, caster) and not planes.is_astral(caster)
    found = drain.of(
        world, caster, "willpower", extra, Part("Half the Force", order.force // 2), level, stun=stun
    )
    target = found.target.plus(spell.name, spell.drain).plus("Fumble", rules.FUMBLED_DRAIN * fumbled)
    return found._replace(target=target)


def _check(scene: Scene, cast: Working, targets: Sequence[Character]) -> None:
    world, caster, spell, held = scene.world, scene.actor, cast.spell, sustaining.held(scene.actor)
    if held and (cast.exclusive or any(each.details.get(EXCLUSIVE) for each in held)):
        scene.disallow(f"An exclusive spell goes with no other. {caster.name} must drop one first.")
    if spell.sustained or spell.mends:
        if planes.is_astral(caster):
            scene.disallow("No spell can be sustained while projecting.")
        if len(held) >= skills.general(stats.of(world, caster), "sorcery"):
            scene.disallow(f"{caster.name} can sustain no more spells than their Sorcery.")
    for reason in filter(None, (cast.obstacle(world, each) for each in targets)):
        scene.disallow(reason)


def _pay(scene: Scene, order: Casting, pool: Pool, spell: Spell) -> None:
    caster = scene.actor
    costs.takes(costs.COMPLEX)(scene)
    rolling.spend_karma(scene, pool)
    if order.known.option == EXPENDABLE and (fetish := fetish_for(scene.world, caster, order.known)):
        supplies.use_up(scene, scene.actor, "gear", fetish)
    reserves.draw(scene, caster, MAGIC_POOL, order.pool + order.drain_pool)
    for name, dice in _focus_left(scene.world, caster, spell).items():
        reserves.draw(scene, caster, name, dice)
    if spell.hostile and (turn := scene.now.turn(caster)):
        aimed = {"target": order.targets[0]} if order.targets else {}
        scene.edit_turn(caster).last = {**turn.last, **aimed, "spell": spell.key}
    if order.aid and (helper := spirits.helper(scene.world, caster, spell.category)):
        spirits.lend(scene, helper, order.aid)


@action.ordered("cast", "Cast a spell", ask=ask_casting, group=MAGIC, offered=can_cast, topic="sorcery")
def cast(scene: Scene, order: Casting) -> None:
    world, caster = scene.world, scene.actor
    targets = [scene.character(key) for key in order.targets]
    cast, pool = working(world, order), casting_pool(world, caster, order)
    spell = cast.spell
    _check(scene, cast, targets)
    if not is_equipped(world, caster, order.known):
        scene.disallow(f"{caster.name} has no {order.known.option} for {spell.category} spells.")
    named = [] if spell.spreads else [each for each in targets if each is not caster]
    scene.declare(
        f"{caster.name} casts {spell.name}"
        + "".join(f" {'at' if spell.hostile else 'on'} {each.name}" for each in named),
        lambda scene: _pay(scene, order, pool, spell),
        about=named,
        felt=any(not each.hidden for each in targets),
    )
    scores, rolled = targeting.roll(scene, pool, cast, targets)
    if not any(scores.values()):
        scene.say(f"{spell.name} {'is fumbled' if rolled.fumbled else 'fails'}.", verdict="Spell fails")
    elif targets:
        workings.land(scene, cast, targets, scores)
    else:
        workings.land_on_things(scene, cast, scores[""])
    # The GM's own form lists the hidden as well.
    if spell.spreads and not scene.seat.gm and (spell.harms or any(scores.values())):
        of_a_thing = order.circumstances[:1] if not targets and spell.against != "gm" else ()
        harder = sum(each.amount for each in pool.target) - sum(each.amount for each in of_a_thing)
        strays.follow(scene, cast, rolled, harder, order.area)
    cost = drain_of(world, caster, order, fumbled=rolled.fumbled)
    drain.suffer(scene, cost, drain.resist(scene, cost))
