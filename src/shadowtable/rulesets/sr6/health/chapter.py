"""How damage and statuses join the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.engine.system.parts import Health
from shadowtable.rulesets.sr6 import stats
from shadowtable.rulesets.sr6.health import (
    by_hand,
    doses,
    editing,
    glance,
    healing,
    hindrances,
    injury,
    radiation,
    remedies,
    tactics,
    treatments,
)
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](
    Actions.of(
        injury.action,
        healing.action,
        doses.action,
        remedies.action,
        treatments.action,
        radiation.action,
        editing.action,
        by_hand.action,
    ),
    tactic=tactics.tactic,
)
HEALTH = Health(
    glance=glance.glance,
    is_out=stats.is_out,
    damage=lambda who: who.monitor.physical + who.monitor.stun + who.monitor.overflow,
    hindrances=hindrances.hindrances,
    mark=by_hand.mark,
    conditions="statuses",
)
