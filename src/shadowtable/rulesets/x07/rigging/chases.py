"""A chase at the table: one escaper and any number of chasers."""

from collections.abc import Iterable
from dataclasses import replace

from shadowtable.engine.actions.action import Actions, anyone
from shadowtable.engine.actions.events import TimePassed
from shadowtable.engine.model.clock import HOUR
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.text import listed
from shadowtable.errors import IllegalError
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs
from shadowtable.rulesets.x07.combat.footwork import GROUP
from shadowtable.rulesets.x07.core import crew, rolling
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.rigging import models, stretches
from shadowtable.rulesets.x07.rigging.state import Chase
from shadowtable.rulesets.x07.rigging.tables import Traffic
from shadowtable.rulesets.x07.state import Character, Scene, World

# It is whatever moves that needs a body.
action = Actions(Faculty.MIND)


def mover(world: World, character: Character) -> Character:
    """What moves when they flee or follow: what they steer, or else themselves."""
    return crew.steered_by(world, character) or character


def under_way(world: World) -> list[Chase]:
    """Without those who have dropped or left the table."""

    def going(key: str) -> bool:
        return key in world.characters and hindrances.can(world, world.characters[key], Faculty.BODY)

    chases = (replace(each, chasers=tuple(filter(going, each.chasers))) for each in world.road.chases.values())
    return [each for each in chases if each.chasers and going(each.escaper)]


def chase_of(world: World, character: Character) -> Chase | None:
    if not world.road.chases:
        return None
    own = {character.id, mover(world, character).id}
    return next((each for each in under_way(world) if own & {each.escaper, *each.chasers}), None)


def _free_to_run(world: World, character: Character) -> bool:
    """A passenger goes wherever the vehicle does."""
    ridden = world.characters.get(character.inside)
    mobile = character.kind is not Kind.IC and not (ridden and costs.able(world, ridden))
    taken = any(character.id in (each.escaper, *each.chasers) for each in under_way(world))
    return mobile and hindrances.can(world, character, Faculty.BODY) and not taken


def _can_start(world: World, actor: Character) -> bool:
    return chase_of(world, actor) is None and _free_to_run(world, mover(world, actor))


@action("start-chase", "Start a chase", group=GROUP, offered=_can_start, topic="chases", afar=anyone)
def start_chase(scene: Scene) -> None:
    ask, world = scene.ask, scene.world
    own = mover(world, scene.actor)
    free = (each for each in scene.others() if _free_to_run(world, each) and each.id != own.id)
    others = sorted(free, key=lambda each: not each.opposes(own))
    if ask.one("role", own.name, {"chases": "Gives chase", "flees": "Flees"}) == "flees":
        escaper = own
        chasers = ask.characters(
            "chasers", "From", others, [each for each in others if scene.seat.sees(each)][:1]
        )
    else:
        escaper = ask.character("escaper", "After", others)
        allies = [each for each in others if each is not escaper and each.stands_with(own)]
        with ask.folded("Others in the chase"):
            chasers = [own, *ask.characters("with", "Together with", allies, required=False)]
    traffic = _ask_traffic(scene, "side-street" if own.kind is Kind.VEHICLE else "street")
    with ask.folded("Others in the chase"):
        grounded = [each for each in (escaper, *chasers) if not _flies(world, each)]
        lifted = ask.characters("aloft", "Also flying, or walking on walls", grounded, required=False)
    scene.declare(
        f"{escaper.name} flees from {listed(each.name for each in chasers)}", about=[escaper, *chasers], by=own
    )
    aloft = tuple(each.id for each in (escaper, *chasers) if each in lifted or _flies(world, each))
    _keep(scene, Chase(escaper.id, tuple(each.id for each in chasers), traffic.key, aloft=aloft))
    if not (escaper.hidden and all(each.hidden for each in chasers)):
        for each in (escaper, *chasers):
            scene.edit(each).hidden = False


