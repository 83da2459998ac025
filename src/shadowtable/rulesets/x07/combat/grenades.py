"""Grenades and other blasts."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from shadowtable.engine.actions import area_forms
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import in_sight, to_name
from shadowtable.engine.model.world import ground_between
from shadowtable.rulesets.x07.combat import aiming, ammunition, arms, costs, rules
from shadowtable.rulesets.x07.combat.attacks import ATTACKING, choose_weapon
from shadowtable.rulesets.x07.combat.blows import land, soaking, verdict_of
from shadowtable.rulesets.x07.combat.pools import cannot_dodge, dodge_pool, weapon_pool
from shadowtable.rulesets.x07.combat.rules import Outcome
from shadowtable.rulesets.x07.combat.stings import PLAIN, Sting
from shadowtable.rulesets.x07.core import crew, hiding, rolling
from shadowtable.rulesets.x07.core.pools import Pool
from shadowtable.rulesets.x07.core.rolling import USUAL, Modifiers
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Damage, Situation, Weapon

LANDINGS = {"wide": "Clear of everyone"} | {str(metres): f"{metres} m further off" for metres in (2, 4, 6, 8)}

BLAST_UNSEEN = "blast-unseen"
MOST_DISTANCES = 12
FARTHEST = 200

action = Actions(Faculty.MIND)  # As for any attack.


class Caught(NamedTuple):
    who: Character
    metres: int


def area_weapons(world: World, character: Character) -> list[Weapon]:
    return [weapon for weapon in aiming.weapons(world, character) if weapon.area]


def ask_who_is_caught(
    scene: Scene, among: Iterable[Character], likely: Iterable[Character] = (), *, required: bool = True
) -> list[Caught]:
    reachable = map(aiming.as_met, filter(_is_in_reach, among))
    ticked = scene.ask.characters("caught", "In the blast", reachable, likely, required=required)
    return [
        Caught(each, scene.ask.number(f"metres_{each.id}", f"{each.name}: metres from it", 0, FARTHEST))
        for each in ticked
    ]


def explode(
    scene: Scene,
    caught: Sequence[Caught],
    damage: int,
    kind: Damage,
    scored: int = 0,
    *,
    unaware: bool = False,
    sting: Sting = PLAIN,
    area: Area | None = None,
) -> None:
    """`scored` is the thrower's hits, which make the blast harder to dodge but never add damage."""
    _strike(scene, caught, damage, kind, scored, unaware, sting)
    blast = {"damage": str(damage), "kind": kind.value, "scored": str(scored), "unaware": "on" * unaware}
    blast |= {"ignores_armor": str(sting.ignores_armor), "inflicts": sting.inflicts}
    hiding.follow_up(scene, BLAST_UNSEEN, exposed(scene.world), blast, area)


def exposed(world: World) -> list[Character]:
    return list(filter(_is_in_reach, world.characters.values()))


def radius(world: World, weapon: Weapon) -> float:
    """As far as it does any damage."""
    falloff = world.settings.blast_falloff
    return ceil(weapon.damage / falloff) - 0.5 if falloff else FARTHEST


def _caught_in(scene: Scene, area: Area) -> list[Caught]:
    inside = area_forms.caught(scene, area, exposed(scene.world))
    return [Caught(aiming.as_met(who), round(line.metres)) for who, line in inside]


def _is_in_reach(character: Character) -> bool:
    return aiming.tangible(character) and not character.dead


def _strike(
    scene: Scene, caught: Sequence[Caught], damage: int, kind: Damage, scored: int, unaware: bool, sting: Sting
) -> None:
    world = scene.world

    def catch(each: Caught) -> None:
        dodge, soak = dodge_pool(world, each.who), sting.soak(world, each.who)

        def dodging(_rolled: object) -> Roller:
            harder = dodge.harder("Attacker's hits", scored).harder("Blast", world.settings.blast_dodge)
            return harder.roller(_dodge_verdict)

        check = None if unaware or cannot_dodge(world, each.who) else dodge.check
        hit = rules.blast(
            scene.play(world.settings, defence=dodging, soak=soaking(soak)),
            damage,
            each.metres,
            scored,
            check,
            soak.check,
        )
        if hit.outcome is Outcome.HIT:
            soaked, (verdict, tone) = hit.damage - hit.boxes, verdict_of(hit.boxes, kind)
            scene.say(
                f"The blast catches {each.who.name}: {hit.damage}{kind.letter}, {soaked} soaked.",
                each.who,
                verdict=verdict,
                tone=tone,
            )
            land(scene, each.who, hit, kind, sting)
        elif damage > each.metres * world.settings.blast_falloff:
            told = f"{each.who.name} makes the Dodge, and so escapes all of the blast."
            scene.say(told, each.who, verdict="Dodges clear")
        else:
            scene.say(f"{each.who.name} is beyond the blast's reach.", each.who, verdict="Too far off")

    scene.each(caught, catch)


def _dodge_verdict(over: int) -> str:
    return "gets clear" if over > 0 else "gets clear, as a tie goes to the defender" if over == 0 else "caught"


