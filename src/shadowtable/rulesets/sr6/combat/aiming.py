"""What the forms of weapons and spells both ask: at whom, how far away and behind what."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.actions import area_forms, map_forms
from shadowtable.engine.actions.targeting import likeliest_first
from shadowtable.engine.model import positions
from shadowtable.engine.model.areas import Area
from shadowtable.engine.model.world import Values, ground_between
from shadowtable.errors import IllegalError
from shadowtable.geometry.shapes import Cover, Sightline
from shadowtable.rulesets.sr6.combat.rules import band_at
from shadowtable.rulesets.sr6.core import rolling
from shadowtable.rulesets.sr6.core.rolling import Modifiers
from shadowtable.rulesets.sr6.health import statuses
from shadowtable.rulesets.sr6.state import Character, Cost, Scene, World
from shadowtable.rulesets.sr6.tables import Range
from shadowtable.rulesets.sr6.vocabulary import SIGHT

RANGES = {
    "close": "Close, to 3 m",
    "near": "Near, to 50 m",
    "medium": "Medium, to 250 m",
    "far": "Far, to 500 m",
    "extreme": "Extreme",
}
COVER = {"0": "None"} | {str(level): f"Cover {numeral}" for level, numeral in statuses.NUMERALS.items()}

ON_THE_MAP = {Cover.NONE: "", Cover.LOW: "2", Cover.HIGH: "3"}


class Circumstances(NamedTuple):
    senses: Sequence[str] = (SIGHT,)  # Those that the attack needs,
    guard: Sequence[str] = ()  # and those that the Defense does.
    modifiers: Modifiers = Modifiers()


def targets(scene: Scene, *, bodiless: bool = False) -> list[Character]:
    """Standing foes come first."""
    world, actor = scene.world, scene.actor
    others = [each for each in world.characters.values() if each is not actor and not each.dead]
    return likeliest_first(scene, (each for each in others if each.tangible or bodiless))


def opening(world: World, attacker: Character, target: Character) -> Values:
    """The encounter's range and cover, or those picked since. Cover that the target has taken comes first."""
    ground = {} if world.map else ground_between(attacker, target)
    if not ground:
        return ground
    if turn := world.turn(attacker):
        ground = {**ground, **turn.ground}
    ground = {name: key for name, key in ground.items() if key in (RANGES if name == "range" else COVER)}
    return {**ground, "cover": ""} if "cover" in ground and target.effect("cover") else ground


def picked(scene: Scene, target: Character) -> Values:
    """Where the form, as it is filled in, differs from the ground that it opened on."""
    opened, sent = opening(scene.world, scene.actor, target), scene.ask.values
    return {name: sent[name] for name, usual in opened.items() if sent.get(name, usual) != usual}


def keep(ground: Values | None) -> Cost:
    def note(scene: Scene) -> None:
        if ground and (turn := scene.now.turn(scene.actor)):
            scene.edit_turn(scene.actor).ground = {**turn.ground, **ground}

    return note


def ask_range(scene: Scene, default: str) -> Range:
    return Range(scene.ask.one("range", "Range", RANGES, default))


def ask_cover(scene: Scene, target: Character) -> Character:
    """The target with the Cover that counts against this attack."""
    held, usual = target.effect("cover"), opening(scene.world, scene.actor, target).get("cover")
    options = {"": f"As it stands: {held.name if held else 'none'}", **COVER}
    return covered(scene.world, target, scene.ask.one("cover", "The target's cover", options, usual))


def cover_on(line: Sightline, target: Character) -> str:
    """A level for `covered`. Better cover that the target has taken stands."""
    level, held = ON_THE_MAP[line.cover], target.effect("cover")
    return "" if held and held.level > int(level or 0) else level


def ask_by_the_map(
    scene: Scene, line: Sightline, target: Character, *, sheltered: bool = True
) -> tuple[Range, Character]:
    """The range, and the target with the Cover that counts."""
    ask = scene.ask
    band = Range(map_forms.decided(ask, "range", "Range", RANGES, band_at(line.metres)))
    if not sheltered:
        map_forms.tell(scene, line, band)
        return band, target
    level = cover_on(line, target)
    level = map_forms.decided(
        ask, "cover", "The target's cover", COVER, level, COVER.get(level, "as it stands")
    )
    target = covered(scene.world, target, level)
    map_forms.tell(scene, line, band, cover.name if (cover := target.effect("cover")) else "no cover")
    return band, target


def ask_area(
    scene: Scene, shooter: Character, target: Character, radius: int, among: Sequence[Character]
) -> tuple[Area, Sightline, list[Character]]:
    """Round a point or the target, with all in it who are known. The rules need one to roll against."""
    aimed = area_forms.ask_aim(scene, shooter, target)
    assert aimed
    area = area_forms.ask_spread(scene, aimed[0], radius, among)
    if not (caught := [who for who, _line in area_forms.caught(scene, area, among)]):
        raise IllegalError("Nobody in sight is in that area.")
    return area, aimed[1], sorted(caught, key=lambda each: each.hidden)


def behind_cover(world: World, shooter: Character, target: Character) -> Character:
    """With the Cover that the map gives them."""
    line = positions.between(world, shooter, target)
    return covered(world, target, cover_on(line, target)) if line else target


def covered(world: World, target: Character, level: str) -> Character:
    if not level:
        return target
    if level == "0":
        return target.without("cover")
    return target.under(statuses.make(world.settings.statuses["cover"], int(level)))


def ask_circumstances(scene: Scene, target: Character, *, by_hand: bool = False) -> Circumstances:
    senses = rolling.ask_senses(scene, scene.actor, "attack", SIGHT)
    guard, modifiers = rolling.ask_senses(scene, target, "defense"), rolling.ask_modifiers(scene)
    return Circumstances(senses, guard, modifiers._replace(limb=rolling.ask_limb(scene) if by_hand else ()))


def warn_if_unseen(scene: Scene, target: Character, *, sensor: bool = False) -> None:
    for veil in statuses.of_kind(target.effects, "invisible-improved", *["invisible"] * (not sensor)):
        if not veil.secret:
            scene.ask.warn(f"{target.name} is {veil.name}: noticing them takes Perception ({veil.level}).")


def barriers(world: World) -> dict[str, str]:
    rows = world.settings.barriers.items()
    return {"": "Nothing"} | {key: f"{row.name}: {(row.structure + 1) // 2} less damage" for key, row in rows}


def ask_barrier(scene: Scene) -> int:
    """Its Structure."""
    key = scene.ask.one("barrier", "It must pass through, if the GM says so", barriers(scene.world))
    return scene.world.settings.barriers[key].structure if key else 0
