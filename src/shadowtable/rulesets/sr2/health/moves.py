"""The buttons for a long run, for first aid and for a doctor."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2.health import care, fatigue, healing
from shadowtable.rulesets.sr2.health.hindrances import is_dying
from shadowtable.rulesets.sr2.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    dying = any(is_dying(each) and each.stands_with(actor) for each in world.characters.values())
    calm = not world.fighting(actor)
    trauma = [row for row in care.patches(world, actor) if row.stabilises] if dying else []
    offers = (
        (calm and healing.needs_aid(world), Button("First aid", "first-aid", actor.id, icon="heart-pulse")),
        (care.is_hurt(world, actor), Button("Medical care", "care", actor.id, icon="hospital")),
        (fatigue.can_run_far(world, actor), Button("Sprint", "sprint", actor.id, icon="footprints")),
    )
    return [
        *(Button(row.name, "patch", actor.id, {"patch": row.key}, icon="bandage") for row in trauma if calm),
        *(button for offered, button in offers if offered),
    ]