@action(BLAST_UNSEEN, "A blast near the hidden", by=By.QUEUE, topic="grenades")
def blast_unseen(scene: Scene) -> None:
    ask, falloff = scene.ask, scene.world.settings.blast_falloff
    damage, kind, scored = int(ask.fixed("damage")), Damage(ask.fixed("kind")), int(ask.fixed("scored"))
    unaware, reach = bool(ask.fixed("unaware")), ceil(damage / falloff) if falloff else 0
    sting = Sting(int(ask.fixed("ignores_armor", "0")), ask.fixed("inflicts"))
    distances = range(0, reach, ceil(reach / MOST_DISTANCES)) if reach else [0]
    places = {str(metres): f"{metres} m" for metres in distances}
    near = area_forms.near(scene)

    def placed(who: Character) -> Caught:
        if who.id in near:
            return Caught(who, round(near[who.id].metres))
        return Caught(who, int(scene.choose(None, f"How far from it is {who.name}?", places, "0")))

    caught = scene.each(hiding.ask_who_is_caught(scene, f"the blast of {damage}{kind.letter}"), placed)
    _strike(scene, caught, damage, kind, scored, unaware, sting)


class Throw(NamedTuple):
    weapon: Weapon
    caught: Sequence[Caught]
    situations: Sequence[Situation] = ()
    modifiers: Modifiers = USUAL
    area: Area | None = None  # On a map, it says who is caught.


def ask_throw(scene: Scene) -> Throw:
    world, foes = scene.world, aiming.foes_first(scene)
    actor = crew.mind(world, scene.actor)
    weapon = choose_weapon(scene, area_weapons(world, actor), None)
    scene.ask.note("Whoever makes their Dodge escapes it, however near. Each of your hits makes that harder.")
    if aimed := area_forms.ask_aim(scene, crew.body(world, actor), filter(_is_in_reach, foes)):
        situations = aiming.ask_by_the_map(scene, weapon, aimed[1])
        area = area_forms.ask_spread(scene, aimed[0], radius(world, weapon), exposed(world))
        with scene.ask.folded("More modifiers"):
            situations += aiming.ask_situations(scene.ask, world, scene.actor, weapon, ["visibility"], {})
            return Throw(weapon, (), situations, rolling.ask_modifiers(scene), area)
    ground = next((ground_between(actor, each) for each in foes if scene.seat.sees(each)), {})
    situations = aiming.ask_situations(scene.ask, world, scene.actor, weapon, ["range"], ground)
    caught = ask_who_is_caught(scene, [*foes, scene.actor], required=False)
    if not caught:
        scene.ask.warn("Nobody in sight is in the blast.")
    with scene.ask.folded("More modifiers"):
        situations += aiming.ask_situations(
            scene.ask, world, scene.actor, weapon, ["cover", "visibility"], ground
        )
        return Throw(weapon, caught, situations, rolling.ask_modifiers(scene))


def _forecast(pool: Pool) -> Forecast:
    """One hit puts it on the spot. Whom it then catches is up to each one's Dodge."""
    own = rolling.forecast(pool)
    (on_the_spot,) = own.chances.values()
    return replace(own, chances={"Lands as aimed": on_the_spot})


@action.ordered("grenade", "Grenade", ask=ask_throw, group="Fight", offered=area_weapons, topic="grenades")
def grenade(scene: Scene, throw: Throw) -> None:
    world, weapon, area = scene.world, throw.weapon, throw.area
    caught = _caught_in(scene, area) if area else throw.caught
    actor = crew.mind(world, scene.actor)
    pool = throw.modifiers.on(scene, weapon_pool(world, actor, weapon, throw.situations))
    scene.ask.forecast(lambda: _forecast(pool), about=[pool.who])
    body = crew.body(world, actor)
    joining = (aiming.joins_in(actor, each.who) for each in caught if each.who.id != actor.id)
    acting = costs.primary(ATTACKING, actor, extra=crew.extra_actions(world, actor))
    scene.declare(
        f"{body.name} lets fly ({weapon.name})",
        acting,
        *joining,
        lambda paying: arms.throw(paying, body, weapon),
        lambda paying: ammunition.launch(paying, actor, weapon),
        by=body,
        felt=bool(in_sight(each.who for each in caught)),
    )
    scored = rolling.roll(scene, pool)
    if not scored:
        landing = scene.choose(None, "The grenade misses. Where does it land?", LANDINGS, "wide")
        scene.say(f"It misses, and lands {LANDINGS[landing].lower()}.", body, verdict="Miss")
        if area:
            area = (
                area._replace(size=-1) if landing == "wide" else area_forms.scatter(scene, area, int(landing))
            )
            caught = _caught_in(scene, area)
        else:
            caught = [] if landing == "wide" else [Caught(who, metres + int(landing)) for who, metres in caught]
    sting = Sting(weapon.ignores_armor, weapon.inflicts)
    explode(scene, caught, weapon.damage, weapon.kind, scored, sting=sting, area=area)


@action("blast", "Set off a blast", by=By.TABLE, group="Fight", topic="grenades")
def blast(scene: Scene) -> None:
    usual = scene.world.settings.weapons["grenade"]
    damage = scene.ask.number("damage", "Damage at the centre", 1, 200, usual.damage)
    kind = scene.ask.member("kind", "Kind", Damage)
    caught = ask_who_is_caught(scene, scene.everyone())
    scene.declare("A blast goes off", about=to_name([each.who for each in caught]))
    explode(scene, caught, damage, kind)
