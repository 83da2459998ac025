"""Explosives, and autofire at an area."""

from fractions import Fraction
from typing import NamedTuple

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import arms, blasts, distance, rules, shooting
from shadowtable.rulesets.d20.combat.blasts import Blast, Catch
from shadowtable.rulesets.d20.combat.rules import Delivery, Outcome
from shadowtable.rulesets.d20.combat.shooting import Stance
from shadowtable.rulesets.d20.core import rolling
from shadowtable.rulesets.d20.core.dice import damage_dice
from shadowtable.rulesets.d20.core.pools import USUAL, Circumstances
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.tables import Weapon
from shadowtable.rulesets.d20.vocabulary import Harm

SPRAY_FEET = 10

action = Actions()


class Throw(NamedTuple):
    weapon: Weapon
    delivery: Delivery
    catch: Catch
    stance: Stance
    mount: str = ""  # The vehicle whose weapon it is.


class Burst(NamedTuple):
    weapon: Weapon
    catch: Catch
    stance: Stance
    given: Circumstances = USUAL


def _blast_of(scene: Scene, weapon: Weapon, delivery: Delivery = rules.DIRECT) -> Blast:
    world, harm = scene.world, weapon.harm
    if weapon.radius and harm in (Harm.PHYSICAL, Harm.EXPLOSIVE) and world.settings.fragments_are_ballistic:
        harm = Harm.BALLISTIC
    return Blast(damage_dice(weapon.damage), harm, arms.save_dc(stats.of(world, scene.actor), weapon), delivery)


def explosives(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(stats.of(world, who)) if each.radius]


def ask_throw(scene: Scene) -> Throw:
    return ask_throw_of(scene, arms.ask_weapon(scene, explosives(scene.world, scene.actor)))


def ask_throw_of(scene: Scene, weapon: Weapon, mount: Character | None = None) -> Throw:
    ask, actor = scene.ask, scene.actor
    ranges = {
        distance.NORMAL: f"Up to {weapon.normal_range:,} ft",
        distance.LONG: f"Up to {weapon.long_range:,} ft",
    }
    foes = (each for each in scene.others() if each.opposes(actor) and scene.seat.sees(each))
    foe = next((each for each in foes if not stats.is_out(each)), None)
    # An attack's "range" is understood too, but may be closer than a blast knows of.
    if not scene.world.map or actor.plane:
        band = ask.one(
            "distance", "Range", ranges, ask.fixed("range") or distance.opening_band(weapon, actor, foe)
        )
    indirect = ask.switch("indirect", "Indirect: at a spot out of sight")
    area, line = blasts.ask_aim(scene, mount, blind=indirect) or (None, None)
    if line:
        band = distance.ask_band(scene, line, weapon, ranges, "distance")
        map_forms.tell(scene, line, band)
    delivery = Delivery(band == distance.LONG, indirect)
    ask.note(f"The blast has a radius of {weapon.radius} ft.")
    catch = blasts.ask_catch(scene, _blast_of(scene, weapon, delivery), area, weapon.radius)
    if delivery.gives_advantage:
        ask.note(f"They save with advantage{', and have resistance' if delivery.gives_resistance else ''}.")
    return Throw(weapon, delivery, catch, Stance() if delivery.indirect else shooting.ask_stance(scene))


@action.ordered(
    "explosive", "Throw or launch", ask=ask_throw, group="Fight", offered=explosives, topic="explosives"
)
def explosive(scene: Scene, throw: Throw) -> None:
    weapon, blast = throw.weapon, _blast_of(scene, throw.weapon, throw.delivery)
    blasts.show_damage(scene, blast)
    scene.declare(
        f"{scene.actor.name} {'throws' if weapon.thrown else 'fires'} an explosive ({weapon.name})",
        shooting.attacking(weapon, plain=False),
        *([] if throw.delivery.indirect else [throw.stance.take]),
        arms.ammunition(weapon, 1, throw.mount),
        felt=bool(throw.catch.in_sight),
    )
    blasts.land(scene, blast, throw.catch)


def automatics(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(stats.of(world, who)) if each.autofire]


def ask_burst(scene: Scene) -> Burst:
    weapon = arms.ask_weapon(scene, automatics(scene.world, scene.actor), at_area=True)
    scene.ask.note(f"The area is a {SPRAY_FEET} ft cube within {weapon.normal_range:,} ft.")
    area, line = blasts.ask_aim(scene) or (None, None)
    if line:
        map_forms.check_range(scene, line, weapon.normal_range * distance.FOOT, "a spray")
        map_forms.tell(scene, line)
    catch = blasts.ask_catch(scene, _blast_of(scene, weapon), area, SPRAY_FEET, "cube")
    stance = shooting.ask_stance(scene, autofire=True)
    return Burst(weapon, catch, stance, rolling.ask_circumstances(scene, [scene.actor]))


@action.ordered("spray", "Spray an area", ask=ask_burst, group="Fight", offered=automatics, topic="autofire")
def spray(scene: Scene, burst: Burst) -> None:
    world, actor, settings, weapon = scene.world, scene.actor, scene.world.settings, burst.weapon
    own = stats.of(world, actor)
    check = arms.attack_check(own, actor, weapon, burst.given)
    check = shooting.with_recoil(own, check, burst.stance)._replace(topic="autofire")

    def chances() -> dict[str, Fraction]:
        return {"On target": chance(exact(settings, rules.spray, check.die), lambda outcome: outcome.lands)}

    rolling.show(scene, check, chances)
    scene.declare(
        f"{actor.name} sprays an area ({weapon.name})",
        shooting.attacking(weapon, plain=False),
        burst.stance.take,
        arms.ammunition(weapon, settings.autofire_rounds),
        felt=bool(burst.catch.in_sight),
    )
    outcome = rules.spray(scene.play(settings, attack=lambda _: check.roller()), check.die)
    if outcome.lands:
        blasts.land(scene, _blast_of(scene, weapon)._replace(critical=outcome is Outcome.CRITICAL), burst.catch)
    else:
        scene.say("The burst goes wide.", *burst.catch.in_sight, verdict="Goes wide")
