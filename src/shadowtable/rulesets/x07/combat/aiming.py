"""Whom an attack can be aimed at, with what, and across what ground."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from shadowtable.engine.actions import map_forms
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.targeting import ask_victim, likeliest_first, once_more
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.world import Values, ground_between
from shadowtable.geometry.shapes import Sightline
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import arms, costs
from shadowtable.rulesets.x07.core import crew
from shadowtable.rulesets.x07.health import hindrances
from shadowtable.rulesets.x07.health.hindrances import ASTRAL
from shadowtable.rulesets.x07.settings import Settings
from shadowtable.rulesets.x07.state import Character, Scene, World
from shadowtable.rulesets.x07.tables import Situation, Weapon
from shadowtable.rulesets.x07.vocabulary import GUNS, steps

POINT_BLANK = 2
CATEGORIES = {"range": "Range", "cover": "Cover", "visibility": "Visibility", "size": "Size of target"}
# A curveball goes round any cover. A steeper curve takes more successes.
CURVES = [
    Situation(key=f"curve-{n}", name=f"Curveball {n}", about="Curveball", category="cover", harder=n - 1)
    for n in range(1, 5)
]


def foes_first(scene: Scene) -> list[Character]:
    """Everyone whom the actor could attack, the likeliest first."""
    actor, world = scene.actor, scene.world
    body = crew.body(world, actor)
    others = (each for each in scene.others() if not each.dead and each.kind is not Kind.IC)
    return likeliest_first(scene, others, body)


def tangible(character: Character) -> bool:
    """Whether a mundane attack can reach them. The living leave a body behind when they go astral."""
    return character.kind is not Kind.IC and (character.kind.living or not character.effect(ASTRAL))


def targets(scene: Scene) -> list[Character]:
    """The foes whom a mundane attack can reach, which leaves out the drone that makes it."""
    own = crew.body(scene.world, scene.actor)
    return [each for each in foes_first(scene) if tangible(each) and each.id != own.id]


def as_met(target: Character, *, astrally: bool = False) -> Character:
    """Someone who projects is in two places. This names the one that is reached."""
    if not (target.effects and target.kind.living and target.effect(ASTRAL)):
        return target
    return replace(target, name=f"{target.name}'s {'astral form' if astrally else 'body'}")


def ask_target(
    scene: Scene, among: Iterable[Character], default: str | None = None, *, astrally: bool = False
) -> Character:
    met = (as_met(each, astrally=astrally) for each in among)
    return ask_victim(scene, met, once_more(scene, default))


def weapons(world: World, character: Character) -> list[Weapon]:
    """What they can attack with now. A sleeved rigger has the drone's guns in place of their own."""
    body = crew.body(world, character)
    if not hindrances.can(world, body, Faculty.BODY):
        return []
    to_hand = arms.weapons(world, body)
    if body.kind is not Kind.VEHICLE:
        return to_hand
    shots = stats.of(world, body).frame.shots
    return [replace(each, uses=shots) if shots else each for each in to_hand if each.skill in GUNS]


def size_of(world: World, vehicle: Character) -> Situation:
    return world.settings.situations[stats.of(world, vehicle).frame.as_target]


def names_of(category: str, world: World) -> dict[str, str]:
    return {key: row.name for key, row in world.settings.situations.items() if row.category == category}


def aim_at(world: World, attacker: Character, target: Character) -> Values:
    """The situations that an attack opens on: those picked last time, or else the encounter's ground."""
    turn = world.turn(attacker)
    return (turn and turn.aims.get(target.id)) or ground_between(attacker, target)


def on_the_map(world: World, weapon: Weapon, line: Sightline) -> dict[str, Situation]:
    """The range and the cover that a line comes to. Beyond all ranges, it is the longest."""
    ranges, covers = _graded(world.settings)
    reaching = (
        each for each in ranges if line.metres <= (each.short_ranges * weapon.short_range or POINT_BLANK)
    )
    return {"range": next(reaching, ranges[-1]), "cover": covers[min(line.cover, len(covers) - 1)]}


