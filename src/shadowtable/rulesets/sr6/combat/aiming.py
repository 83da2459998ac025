"""What the forms of weapons and spells both ask: at whom, how far away and behind what."""

from collections.abc import Sequence
from typing import NamedTuple

from shadowtable.engine.model.world import Values, ground_between
from shadowtable.rulesets.sr6 import stats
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


class Circumstances(NamedTuple):
    senses: Sequence[str] = (SIGHT,)  # Those that the attack needs,
    guard: Sequence[str] = ()  # and those that the Defense does.
    modifiers: Modifiers = Modifiers()


def targets(scene: Scene, *, bodiless: bool = False) -> list[Character]:
    """Standing foes come first."""
    world, actor = scene.world, scene.actor
    others = [each for each in world.characters.values() if each is not actor and not each.dead]
    others = [each for each in others if each.tangible or bodiless]
    return sorted(others, key=lambda each: (not each.opposes(actor), stats.is_out(world, each), each.arrived))


def opening(world: World, attacker: Character, target: Character) -> Values:
    """The encounter's range and cover, or those picked since. Cover that the target has taken comes first."""
    ground = ground_between(attacker, target)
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


def warn_if_unseen(scene: Scene, target: Character) -> None:
    for veil in statuses.of_kind(target.effects, "invisible", "invisible-improved"):
        if not veil.secret:
            scene.ask.warn(f"{target.name} is {veil.name}: noticing them takes Perception ({veil.level}).")


def barriers(world: World) -> dict[str, str]:
    rows = world.settings.barriers.items()
    return {"": "Nothing"} | {key: f"{row.name}: {(row.structure + 1) // 2} less damage" for key, row in rows}


def ask_barrier(scene: Scene) -> int:
    """Its Structure."""
    key = scene.ask.one("barrier", "It must pass through, if the GM says so", barriers(scene.world))
    return scene.world.settings.barriers[key].structure if key else 0
