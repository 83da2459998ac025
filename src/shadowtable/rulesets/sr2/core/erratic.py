"""Erratic cyberware, which may cut out when it is needed."""

from collections.abc import Callable

from shadowtable.engine.actions.events import Befell
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Explained, Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import GM_ONLY, numbers_audience
from shadowtable.rulesets.sr2.core import rules
from shadowtable.rulesets.sr2.core.rules import ERRATIC_TARGET, Outcome
from shadowtable.rulesets.sr2.state import Character, Repair, Scene, Wear, World


class WareFailed(Befell):
    """A piece of their cyberware has stopped or cut out."""


def set_wear(scene: Scene, who: Character, key: str, wear: Wear) -> None:
    scene.edit(who).wear = {**scene.current(who).wear, key: wear}
    if not wear.works:
        scene.tell(WareFailed(who.id))


def for_the_turn(scene: Scene, who: Character) -> Character:
    """In a fight, one test of each piece holds for a Combat Turn. Returns them as they then are."""
    pieces = who.wear and _erratic(scene.world, who)
    if not pieces:
        return who
    settle(scene, who)
    for pick in pieces:
        if not _works(scene, who, pick, secret=False):
            scene.put(_without(scene.current(who), pick))
            scene.tell(WareFailed(who.id))
    return scene.current(who)


def for_one_use(
    scene: Scene, who: Character, gives: Callable[[Character], object], *, secret: bool = False
) -> Character:
    """Outside a fight, each piece that bears on what `gives` works out is tested just for that."""
    for pick in () if scene.world.fighting(who) else _erratic(scene.world, who):
        weaker = _without(who, pick)
        if gives(weaker) != gives(who) and not _works(scene, who, pick, secret=secret):
            who = weaker
    return who


def settle(scene: Scene, character: Character) -> None:
    """What has only cut out comes back."""
    wear = scene.current(character).wear
    if any(each.cut_out for each in wear.values()):
        scene.edit(character).wear = {key: replace(each, cut_out=False) for key, each in wear.items()}


def settle_everyone(scene: Scene) -> None:
    for who in scene.everyone():
        settle(scene, who)


def _erratic(world: World, who: Character) -> list[Pick]:
    keys = sorted(
        key for key, wear in who.wear.items() if wear.repair is Repair.ERRATIC and world.settings.upkeep
    )
    return [pick for key in keys if (pick := who.build.has("ware", key))]


def _without(who: Character, pick: Pick) -> Character:
    wear = who.wear.get(pick.key)
    return replace(who, wear={**who.wear, pick.key: replace(wear, cut_out=True)}) if wear else who


def _works(scene: Scene, who: Character, pick: Pick, *, secret: bool) -> bool:
    settings = scene.world.settings
    name, grade = settings.row(pick).name, settings.grades[pick.grade or "normal"]
    numbers = (
        Explained("Dice", (Part(f"{grade.name} grade", grade.dice),)),
        Explained("Target number", (Part("Erratic", ERRATIC_TARGET),)),
    )
    roller = Roller(who, f"Erratic {name}", numbers, unasked=True, secret=secret or who.npc, topic="upkeep")
    outcome = rules.erratic(scene.play(settings, erratic=roller), grade.dice)
    wear = scene.current(who).wear
    if outcome is Outcome.FAILS and pick.key in wear:
        set_wear(scene, who, pick.key, replace(wear[pick.key], repair=Repair.STOPPED))
    if outcome is not Outcome.HOLDS:
        news = Repair.STOPPED if outcome is Outcome.FAILS else "cuts out"
        scene.say(f"{who.name}'s {name}: {news}.", who, audience=GM_ONLY if secret else numbers_audience(who))
    return outcome is Outcome.HOLDS
