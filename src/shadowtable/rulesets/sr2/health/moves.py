"""The buttons for a long run and for first aid."""

from shadowtable.engine.system.widgets import Button
from shadowtable.rulesets.sr2.health import fatigue, healing
from shadowtable.rulesets.sr2.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    offers = (
        (fatigue.can_run_far(world, actor), Button("Sprint", "sprint", actor.id)),
        (not world.fighting(actor) and healing.needs_aid(world), Button("First aid", "first-aid", actor.id)),
    )
    return [button for offered, button in offers if offered]
