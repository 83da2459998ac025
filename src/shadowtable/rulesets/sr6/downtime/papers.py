"""Showing a SIN or a licence to someone who checks it."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.explained import Part
from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.building import fitting
from shadowtable.rulesets.sr6.core import opposition, pools
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.tables import Trait

REAL_SIN = Pick("papers", "real-sin")
SCANNERS = {
    "1": "1: a corner shop",
    "2": "2: a train or a club",
    "3": "3: a police patrol",
    "4": "4: an airport or a bank",
    "5": "5: a border or a corporate gate",
    "6": "6: a top-secret site",
}

action = Actions(Faculty.LIFE)


def held(world: World, who: Character) -> dict[str, Pick]:
    """Their SINs and licences. A SINner has a real one without buying it."""
    found = [each for each in who.build.picked("papers") if world.settings.row(each).kind != "lifestyle"]
    if stats.has(world, who, Trait.REAL_SIN) and not who.build.has("papers", REAL_SIN.key):
        found.append(REAL_SIN)
    return {fitting.address(each): each for each in found}


def is_burned(who: Character, paper: Pick) -> bool:
    """A licence goes with the SIN that it is under."""
    return any(
        each and fitting.address(each) in who.burned for each in (paper, fitting.host_of(who.build, paper))
    )


def _named(world: World, paper: Pick) -> str:
    row = world.settings.row(paper)
    kind = f"{row.name} {paper.level}" if row.levels > 1 else str(row.name)
    return f"{paper.name} ({kind})" if paper.name else kind


@action("show-papers", "Show a SIN or a licence", group="Tests", offered=held, topic="papers")
def show_papers(scene: Scene) -> None:
    ask, world, who = scene.ask, scene.world, scene.actor
    owned = held(world, who)
    key = ask.one("paper", "What", {key: _named(world, each) for key, each in owned.items()})
    paper, scanner = owned[key], int(ask.one("scanner", "The scanner's rating, as the GM says", SCANNERS, "3"))
    fake = world.settings.row(paper).levels > 1
    if is_burned(who, paper):
        ask.warn("It is burned, and fails every check.")
    elif fake:
        doubts = pools.hits(paper.level)
        ask.note(f"The scanner rolls {2 * scanner} dice. Doubts come at {doubts}, and more burn the fake.")
    scene.ask.verb = "Show it"
    scene.declare(f"{who.name}'s papers are checked")
    if is_burned(who, paper):
        scene.say("They are known to be false.", verdict="Known as a fake", tone=Tone.PHYSICAL)
        return
    hits = opposition.by_the_world(scene, "The scanner", Part("Twice its rating", 2 * scanner)) if fake else 0
    if not fake or hits < paper.level:
        scene.say("All is in order.", verdict="It passes", tone=Tone.GOOD)
    elif hits == paper.level:
        scene.say("Something looks odd, and questions follow.", verdict="Doubts raised", tone=Tone.EFFECT)
    else:
        scene.edit(who).burned = (*scene.current(who).burned, key)
        scene.say("They are found to be false, for good.", verdict="It is burned", tone=Tone.PHYSICAL)
