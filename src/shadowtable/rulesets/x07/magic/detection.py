"""What a detection spell finds. The GM says who of the hidden is in range, even on a map."""

from typing import NamedTuple

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import GM_ONLY, in_sight, numbers_audience
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import aiming, costs
from shadowtable.rulesets.x07.core import planes
from shadowtable.rulesets.x07.magic import sustaining, talent, targeting
from shadowtable.rulesets.x07.magic.tables import Sense
from shadowtable.rulesets.x07.state import Character, Scene, World

TOPIC = "detection-spells"
VEILS = {Sense.SIGHT: "invisibility", Sense.HEARING: "silence"}
# These would only name everyone who is in sight already.
PLAIN_TO_SEE = (Sense.SIGHT, Sense.HEARING, Sense.LIFE)

action = Actions(Faculty.MIND)


class Sensing(NamedTuple):
    spell: str  # Its name.
    sense: str
    metres: int
    hits: int


def held(character: Character) -> dict[str, Sensing]:
    """The detection spells that are on them."""
    return {
        each.key: Sensing(each.name, str(found["sense"]), int(found["metres"]), int(found["hits"]))
        for each in character.effects
        if each.key.startswith(sustaining.SPELL) and "sense" in (found := each.details)
    }


def _shows(world: World, seer: Character, sensing: Sensing, other: Character) -> bool:
    if other.dead or other.kind in (Kind.IC, Kind.STRUCTURE) or targeting.concealment([other]) >= sensing.hits:
        return False
    build, row = other.build, world.settings.row
    match sense := Sense(sensing.sense):
        case Sense.SIGHT | Sense.HEARING:
            return aiming.tangible(other) and stats.value(world, other, VEILS[sense]) < sensing.hits
        case Sense.LIFE:
            return other.kind.living
        case Sense.ENEMIES:
            return planes.has_aura(other) and other.opposes(seer) and not stats.is_out(world, other)
        case Sense.MAGIC:
            return build.is_magician or planes.born_dual(other) or bool(build.picked("powers"))
        case Sense.MACHINES:
            return other.kind is Kind.VEHICLE or any(not row(pick).bioware for pick in build.picked("ware"))
        case Sense.WEAPONS:
            return any(not row(pick).natural for pick in build.picked("weapons"))


def look(scene: Scene, seer: Character, sensing: Sensing) -> None:
    """Those in sight are named at once. The GM is asked about the hidden afterwards, and in secret."""
    others = (each for each in scene.everyone() if not each.stands_with(seer))
    found = [each for each in others if _shows(scene.world, seer, sensing, each)]
    if (seen := in_sight(found)) and sensing.sense not in PLAIN_TO_SEE:
        scene.say(
            f"{sensing.spell} marks {listed(each.name for each in seen)}, if within {sensing.metres} m.",
            *seen,
            seer,
            audience=numbers_audience(seer),
        )
    if not seer.npc and (hidden := ",".join(each.id for each in found if each.hidden)):
        scene.schedule("sense-unseen", seer, who=hidden, spell=sensing.spell, metres=str(sensing.metres))


@action("detect", "Look with a spell", group=talent.MAGIC, offered=lambda _, actor: held(actor), topic=TOPIC)
def detect(scene: Scene) -> None:
    actor, spells = scene.actor, held(scene.actor)
    sensing = spells[scene.ask.one("spell", "Spell", {key: each.spell for key, each in spells.items()})]
    scene.declare(f"{actor.name} looks around with {sensing.spell}", costs.secondary)
    scene.say(f"It reaches {sensing.metres} m.", audience=numbers_audience(actor))
    look(scene, actor, sensing)


@action("sense-unseen", "A detection spell near the hidden", by=By.QUEUE, topic=TOPIC)
def sense_unseen(scene: Scene) -> None:
    keys, spell, metres = scene.ask.fixed("who").split(","), scene.ask.fixed("spell"), scene.ask.fixed("metres")
    scene.declare("Hidden NPCs in range", audience=GM_ONLY)
    hidden = [each for each in scene.everyone() if each.id in keys and each.hidden]
    found = stage.caught_unseen(scene, f"the {metres} m of {spell}", hidden)
    for each in found:
        scene.edit(each).hidden = False
    if found:
        scene.schedule("sensed", scene.actor, who=",".join(each.id for each in found), spell=spell)


@action("sensed", "A detection spell finds someone", by=By.QUEUE, topic=TOPIC)
def sensed(scene: Scene) -> None:
    """An entry of its own, as the question to the GM was secret."""
    keys, spell = scene.ask.fixed("who").split(","), scene.ask.fixed("spell")
    scene.declare(f"{scene.actor.name} senses something")
    for each in scene.everyone():
        if each.id in keys:
            scene.say(f"{spell} finds {each.name}.", each, verdict="Found", tone=Tone.GOOD)
