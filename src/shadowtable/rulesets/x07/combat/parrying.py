"""A house rule for one of the author's open questions."""

from collections.abc import Sequence

from shadowtable.engine.model.faculties import Faculty
from shadowtable.rulesets.x07.build import Kind
from shadowtable.rulesets.x07.combat import costs, turns
from shadowtable.rulesets.x07.combat.blows import Blow
from shadowtable.rulesets.x07.state import Character, Scene


def offer(scene: Scene, target: Character, blows: Sequence[Blow]) -> list[Blow]:
    """One parry meets all the blows that are struck together."""
    build, turn = target.build, scene.world.turn(target)
    rating = build.skills.get("close_combat", 0) if build.kind is Kind.RUNNER else build.level
    if not (rating and build.kind.living and turn and turns.score(scene.world, target, turn) > 0):
        return list(blows)
    options = {"parry": f"Parry: +{rating} dice, for {costs.DISRUPTION} initiative", "dodge": "Just dodge"}
    usual = "parry" if turn.done else "dodge"
    if scene.choose(target, "Parry the blow?", options, usual, needs=Faculty.BODY, unable="dodge") == "dodge":
        return list(blows)
    costs.disrupt(scene, target)
    return [each._replace(dodge=each.dodge and each.dodge.plus("Parry", rating)) for each in blows]