@action("chase", "Chase on", group=GROUP, offered=chase_of, topic="chases")
def chase_on(scene: Scene) -> None:
    world, chase = scene.world, _own_chase(scene)
    escaper, own = scene.character(chase.escaper), _own_place(scene, chase)
    with scene.ask.folded(f"Traffic: {world.settings.traffic[chase.traffic].name}"):
        traffic = _ask_traffic(scene, chase.traffic)
    chase = chase if traffic.key == chase.traffic else replace(chase, traffic=traffic.key, pace=1)
    paces, leads = stretches.paces(world, chase), own is escaper
    if leads and paces:
        chase = replace(chase, pace=int(scene.ask.one("pace", "Push it", paces)))
    # A chaser's form must not tell how fast the escaper can go.
    weaving = bool(paces) if leads else traffic.speed > 0
    prepared = {own.id: _ask_pool(scene, chase, own)} if weaving and stretches.must_roll(chase, own) else {}
    if not prepared:
        scene.ask.note(
            f"{own.name} is above the traffic, and need not roll." if weaving else "Quickness decides."
        )
    scene.declare(
        "The chase goes on",
        by=own,
        felt=not all(scene.character(key).hidden for key in (chase.escaper, *chase.chasers)),
    )
    if paces and not leads:
        driver = crew.driver_of(world, escaper) or escaper
        chase = replace(
            chase,
            pace=int(
                scene.choose(driver, "How hard do you push it?", paces, next(iter(paces)), needs=Faculty.MIND)
            ),
        )
    _keep(scene, stretches.weave(scene, chase, prepared) if paces else stretches.race(scene, chase))


@action("leave-chase", "Give up the chase", group=GROUP, offered=chase_of, topic="chases")
def leave_chase(scene: Scene) -> None:
    chase = _own_chase(scene)
    own = _own_place(scene, chase)
    scene.declare(f"{own.name} {'stops running' if own.id == chase.escaper else 'gives up the chase'}", by=own)
    left = () if own.id == chase.escaper else tuple(key for key in chase.chasers if key != own.id)
    _keep(scene, replace(chase, chasers=left))


def peter_out(scene: Scene, passed: TimePassed) -> None:
    """A chase in which nothing happens for an hour is over."""
    going = []
    for chase in under_way(scene.now):
        if scene.now.clock + passed.length < chase.moved + HOUR:
            going.append(chase)
        else:
            escaper = scene.now.characters[chase.escaper]
            scene.say(f"After an hour, nobody is chasing {escaper.name} any more.", escaper)
    _keep_only(scene, going)


def drop_out(scene: Scene, character: Character) -> None:
    """For good, so that they are not back in it when they are up again."""
    others = (each for each in under_way(scene.now) if each.escaper != character.id)
    _keep_only(
        scene,
        (replace(each, chasers=tuple(key for key in each.chasers if key != character.id)) for each in others),
    )


def _own_chase(scene: Scene) -> Chase:
    chase = chase_of(scene.world, scene.actor)
    if chase is None:
        raise IllegalError("The others in this chase are out of sight.")
    return chase


def _own_place(scene: Scene, chase: Chase) -> Character:
    in_person = scene.actor.id in (chase.escaper, *chase.chasers)
    return scene.actor if in_person else mover(scene.world, scene.actor)


def _ask_traffic(scene: Scene, default: str) -> Traffic:
    rows = scene.world.settings.traffic
    options = {key: f"{row.name}, {row.speed} km/h" if row.speed else row.name for key, row in rows.items()}
    return rows[scene.ask.one("traffic", "Through", options, default)]


def _ask_pool(scene: Scene, chase: Chase, own: Character) -> stretches.Prepared:
    pool = stretches.pool_for(scene.world, own)
    rolls_over = stretches.can_roll_over(chase, own, pool) and scene.ask.switch(
        "aerial_roll", f"Aerial roll: +{stretches.AERIAL_ROLL_DICE} dice, once in a chase"
    )
    prepared = stretches.Prepared(rolling.circumstances(scene)(pool), rolls_over)
    rolling.show(scene, prepared.at(chase.pace))
    return prepared


def _flies(world: World, character: Character) -> bool:
    if character.kind is not Kind.VEHICLE:
        return False
    return world.settings.drives[world.settings.row(models.model_of(character.build)).drive].above_traffic


def _keep(scene: Scene, chase: Chase) -> None:
    """A chase with no chaser left is over."""
    chases = {each.escaper: each for each in under_way(scene.now)}
    _keep_only(scene, (chases | {chase.escaper: replace(chase, moved=scene.now.clock)}).values())


def _keep_only(scene: Scene, chases: Iterable[Chase]) -> None:
    scene.edit_world().road = replace(
        scene.now.road, chases={each.escaper: each for each in chases if each.chasers}
    )
