"""Explosives, autofire at an area, and whatever else is rolled once and saved against by each."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import Actions
from shadowtable.engine.forms import Forecast
from shadowtable.engine.frozen import replace
from shadowtable.engine.odds import chance, exact
from shadowtable.engine.requests import Roller
from shadowtable.rulesets.d20 import arms, checks, combat, costs, cover, injury, shooting, stats
from shadowtable.rulesets.d20.combat import Delivery, Grade, Outcome
from shadowtable.rulesets.d20.dice import damage_dice
from shadowtable.rulesets.d20.injury import Blow
from shadowtable.rulesets.d20.rows import Harm, Weapon
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import PRONE

DROP_FEET = 5

action = Actions()


@dataclass(frozen=True)
class Area:
    caught: Sequence[Character]
    exposed: Sequence[Character]  # Their cover is on the wrong side.
    damages_cover: bool
    damage: Total
    harm: Harm
    dc: int
    delivery: Delivery = combat.DIRECT
    critical: bool = False


def ask_area(scene: Scene, damage: Total, harm: Harm, dc: int, delivery: Delivery = combat.DIRECT) -> Area:
    ask, world, actor = scene.ask, scene.world, scene.actor
    foes_first = sorted(
        (each for each in scene.everyone() if not each.dead), key=lambda each: each.npc == actor.npc
    )
    caught = ask.characters("caught", "In the area", foes_first)
    covered = [each for each in caught if cover.hard_grade(world, each) is not Grade.NONE]
    exposed, damages_cover = [], False
    if covered:
        usual = covered if delivery.indirect else []
        exposed = ask.characters("exposed", "Their cover does not help", covered, usual, required=False)
        damages_cover = ask.switch("chips", "It damages their cover too (the GM's call)")
    ask.note(f"Each makes a Dexterity save against DC {dc}, for half of {damage}.")
    return Area(caught, exposed, damages_cover, damage, harm, dc, delivery)


def show_damage(scene: Scene, area: Area) -> None:
    scene.ask.forecast(
        lambda: Forecast(_damage_roller(scene), area.damage, str(area.damage), {}), about=[scene.actor]
    )


def _damage_roller(scene: Scene) -> Roller:
    return Roller(scene.actor, "Damage", topic="areas")


def land(scene: Scene, area: Area) -> None:
    world = scene.world
    rolled = combat.roll_damage(scene.play(world.rules, damage=lambda _: _damage_roller(scene)), area.damage)
    safe = [who for who in area.caught if _shelter(world, area, who) is Grade.FULL]
    reached = [who for who in area.caught if _shelter(world, area, who) is not Grade.FULL]
    saves = scene.each(reached, lambda who: _saves(scene, area, who))
    for who in safe:
        scene.say(f"{who.name} is safe behind full cover.", who)
    blows = [
        (who, Blow(combat.after_save(rolled, saved=saved), area.harm, resisted=area.delivery.gives_resistance))
        for who, saved in zip(reached, saves, strict=True)
    ]
    scene.each(blows, lambda each: injury.hurt(scene, *each))
    if area.damages_cover:
        for key in dict.fromkeys(who.cover for who in area.caught):
            cover.damage(scene, key, rolled)


def _shelter(world: World, area: Area, who: Character) -> Grade:
    return Grade.NONE if not who.cover or who in area.exposed else cover.hard_grade(world, who)


def _saves(scene: Scene, area: Area, who: Character) -> bool:
    shelter = _shelter(scene.world, area, who)
    check = (
        checks.save(scene.world, who, "dex")
        .plus(f"{shelter.label} cover", shelter.bonus)
        .helped("Long range" * area.delivery.long_range, "Indirect fire" * area.delivery.indirect)
        .hindered("Critical autofire" * area.critical)
    )
    if not check.helps and _drops_prone(scene, who):
        check = check.helped("Dropped prone")
    return checks.passes(scene, replace(check, topic="areas"), area.dc)


def _drops_prone(scene: Scene, who: Character) -> bool:
    world = scene.world
    free = costs.has_reaction(world, who) and costs.can_move(world, who, DROP_FEET)
    if not free or who.effect(PRONE) or not who.build.kind.living or who.id == scene.actor_id:
        return False
    turn = scene.now.turn(who)
    if turn and turn.done and not world.rules.drops_after_own_turn:
        return False
    options = {"drop": "Drop prone: advantage", "stay": "Stay up"}
    if scene.choose(who, f"is in the area. Spend the reaction and {DROP_FEET} ft?", options, "stay") == "stay":
        return False
    if turn:
        scene.change_turn(who, reacted=True, feet=turn.feet + DROP_FEET)
    scene.affect(who, world.rules.conditions[PRONE].effect())
    scene.say(f"{who.name} drops prone.", who)
    return True


def explosives(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, who) if each.radius] if stats.able(world, who) else []


@action("explosive", "Explosive", group="Fight", offered=explosives, topic="explosives")
def explosive(scene: Scene) -> None:
    ask, world, actor = scene.ask, scene.world, scene.actor
    weapon = arms.ask_weapon(scene, explosives(world, actor))
    ranges = {"normal": f"Up to {weapon.normal_range:,} ft", "long": f"Up to {weapon.long_range:,} ft"}
    # A simulated encounter gives all attacks one "range", which may be closer than a blast knows of.
    distance = ask.one("distance", "Range", ranges, ask.fixed("range"))
    delivery = Delivery(distance == "long", ask.switch("indirect", "Indirect: no line of sight"))
    ask.note(f"The blast has a radius of {weapon.radius} ft.")
    harm = (
        Harm.BALLISTIC if weapon.harm is Harm.PHYSICAL and world.rules.fragments_are_ballistic else weapon.harm
    )
    area = ask_area(scene, damage_dice(weapon.damage), harm, arms.save_dc(world, actor, weapon), delivery)
    if delivery.gives_advantage:
        ask.note(f"They save with advantage{', and have resistance' if delivery.gives_resistance else ''}.")
    popping = () if delivery.indirect else shooting.ask_popping_out(scene)
    show_damage(scene, area)
    scene.declare(
        f"{actor.name} {'throws' if weapon.thrown else 'fires'} an explosive ({weapon.name})",
        shooting.attacking(weapon, plain=False),
        *popping,
        arms.ammunition(weapon),
    )
    land(scene, area)


def automatics(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, who) if each.autofire] if stats.able(world, who) else []


@action("spray", "Spray an area", group="Fight", offered=automatics, topic="autofire")
def spray(scene: Scene) -> None:
    world, actor, rules = scene.world, scene.actor, scene.world.rules
    weapon = arms.ask_weapon(scene, automatics(world, actor), at_area=True)
    scene.ask.note(f"The area is a 10 ft cube within {weapon.normal_range:,} ft.")
    area = ask_area(scene, damage_dice(weapon.damage), weapon.harm, arms.save_dc(world, actor, weapon))
    stance = shooting.ask_stance(scene, autofire=True)
    check = arms.attack_check(world, actor, weapon, checks.ask_circumstances(scene, [actor]))
    check = replace(shooting.with_recoil(world, check, braced=stance.braced), topic="autofire")

    def chances() -> dict[str, Fraction]:
        return {"On target": chance(exact(rules, combat.spray, check.die), lambda outcome: outcome.lands)}

    checks.show(scene, check, chances)
    scene.declare(
        f"{actor.name} sprays an area ({weapon.name})",
        shooting.attacking(weapon, plain=False),
        *stance.costs,
        arms.ammunition(weapon, rules.autofire_rounds),
    )
    outcome = combat.spray(scene.play(rules, attack=check.roller()), check.die)
    if outcome.lands:
        land(scene, replace(area, critical=outcome is Outcome.CRITICAL))
    else:
        scene.say("The burst goes wide.")
