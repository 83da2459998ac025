"""Damage that is rolled once, and saved against by each who is caught in it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from typing import NamedTuple

from shadowtable.dice.sums import Total
from shadowtable.engine.actions import area_forms, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Forecast
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.d20 import stats
from shadowtable.rulesets.d20.combat import costs, cover, distance, forces, rules
from shadowtable.rulesets.d20.combat.forces import Force
from shadowtable.rulesets.d20.combat.rules import Delivery, Grade
from shadowtable.rulesets.d20.core import planes, pools, rolling
from shadowtable.rulesets.d20.health import injury
from shadowtable.rulesets.d20.health.injury import Blow
from shadowtable.rulesets.d20.magic.tables import Spell
from shadowtable.rulesets.d20.state import Character, Scene, World
from shadowtable.rulesets.d20.vocabulary import ABILITIES, PRONE, Harm

DROP_FEET = 5

action = Actions()


class Catch(NamedTuple):
    """Who is in an area."""

    caught: Sequence[Character]
    shelters: Mapping[str, Grade]  # For each of them, the cover that is on the right side.
    damages_cover: bool = False
    area: Area | None = None  # On a map.

    @property
    def in_sight(self) -> list[Character]:
        return [each for each in self.caught if not each.hidden]


class Blast(NamedTuple):
    damage: Total
    harm: Harm
    dc: int
    delivery: Delivery = rules.DIRECT
    critical: bool = False
    force: Force | None = None  # The spell or power that it is.


def ask_aim(
    scene: Scene, mount: Character | None = None, *, blind: bool = False
) -> tuple[Area, Sightline] | None:
    """An astral being is not held by a map."""
    world, actor = scene.world, scene.actor
    if not world.map or actor.plane:
        return None
    likely = likeliest_first(scene, (each for each in scene.others() if not each.dead))
    return area_forms.ask_aim(scene, mount or actor, likely, blind=blind)


def exposed_to(world: World) -> list[Character]:
    return [each for each in world.characters.values() if not each.dead]


def catch_of(inside: Sequence[tuple[Character, Sightline]], area: Area | None) -> Catch:
    """Each has the cover that lies between them and its source."""
    return Catch(
        [who for who, _ in inside], {who.id: distance.GRADES[line.cover] for who, line in inside}, area=area
    )


def ask_catch(scene: Scene, blast: Blast, aimed: Area | None, feet: int, shape: str = "radius") -> Catch:
    if aimed:
        area = area_forms.ask_spread(scene, aimed, feet * distance.FOOT, exposed_to(scene.world), shape)
        catch = catch_of(area_forms.caught(scene, area, exposed_to(scene.world)), area)
    else:
        catch = _ask_who(scene, blast)
    power = blast.force and blast.force.power
    stake = f", for {'none' if power and not power.halves else 'half'} of {blast.damage}" * bool(
        blast.damage.sides
    )
    scene.ask.note(f"{ABILITIES[(power and power.save) or 'dex']} save against DC {blast.dc}{stake}.")
    return catch


def _ask_who(scene: Scene, blast: Blast) -> Catch:
    ask, world = scene.ask, scene.world
    foes_first = likeliest_first(scene, (each for each in scene.everyone() if not each.dead))
    caught = ask.characters("caught", "In the area", foes_first, required=False)
    told = caught or ask.switch("blind", "Nobody in sight is there")
    ask.want(told, "In the area: tick at least one, or that nobody in sight is there.")
    covered = [each for each in caught if cover.hard_grade(world, each) is not Grade.NONE]
    exposed, damages_cover = [], False
    if covered:
        usual = covered if blast.delivery.indirect else []
        exposed = ask.characters("exposed", "Their cover does not help", covered, usual, required=False)
        damages_cover = ask.switch("chips", "It damages their cover too (the GM's call)")
    return Catch(caught, _shelters(world, caught, exposed), damages_cover)


def _shelters(world: World, caught: Sequence[Character], exposed: Sequence[Character]) -> dict[str, Grade]:
    return {who.id: Grade.NONE if who in exposed else cover.hard_grade(world, who) for who in caught}


def show_damage(scene: Scene, blast: Blast) -> None:
    scene.ask.forecast(
        lambda: Forecast(_damage_roller(scene), blast.damage, str(blast.damage), {}), about=[scene.actor]
    )


def _damage_roller(scene: Scene) -> Roller:
    return Roller(scene.actor, "Damage", verdict=lambda total: f"{total} damage", topic="areas")


def land(scene: Scene, blast: Blast, catch: Catch) -> None:
    world = scene.world
    play = scene.play(world.settings, damage=lambda _: _damage_roller(scene))
    harmless = blast.damage == Total(())
    rolled = 0 if harmless else rules.roll_damage(play, blast.damage)
    _settle(scene, blast, catch._replace(caught=catch.in_sight), rolled)
    # The GM's form lists the hidden ones, and a player's cannot.
    unseen = [who for who in catch.caught if who.hidden]
    near = area_forms.strays(scene, catch.area, exposed_to(scene.now))
    if catch.area and unseen:
        near = area_forms.written(catch.area.catches(world, unseen))
    if unseen or near is not None:
        exposed = (who for who in catch.caught if catch.shelters[who.id] is not cover.hard_grade(world, who))
        scene.schedule(
            "area-unseen",
            scene.actor,
            0,
            title=scene.title,
            of=scene.id,  # Or two equal blasts would be queued as one.
            caught=",".join(who.id for who in unseen),
            exposed=",".join(who.id for who in exposed),
            blast=json.dumps([rolled, blast.harm, blast.dc, blast.critical, *astuple(blast.delivery)]),
            force=_written(blast.force),
            **near or {},
        )
    if catch.damages_cover:
        for key in dict.fromkeys(who.cover for who in catch.caught):
            cover.damage(scene, key, rolled)


def _written(force: Force | None) -> str:
    return json.dumps([isinstance(force.power, Spell), force.power.key, *force[1:]]) if force else ""


def _read_force(scene: Scene, text: str) -> Force | None:
    if not text:
        return None
    is_spell, key, *sent = json.loads(text)
    known = {each.key: each for each in stats.of(scene.world, scene.actor).spells}
    power = known.get(key) if is_spell else scene.world.settings.powers.get(key)
    return Force(power, *sent) if power else None


def _lurking(world: World) -> list[Character]:
    return [each for each in world.characters.values() if each.hidden and not each.dead]


@action("area-unseen", "In the area, unseen", by=By.QUEUE, topic="areas")
def area_unseen(scene: Scene) -> None:
    """Hidden NPCs have an action to themselves, so that players never wait for them."""
    ask, lurking = scene.ask, _lurking(scene.world)
    ticked, exposed = ask.fixed("caught"), ask.fixed("exposed").split(",")
    rolled, harm, dc, critical, *delivered = json.loads(ask.fixed("blast"))
    force = _read_force(scene, ask.fixed("force"))
    scene.declare(f"{ask.fixed('title')}: those unseen", audience=GM_ONLY)
    delivery = Delivery(*delivered)
    named = [who for who in lurking if who.id in ticked.split(",")]
    caught = named if ticked else stage.caught_unseen(scene, "the area", lurking)
    flanked = [who for who in caught if (who.id in exposed if ticked else delivery.indirect)]
    blast = Blast(Total((), rolled), Harm(harm), dc, delivery, critical, force)
    catch = Catch(caught, _shelters(scene.world, caught, flanked))
    if near := area_forms.near(scene):
        catch = catch_of([(who, near[who.id]) for who in caught], None)
    _settle(scene, blast, catch, rolled)


def _settle(scene: Scene, blast: Blast, catch: Catch, rolled: int) -> None:
    world, actor, force, reached = scene.world, scene.actor, blast.force, []
    for who in catch.caught:
        if not (
            forces.touches(world, actor, who, force) if force else planes.reaches(world, actor, who, mana=False)
        ):
            forces.untouched(scene, who)
        elif catch.shelters[who.id] is Grade.FULL:
            scene.say(f"{who.name} is safe behind full cover.", who, verdict="Safe in cover")
        else:
            reached.append(who)
    saves = scene.each(reached, lambda who: _saves(scene, blast, who, catch.shelters[who.id]))

    def suffer(who: Character, saved: bool) -> None:
        if force:
            forces.befall(scene, force, who, rolled, saved=saved)
        else:
            amount = rules.after_save(rolled, saved=saved)
            injury.hurt(scene, who, Blow(amount, blast.harm, resisted=blast.delivery.gives_resistance))

    scene.each(list(zip(reached, saves, strict=True)), lambda each: suffer(*each))


def _saves(scene: Scene, blast: Blast, who: Character, shelter: Grade) -> bool:
    if blast.force and blast.force.power.save != "dex":
        return forces.resists(scene, blast.force, who)
    check = (
        pools.save(scene.world, who, "dex")
        .plus(f"{shelter.label} cover", shelter.bonus)
        .helped("Long range" * blast.delivery.long_range, "Indirect fire" * blast.delivery.indirect)
        .hindered("Critical autofire" * blast.critical)
    )
    if not check.helps and _drops_prone(scene, who):
        check = check.helped("Dropped prone")
    return rolling.passes(scene, check._replace(topic="areas"), blast.dc)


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
        turn = scene.edit_turn(who)
        turn.reacted, turn.feet = True, turn.feet + DROP_FEET
    scene.affect(who, world.settings.conditions[PRONE].effect())
    scene.say(f"{who.name} drops prone.", who)
    return True
