"""How a chapter of the rules joins the table."""

from shadowtable.engine.system import old_chapters
from shadowtable.rulesets.x07.state import Character, World

Chapter = old_chapters.Chapter[World, Character]
