"""The form for an attack with a weapon."""

from math import inf

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.targeting import ask_victim, once_more
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.combat import aiming, ammunition, arms, costs, volleys
from shadowtable.rulesets.sr6.combat.rules import REACH, band_at
from shadowtable.rulesets.sr6.combat.volleys import (
    ANTICIPATION,
    CALLED_DAMAGE,
    DISARMING,
    FROM_COVER,
    KNOCKOUT_BLOW,
    SEVERAL,
    VITALS,
    Attack,
    Volley,
)
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.core.rolling import Spend
from shadowtable.rulesets.sr6.health import doses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.state import Character, Scene
from shadowtable.rulesets.sr6.tables import Range, Weapon


def ask_attack(scene: Scene, shooter: Character | None = None) -> Attack:
    """The `shooter` is the actor, or the machine that they drive."""
    ask, volley = scene.ask, _ask_volley(scene, shooter or scene.actor)
    mapped = positions.place_of(scene.world, volley.group[0])
    if not mapped:
        volleys.check_reach(volley)
    radius = ask.number("radius", "Radius in metres", 1, 10, 1) if volley.sprayed else 1
    volley, area = _by_the_map(scene, volley, radius) if mapped else (volley, None)
    volleys.rating_of(scene.world, volley, radius)  # Too wide an area is refused before more is asked.
    with ask.folded(rolling.MORE):
        called = ask.switch("called", f"Call a Shot: −4 dice, +{CALLED_DAMAGE} damage")
        off_hand = ask.switch("off_hand", "With the other hand: no Edge")
        circumstances = aiming.ask_circumstances(scene, volley.targets[0], by_hand=not volley.group[0].machine)
        order = Attack(volley, radius, called, off_hand, circumstances)
        order = order._replace(barrier=aiming.ask_barrier(scene), dose=_ask_dose(scene, volley), area=area)
    blows = volleys.blows_of(scene, order)
    decisive = volleys.best_armored(blows)
    with ask.folded("Edge"):
        spend = decisive.ask_edge(scene, *rolling.AGAINST_SOMEONE, *_edge_actions(volley))
    ground = aiming.picked(scene, scene.character(volley.targets[0].id))
    order = order._replace(spend=spend, ground=ground)
    for blow in volleys.blows_of(scene, order)[: 1 if volley.sprayed else None] if ask.showing else ():
        blow.show(scene)
        if area or len(volley.targets) > 1:
            ask.name_the_target(blow.target)
    return order


def _by_the_map(scene: Scene, volley: Volley, radius: int) -> tuple[Volley, Area | None]:
    """Against several targets, the range is that of the farthest."""
    world, shooter, (target, *others), area = scene.world, volley.group[0], volley.targets, None
    if volley.sprayed:
        among = [each for each in aiming.targets(scene) if each.id != shooter.id]
        area, line, (target, *others) = aiming.ask_area(scene, shooter, target, radius, among)
        line = line._replace(cover=(positions.between(world, shooter, target) or line).cover)
    else:
        lines = [each for who in volley.targets if (each := map_forms.sighted(scene, shooter, who))]
        line = lines[0]._replace(metres=max(each.metres for each in lines))
    ranges = volley.weapon.ranges
    map_forms.check_range(
        scene, line, max(REACH.get(each, inf) for each in ranges), f"the {volley.weapon.name}"
    )
    if volley.weapon.melee and (line.metres <= REACH[Range.CLOSE] or len(ranges) == 1):
        map_forms.tell(scene, line, "in reach")
        return volley._replace(band=next(iter(ranges))), area
    band, target = aiming.ask_by_the_map(scene, line, target)
    others = [aiming.behind_cover(world, shooter, each) for each in others]
    return volley._replace(band=band, targets=[target, *others]), area


def _ask_dose(scene: Scene, volley: Volley) -> Pick | None:
    world, actor = scene.world, scene.actor
    toxins = {
        key: pick for key, pick in doses.toxins(world, actor).items() if not world.settings.row(pick).inhaled
    }
    if not (toxins and ammunition.injects(world, actor, volley.weapon)):
        return None
    with scene.ask.folded(""):
        names = {key: world.settings.row(pick).name for key, pick in toxins.items()}
        return toxins.get(scene.ask.one("dose", "It carries", names | {"": "Nothing"}))


def _ask_volley(scene: Scene, actor: Character) -> Volley:
    ask, world = scene.ask, scene.world
    turn, among = world.turn(scene.actor), [each for each in aiming.targets(scene) if each.id != actor.id]
    last = turn.last if turn else {}
    target = ask_victim(scene, among, once_more(scene, last.get("target")))
    weapons = stats.of(world, actor).in_hand
    chosen = ask.one(
        "weapon",
        "Weapon",
        arms.labelled(tuple(arms.as_loaded(world, actor, each) for each in weapons)),
        last.get("weapon"),
    )
    weapon = next(each for each in weapons if each.key == chosen)
    ground = aiming.opening(world, actor, target).get("range", "")
    usual = ground if ground in weapon.ranges else arms.usual_range(weapon, last)
    mapped = positions.place_of(world, actor)
    band = Range.CLOSE if mapped or list(weapon.ranges) == [Range.CLOSE] else aiming.ask_range(scene, usual)
    modes = arms.labelled_modes(world.settings, arms.as_loaded(world, actor, weapon))
    mode = world.settings.modes[ask.one("mode", "Mode", modes, last.get("mode")) if len(modes) > 1 else "ss"]
    # The target may have been ticked before they were chosen.
    others = [each for each in among if each is not target] if ask.showing else among
    with ask.folded("" if mode.key in SEVERAL else rolling.MORE):
        label = SEVERAL.get(mode.key, "Multiple Attacks: also at")
        listed = len(among) > 1 and not (mapped and mode.key == "fa")
        also = ask.characters("also", label, others, required=False) if listed else []
    with ask.folded(rolling.MORE):
        if (
            not mapped
            and len(weapon.ranges) > 1
            and (metres := ask.number("metres", "Or the distance in metres", 0, 5000))
        ):
            band = band_at(metres)
        targets = [
            target if mapped else aiming.ask_cover(scene, target),
            *(each for each in also if each is not target),
        ]
    return Volley(
        [actor, *([] if actor.machine else _ask_group(scene, weapon, targets))], weapon, band, mode, targets
    )


def _ask_group(scene: Scene, weapon: Weapon, targets: list[Character]) -> list[Character]:
    world, group, spared = scene.world, scene.actor.build.group, {each.id for each in targets}
    mates = [
        each
        for each in (scene.others() if group else ())
        if each.build.group == group
        and each.id not in spared
        and able(world, each)
        and positions.in_reach(world, each, targets[0], 0 if weapon.melee else inf)
        and costs.payment(world, each, 1, 0)
        and weapon.key in arms.labelled(stats.of(world, each).in_hand)
    ]
    return scene.ask.characters("with", "Together with", mates, required=False) if mates else []


def _edge_actions(volley: Volley) -> list[Spend]:
    cover = volley.group[0].effect("cover")
    offers = (
        (cover and cover.level == 4 and not volley.melee, FROM_COVER),
        (volley.melee, KNOCKOUT_BLOW),
        (volley.multiple and not volley.melee, ANTICIPATION),
        (True, DISARMING),
        (True, VITALS),
    )
    return [spend for offered, spend in offers if offered]
