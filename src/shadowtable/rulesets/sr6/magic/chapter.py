"""How spells join the table."""

from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.sr6.magic import sheet, spells, tactics
from shadowtable.rulesets.sr6.state import Character, World

CHAPTER = Chapter[World, Character](spells.action, sheet=sheet.sheet, tactic=tactics.tactic)
