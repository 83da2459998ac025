"""How spells join the table."""

from shadowtable.engine.actions import stage
from shadowtable.engine.actions.events import Fell, on, on_character
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.d20.health.injury import Wounded
from shadowtable.rulesets.d20.magic import concentration, sheet, spells, tactics
from shadowtable.rulesets.d20.state import Character, World

CHAPTER = Chapter[World, Character](
    spells.action,
    [on(Wounded, concentration.hold_on), on_character(Fell, stage.let_go)],
    sheet=sheet.sheet,
    tactic=tactics.tactic,
    attacks=spells.bolts,
)
