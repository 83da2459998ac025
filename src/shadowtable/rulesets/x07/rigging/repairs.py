"""Repairing a vehicle, or any other piece of equipment."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.clock import HOUR, duration
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.core import pools, rolling
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.health.rules import severity
from shadowtable.rulesets.x07.rigging import fleet, garage, models, workshop
from shadowtable.rulesets.x07.rigging.explosives import GROUP
from shadowtable.rulesets.x07.rigging.rules import parts_price, plating_boxes
from shadowtable.rulesets.x07.rigging.state import Parked
from shadowtable.rulesets.x07.state import Character, Scene, World

OTHER = "other"
LIMITS = {"light": 0, "medium": 1, "severe": 2, "deadly": 3}

action = Actions()


class Job(NamedTuple):
    name: str
    price: int
    strength: int
    armored: bool
    damage: int
    mend: Callable[[int], object] | None = None  # Given the boxes repaired. The table tracks only vehicles.
    about: Character | None = None  # The vehicle on the table, or whose garage it is in.

    def parts(self, boxes: int) -> int:
        """The worst damage is repaired first."""
        cost = partial(parts_price, self.price, self.strength, armored=self.armored)
        return cost(self.damage) - cost(self.damage - boxes)


@action("repair", "Repair", group=GROUP, offered=workshop.at_leisure, topic="repairs")
def repair(scene: Scene) -> None:
    ask, world, actor, job = scene.ask, scene.world, scene.actor, _ask_job(scene)
    harder = rolling.ask_harder(scene, "Easier or harder, as the GM says", range(-3, 4))
    if job.damage > plating_boxes(job.strength) and not ask.switch(
        "workshop", "There is a workshop to use", True
    ):
        scene.disallow("Damage this heavy takes a workshop.")
    with ask.folded("More modifiers"):
        boxes = job.damage - ask.number("leave", "Boxes to leave for later", 0, job.damage - 1)
        hours = (
            ask.number("hours", "Hours, if the GM says otherwise", 0, 1000)
            or boxes * world.settings.repair_hours
        )
    pool = pools.skill(world, actor, "mechatronic", ["repair"], topic="repairs")
    pool = pool.harder("Extent of the damage", LIMITS[severity(job.damage, job.strength)]).harder(
        "Difficulty", harder
    )
    pool = rolling.circumstances(scene)(pool)
    rolling.show(scene, pool)
    ask.note(f"Repairing {counted(boxes, 'box', 'boxes')} takes {duration(hours * HOUR)}.")
    workshop.quote(scene, job.parts(boxes))
    scene.declare(f"{actor.name} works on {job.name}", about=[job.about])
    if not rolling.roll(scene, pool):
        scene.say(
            f"After {duration(hours * HOUR)}, {job.name} is no better.", actor, job.about, verdict="No better"
        )
        return
    scene.say(
        f"In {duration(hours * HOUR)}, {actor.name} repairs {counted(boxes, 'box', 'boxes')}.",
        audience=numbers_audience(actor),
        verdict=f"Repairs {boxes}",
        tone=Tone.GOOD,
    )
    workshop.pay(scene, f"Parts for {job.name}", job.parts(boxes))
    if job.mend:
        job.mend(boxes)


def _ask_job(scene: Scene) -> Job:
    ask, jobs = scene.ask, _damaged_vehicles(scene)
    names = {key: f"{job.name}, {counted(job.damage, 'box', 'boxes')}" for key, job in jobs.items()}
    key = ask.one("what", "What", names | {OTHER: "Other equipment"})
    if key != OTHER:
        return jobs[key]
    name, price = ask.name("name", "Name", "Equipment"), ask.number("price", "Its price", 1, 10_000_000, 500)
    strength = ask.number("strength", "Its Strength", 1, 100, 2)
    damage = ask.number("damage", "Boxes of damage", 1, strength, 1)
    return Job(name, price, strength, ask.switch("armored", "It has armor"), damage)


def _damaged_vehicles(scene: Scene) -> dict[str, Job]:
    """Those on the table, and those in the garage of anyone whose numbers are open to the mechanic."""
    world, jobs = scene.world, {}
    for each in filter(scene.seat.reads, (scene.actor, *scene.others())):
        if each.kind is Kind.VEHICLE and each.monitor.physical:
            job = _job(
                world,
                each,
                models.model_of(each.build),
                each.monitor.physical,
                partial(injury.heal, scene, each),
            )
            jobs[each.id] = job._replace(name=each.name, strength=stats.track_size(world, each))
        for key, parked in garage.parked_by_key(world, each).items():
            if parked.damage:
                jobs[f"{each.id}:{key}"] = _job(
                    world, each, parked.model, parked.damage, partial(_mend_parked, scene, each.id, parked)
                )
    return jobs


def _job(world: World, about: Character, model: Pick, damage: int, mend: Callable[[int], object]) -> Job:
    row = world.settings.row(model)
    return Job(row.name, row.price, row.strength, row.armor > 0, damage, mend, about)


def _mend_parked(scene: Scene, owner: str, parked: Parked, boxes: int) -> None:
    fleet.repark(scene, scene.character(owner), parked, replace(parked, damage=max(0, parked.damage - boxes)))
