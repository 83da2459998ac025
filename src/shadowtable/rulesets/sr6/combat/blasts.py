"""What a blast or a cloud does to those in it."""

import json
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from shadowtable.engine.actions import area_forms, moving, stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import CloudsCleared
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area, Haze
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import EVERYONE, GM_ONLY, Seat, in_sight
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building.tables import Delivery, Explosive
from shadowtable.rulesets.sr6.combat import aiming, attacks, costs, reactions, rules
from shadowtable.rulesets.sr6.core import pools, rolling
from shadowtable.rulesets.sr6.health import afflictions, doses, injury, statuses
from shadowtable.rulesets.sr6.health.hindrances import able
from shadowtable.rulesets.sr6.health.rules import Harm
from shadowtable.rulesets.sr6.magic import barriers
from shadowtable.rulesets.sr6.settings import ROUND, Settings
from shadowtable.rulesets.sr6.state import Character, Cloud, Scene, World
from shadowtable.rulesets.sr6.tables import Trait

CLOUD_ROUNDS, DIVE = 10, 2
AVOIDING = (-6, -4, -2)  # By the band that they are in.
BANDS = {"0": "Within 1 m", "1": "Within 3 m", "2": "Farther out"}

action = Actions()


class Blast(NamedTuple):
    row: Explosive
    level: int = 1
    toxin: Pick | None = None
    pick: Pick | None = None  # What it was bought as.

    @property
    def radius(self) -> int:
        return self.level if self.row.delivery is Delivery.CHARGE else self.row.radius

    @property
    def harmless(self) -> bool:
        """Mere smoke."""
        row = self.row
        return row.cloud not in ("", "gas") and not (row.damage or row.brings or row.flash)

    def damage(self, settings: Settings) -> tuple[int, ...]:
        full = rules.charge_damage(self.level) if self.row.delivery is Delivery.CHARGE else self.row.damage
        return tuple(-(-each // 2) for each in full) if settings.blasts_are_halved else full

    def line(self, settings: Settings) -> str:
        codes = "/".join(f"{each}{self.row.kind.letter}" for each in self.damage(settings))
        does = codes or self.row.cloud.capitalize() or "Blinds"
        return f"{does}, {self.radius} m" if self.radius else ""


class Standing(NamedTuple):
    """Someone near the aim point."""

    who: Character
    spot: complex
    dived: bool = False


def react(scene: Scene, blast: Blast, standing: Standing, area: Area | None) -> Standing:
    """Before they know where it will land. On a map, `area` is where it is aimed."""
    world, (who, spot, _dived) = scene.world, standing
    band, turn = rules.blast_band(abs(spot), blast.radius), world.turn(who)
    nimble = able(world, who, Faculty.MOVEMENT | Faculty.DEFENCE) and costs.payment(world, who, 0, 1)
    if band is None or not (nimble and reactions.is_asked(scene, who)):
        return standing
    pool = pools.skill(world, who, "athletics", attribute="reaction").plus("So near the blast", AVOIDING[band])
    options = {"": "Stay put"}
    if not (turn and turn.moved) and not (area and who.aboard):
        options["avoid"] = f"Avoid Incoming: {pool.summary}, a metre a hit (1 Minor)"
    if blast.damage(world.settings):
        options["dirt"] = f"Hit the Dirt: {DIVE} less damage, and Prone (1 Minor)"
    choice = scene.choose(who, "Incoming!", options, "", needs=Faculty.DEFENCE) if len(options) > 1 else ""
    if not choice:
        return standing
    costs.spend(scene, who, 0, 1)
    if choice == "dirt":
        afflictions.give(scene, who, "prone")
        afflictions.condition(scene, who, "hit-the-dirt")
        return standing._replace(dived=True)
    metres = statuses.distance(who.effects, 0, rolling.roll(scene, pool).successes)
    scene.edit_turn(who).moved = True
    wanted = reached = spot + metres * (spot / abs(spot) if spot else 1)
    if area and world.map:
        rest = positions.standing_room(world, world.map.places[who.id], area.point_at(wanted))
        moving.send(scene, who, rest)
        reached = area.offset_of(rest)
    stopped = ", and can go no further" * (abs(wanted - reached) > 0.1)
    scene.say(f"{who.name} gets {abs(reached - spot):.0f} m farther away{stopped}.", who)
    if metres > 2:
        afflictions.give(scene, who, "prone")
    return standing._replace(spot=reached)


def burst(scene: Scene, blast: Blast, landing: complex, near: list[Standing], area: Area | None = None) -> None:
    """On a map, `area` is where it has landed."""

    def reach(standing: Standing) -> None:
        who, metres = standing.who, abs(standing.spot - landing)
        band = rules.blast_band(metres, blast.radius)
        if band is None:
            scene.say(f"{who.name} is {metres:.0f} m from it, and clear.", who, verdict="Clear of it")
        else:
            scene.say(f"{who.name} is {metres:.0f} m from it.", who)
            catch(scene, blast, who, band, dived=standing.dived)

    scene.each(near, reach)
    if blast.row.cloud:
        cloud = Cloud(blast.row.name, blast.row.cloud, scene.now.clock, blast.toxin, scene.actor.hidden)
        if area and scene.world.map:
            unwatched = scene.actor.npc and not positions.in_sight(scene.world, area.aim)
            cloud = replace(cloud, area=area, map=scene.world.map.key, unwatched=unwatched)
        scene.edit_world().clouds = {**hanging(scene.now), scene.new_id(): cloud}
    # The GM's own form lists the hidden as well.
    if (strays := area_forms.strays(scene, area, aiming.targets(scene))) is not None:
        known = {
            "explosive": blast.row.key,
            "level": str(blast.level),
            "toxin": blast.toxin.key if blast.toxin else "",
        }
        own = json.dumps([dict(each.own) if each else {} for each in (blast.pick, blast.toxin)])
        scene.schedule("stray-blast", scene.actor, 0, blast=scene.id, own=own, **known, **strays)


def catch(scene: Scene, blast: Blast, who: Character, band: int, *, dived: bool = False) -> None:
    world, row, settings = scene.world, blast.row, scene.world.settings
    traits = stats.of(world, who).traits
    if damage := blast.damage(settings):
        harm = Harm(max(0, damage[band] - DIVE * dived), row.kind).through(_shelter(scene, who))
        injury.soak_and_suffer(scene, who, harm.through(barriers.around(who)))
    for status in (each for each in row.brings if not (each == "deafened" and Trait.DAMPER in traits)):
        afflictions.give(scene, who, status, 1, settings.blast_lingers)
    glare = min(3, 3 - band + (Trait.LOW_LIGHT in traits) - (Trait.FLARE_COMPENSATION in traits))
    if row.flash and glare:
        afflictions.give(scene, who, "blinded", glare, settings.blast_lingers)
    if row.cloud:
        _breathe(scene, Cloud(row.name, row.cloud, scene.now.clock, blast.toxin), who, inside=True)


def _shelter(scene: Scene, who: Character) -> int:
    """Cover is no help against a blast, unless the GM takes it for a barrier."""
    cover = who.effect("cover")
    if not cover or cover.level < 4 or cover.secret or who.hidden:
        return 0
    key = scene.choose(None, f"What is between {who.name} and the blast?", aiming.barriers(scene.world), "")
    return scene.world.settings.barriers[key].structure if key else 0


@action("stray-blast", "A blast", by=By.QUEUE, topic="grenades")
def stray_blast(scene: Scene) -> None:
    sent, thrower = scene.ask.fixed, scene.actor
    own, own_toxin = json.loads(sent("own") or "[{}, {}]")  # The columns of what is in no table.
    toxin = Pick("gear", key, own=own_toxin) if (key := sent("toxin")) else None
    row = scene.world.settings.row(Pick("explosives", sent("explosive"), own=own))
    blast = Blast(row, int(sent("level")), toxin)
    scene.declare(f"{thrower.name}'s {blast.row.name} goes off", audience=GM_ONLY)
    near = area_forms.near(scene)
    for who in stage.caught_unseen(scene, f"{thrower.name}'s {blast.row.name}", attacks.lurking(scene)):
        if who.id in near:
            scene.say(f"{who.name} is {near[who.id].metres:.0f} m from it.", who)
            catch(
                scene, blast, who, rules.blast_band(min(near[who.id].metres, blast.radius), blast.radius) or 0
            )
        else:
            catch(scene, blast, who, int(scene.choose(None, f"How near to it is {who.name}?", BANDS, "2")))


def _rounds_left(world: World, cloud: Cloud) -> int:
    return CLOUD_ROUNDS - (world.clock - cloud.began) // ROUND


def hanging(world: World) -> Mapping[str, Cloud]:
    return {key: cloud for key, cloud in world.clouds.items() if _rounds_left(world, cloud) > 0}


def _area_of(world: World, cloud: Cloud) -> Area | None:
    mapped = world.map and world.map.key == cloud.map
    return cloud.area if mapped and cloud.area and world.layout and world.layout.holds(cloud.area.aim) else None


def hazes(world: World) -> list[Haze]:
    clouds = (each for each in hanging(world).values() if _area_of(world, each))
    return [Haze(each.kind.capitalize(), each.area, each.secret) for each in clouds]


def disperse(scene: Scene, cleared: CloudsCleared) -> None:
    scene.edit_world().clouds = {key: x for key, x in hanging(scene.now).items() if key not in cleared.keys}


def _breathe(scene: Scene, cloud: Cloud, who: Character, *, inside: bool) -> None:
    left, traits = _rounds_left(scene.now, cloud), stats.of(scene.world, who).traits
    if cloud.toxin:
        if inside:
            doses.expose(scene, who, cloud.toxin, round=CLOUD_ROUNDS + 1 - left)
    elif Trait.ULTRASOUND in traits or (Trait.THERMOGRAPHIC in traits and cloud.kind == "smoke"):
        scene.say(f"{who.name} sees through the smoke.", who, verdict="Sees through it")
    elif cloud.kind != "gas":
        afflictions.give(scene, who, "blinded", 1 + inside, left)


@action(
    "cloud",
    "In a cloud",
    by=By.TABLE,
    group="Toolbar",
    offered=lambda world, _: hanging(world),
    topic="grenades",
)
def in_a_cloud(scene: Scene) -> None:
    clouds = hanging(scene.world)
    cloud = clouds[scene.ask.one("cloud", "Cloud", {key: each.name for key, each in clouds.items()})]
    breathing = [each for each in scene.everyone() if each.tangible and not each.dead]
    area = _area_of(scene.world, cloud)
    caught = scene.ask.characters("who", "Who", breathing, area.holds(scene.world, breathing) if area else ())
    inside = cloud.kind == "gas" or not scene.ask.switch("through", "They only look through it")
    scene.declare(f"The cloud of a {cloud.name}", audience=EVERYONE if in_sight(caught) else GM_ONLY)
    scene.each(caught, lambda who: _breathe(scene, cloud, who, inside=inside))


def board(world: World, seat: Seat) -> list[Section]:
    def items() -> Iterator[Item]:
        for key, cloud in hanging(world).items():
            if seat.gm or not cloud.secret:
                button = Button("Who is in it", "cloud", "", {"cloud": key}) if seat.gm else None
                yield Item(cloud.name, f"{counted(_rounds_left(world, cloud), 'round')} left", button=button)

    return [Section("Clouds", listed)] if world.clouds and (listed := tuple(items())) else []