def longest(world: World, weapon: Weapon) -> int:
    return weapon.short_range * _graded(world.settings)[0][-1].short_ranges


@lru_cache(maxsize=16)
def _graded(settings: Settings) -> tuple[list[Situation], list[Situation]]:
    """The ranges from the nearest, and the kinds of cover from the least."""
    rows = sorted(settings.situations.values(), key=lambda each: (each.short_ranges, each.harder))
    return [each for each in rows if each.category == "range"], [
        each for each in rows if each.category == "cover"
    ]


def ask_by_the_map(scene: Scene, weapon: Weapon, line: Sightline) -> list[Situation]:
    """Range and cover. A thrower who knows the curveball may choose it in place of the cover."""
    ask, world, chosen = scene.ask, scene.world, []
    map_forms.check_range(scene, line, longest(world, weapon), f"the {weapon.name}")
    for category, mapped in on_the_map(world, weapon, line).items():
        rows = {key: row for key, row in world.settings.situations.items() if row.category == category}
        options = {key: _option(row, weapon.short_range) for key, row in rows.items()}
        chosen.append(rows[map_forms.decided(ask, category, CATEGORIES[category], options, mapped.key)])
    band, cover = chosen
    shelter = f"{cover.name.lower() if cover.harder else 'no'} cover"
    map_forms.tell(scene, line, band.name.lower().partition(" ")[0], shelter)
    if cover.harder and _curves(scene.actor, weapon):
        curves = {row.key: row for row in CURVES}
        options = {"": "None"} | {key: _option(row, 0) for key, row in curves.items()}
        cover = curves.get(ask.one("curve", "Curveball", options), cover)
    return [band, cover]


def ask_ground(scene: Scene, weapon: Weapon, target: Character, aim: Values) -> list[Situation]:
    """Range and cover, from the map if there is one."""
    if line := map_forms.sighted(scene, crew.body(scene.world, scene.actor), target):
        return ask_by_the_map(scene, weapon, line)
    return ask_situations(scene.ask, scene.world, scene.actor, weapon, ["range", "cover"], aim)


def _curves(actor: Character, weapon: Weapon) -> bool:
    return weapon.skill == "projectiles" and actor.build.has("moves", "curveball") is not None


def ask_situations(
    ask: Form, world: World, actor: Character, weapon: Weapon, categories: Iterable[str], aim: Values
) -> list[Situation]:
    chosen = []
    for category in categories:
        rows, options, usual = _choices(world.settings, category, weapon.short_range, _curves(actor, weapon))
        opens_on = aim[category] if aim.get(category) in rows else usual
        chosen.append(rows[ask.one(category, CATEGORIES[category], options, opens_on)])
    return chosen


@lru_cache(maxsize=512)
def _choices(
    settings: Settings, category: str, short_range: int, curves: bool
) -> tuple[Mapping[str, Situation], Mapping[str, str], str]:
    """The rows, their labels and the usual one's key. The odds on each target ask for them all again."""
    known = (*settings.situations.values(), *(CURVES if curves else ()))
    rows = {row.key: row for row in known if row.category == category}
    usual = next((key for key, row in rows.items() if row.harder == 0), "")
    return rows, {key: _option(row, short_range) for key, row in rows.items()}, usual


def joins_in(attacker: Character, target: Character, seen: Character | None = None) -> costs.Cost:
    """Counts the attacker for ganging up, and gives a hidden one away, or whatever is `seen` in their place."""

    def pay(scene: Scene) -> None:
        if (turn := scene.now.turn(target)) and attacker.id not in turn.attackers:
            scene.edit_turn(target).attackers = (*turn.attackers, attacker.id)
        body = seen or crew.body(scene.world, attacker)
        if body.hidden and not target.hidden:
            scene.edit(body).hidden = False

    return pay


def _option(row: Situation, short_range: int) -> str:
    metres = f" {row.short_ranges * short_range} m" if row.short_ranges else ""
    return f"{row.name}{metres}{f' ({steps(row.harder)})' if row.harder else ''}"
