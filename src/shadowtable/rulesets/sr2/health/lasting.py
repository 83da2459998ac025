"""What a Deadly wound takes for good."""

from shadowtable.dice.sums import total
from shadowtable.engine.actions.requests import Roller
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import rolling
from shadowtable.rulesets.sr2.health.injury import RESISTANCE
from shadowtable.rulesets.sr2.health.rules import Setback
from shadowtable.rulesets.sr2.state import Character, Mending, Scene
from shadowtable.rulesets.sr2.vocabulary import RATED

USUAL, PATCHED = 4, 6
ORGANS = ("body", "strength", "quickness", "intelligence", "willpower", "reaction")


def count_the_cost(scene: Scene, who: Character, mending: Mending) -> None:
    own = stats.of(scene.now, who)
    dice = own.explained["body"].including(own.modifiers(RESISTANCE))
    harm = Part("After a trauma patch", PATCHED) if mending.patched else Part("Deadly wound", USUAL)
    successes = rolling.bare(scene, who, "Lasting damage", dice, harm, "deadly-wounds", secret=who.npc)
    mending = replace(mending, shock=False, patched=False)
    if successes > 1:
        _tell(scene, who, "comes through with no lasting damage", "No lasting damage", Tone.GOOD)
    elif successes:
        _maim(scene, who)
        mending = replace(mending, setback=mending.setback or Setback.MAIMED)
    else:
        scar(scene, who, name := ORGANS[_which(scene, who)])
        _tell(scene, who, f"loses 1 {RATED[name]} for good, and needs constant care", f"Loses 1 {RATED[name]}")
        mending = replace(mending, setback=Setback.ORGAN, needs_doctor=True)
    scene.edit(who).mending = mending if who.monitor.physical else None


def scar(scene: Scene, who: Character, name: str) -> None:
    """No attribute falls below 1."""
    build = scene.current(who).build
    if name in ("reaction", "essence") or stats.natural(scene.now.settings, build, name) > 1:
        scene.edit(who).build = replace(
            build, scars={**build.scars, name: min(50, build.scars.get(name, 0) + 1)}
        )


def _maim(scene: Scene, who: Character) -> None:
    row = list(scene.now.settings.losses.values())[_which(scene, who)]
    if row.key not in who.build.lost:
        scene.edit(who).build = replace(who.build, lost=(*who.build.lost, row.key))
    _tell(scene, who, f"is maimed: {row.name.lower()}. Healing takes half as long again", row.name)


def _which(scene: Scene, who: Character) -> int:
    roller = Roller(who, "What is damaged", unasked=True, secret=who.npc, topic="deadly-wounds")
    return min(6, max(1, scene.roll(roller, total(1)))) - 1


def _tell(scene: Scene, who: Character, news: str, verdict: str, tone: Tone = Tone.PHYSICAL) -> None:
    scene.say(f"{who.name} {news}.", who, audience=numbers_audience(who), verdict=verdict, tone=tone)
