"""Explosives, autofire at an area, and whatever else is rolled once and saved against by each."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from fractions import Fraction

from shadowtable.dice.sums import Total
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.engine.rules.odds import chance, exact
from shadowtable.errors import InputError
from shadowtable.rulesets.d20 import arms, checks, combat, costs, cover, injury, shooting
from shadowtable.rulesets.d20.combat import Delivery, Grade, Outcome
from shadowtable.rulesets.d20.dice import damage_dice
from shadowtable.rulesets.d20.injury import Blow
from shadowtable.rulesets.d20.rows import Harm, Weapon
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import PRONE

DROP_FEET = 5
NOBODY = "nobody"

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

    @property
    def in_sight(self) -> list[Character]:
        return [each for each in self.caught if not each.hidden]


def ask_area(scene: Scene, damage: Total, harm: Harm, dc: int, delivery: Delivery = combat.DIRECT) -> Area:
    ask, world, actor = scene.ask, scene.world, scene.actor
    foes_first = sorted(
        (each for each in scene.everyone() if not each.dead), key=lambda each: each.npc == actor.npc
    )
    caught = ask.characters("caught", "In the area", foes_first, required=False)
    if not (caught or ask.switch("blind", "Nobody in sight is there") or ask.showing):
        raise InputError("In the area: tick at least one, or that nobody in sight is there.")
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
    rolled = combat.roll_damage(scene.play(world.settings, damage=lambda _: _damage_roller(scene)), area.damage)
    _settle(scene, replace(area, caught=area.in_sight), rolled)
    # The GM's form lists the hidden ones, and a player's cannot.
    unseen = [who for who in area.caught if who.hidden]
    if unseen or (not scene.seat.gm and _lurking(scene.now)):
        scene.schedule(
            "area-unseen",
            scene.actor,
            title=scene.title,
            of=scene.id,  # Or two equal blasts would be queued as one.
            caught=",".join(who.id for who in unseen),
            exposed=",".join(who.id for who in area.exposed),
            blast=json.dumps([rolled, area.harm, area.dc, area.critical, *astuple(area.delivery)]),
        )
    if area.damages_cover:
        for key in dict.fromkeys(who.cover for who in area.caught):
            cover.damage(scene, key, rolled)


def _lurking(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.hidden and not each.dead]


@action("area-unseen", "In the area, unseen", by=By.QUEUE, topic="areas")
def area_unseen(scene: Scene) -> None:
    """Hidden NPCs have an action to themselves, so that players never wait for them."""
    ask, lurking = scene.ask, _lurking(scene.world)
    ticked, exposed = ask.fixed("caught"), ask.fixed("exposed").split(",")
    rolled, harm, dc, critical, *delivered = json.loads(ask.fixed("blast"))
    scene.declare(f"{ask.fixed('title')}: those unseen", audience=GM_ONLY)
    delivery = Delivery(*delivered)
    caught = [who for who in lurking if who.id in ticked.split(",")] if ticked else _ask_who(scene, lurking)
    flanked = [who for who in caught if (who.id in exposed if ticked else delivery.indirect)]
    _settle(scene, Area(caught, flanked, False, Total((), rolled), Harm(harm), dc, delivery, critical), rolled)


def _ask_who(scene: Scene, lurking: Sequence[Character]) -> list[Character]:
    caught: list[Character] = []
    while True:
        options = {NOBODY: "Nobody"} | {who.id: who.name for who in lurking if who not in caught}
        question = f"Who {'else ' if caught else ''}is hidden in the area?"
        if (key := scene.choose(None, question, options, NOBODY)) == NOBODY:
            return caught
        caught.append(scene.character(key))


def _settle(scene: Scene, area: Area, rolled: int) -> None:
    world = scene.world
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
    if turn and turn.done and not world.settings.drops_after_own_turn:
        return False
    options = {"drop": "Drop prone: advantage", "stay": "Stay up"}
    question = f"is in the area. Spend the reaction and {DROP_FEET} ft?"
    if scene.choose(who, question, options, "stay", needs=Faculty.BODY) == "stay":
        return False
    if turn:
        draft_turn = scene.edit_turn(who)
        draft_turn.reacted, draft_turn.feet = True, turn.feet + DROP_FEET
    scene.affect(who, world.settings.conditions[PRONE].effect())
    scene.say(f"{who.name} drops prone.", who)
    return True


def explosives(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, who) if each.radius]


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
        Harm.BALLISTIC
        if weapon.harm is Harm.PHYSICAL and world.settings.fragments_are_ballistic
        else weapon.harm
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
        felt=bool(area.in_sight),
    )
    land(scene, area)


def automatics(world: World, who: Character) -> list[Weapon]:
    return [each for each in arms.weapons(world, who) if each.autofire]


@action("spray", "Spray an area", group="Fight", offered=automatics, topic="autofire")
def spray(scene: Scene) -> None:
    world, actor, settings = scene.world, scene.actor, scene.world.settings
    weapon = arms.ask_weapon(scene, automatics(world, actor), at_area=True)
    scene.ask.note(f"The area is a 10 ft cube within {weapon.normal_range:,} ft.")
    area = ask_area(scene, damage_dice(weapon.damage), weapon.harm, arms.save_dc(world, actor, weapon))
    stance = shooting.ask_stance(scene, autofire=True)
    check = arms.attack_check(world, actor, weapon, checks.ask_circumstances(scene, [actor]))
    check = replace(shooting.with_recoil(world, check, braced=stance.braced), topic="autofire")

    def chances() -> dict[str, Fraction]:
        return {"On target": chance(exact(settings, combat.spray, check.die), lambda outcome: outcome.lands)}

    checks.show(scene, check, chances)
    scene.declare(
        f"{actor.name} sprays an area ({weapon.name})",
        shooting.attacking(weapon, plain=False),
        *stance.costs,
        arms.ammunition(weapon, settings.autofire_rounds),
        felt=bool(area.in_sight),
    )
    outcome = combat.spray(scene.play(settings, attack=check.roller()), check.die)
    if outcome.lands:
        land(scene, replace(area, critical=outcome is Outcome.CRITICAL))
    else:
        scene.say("The burst goes wide.", *area.in_sight)
