"""How a chapter of the rules joins the table."""

from shadowtable.engine import chapters
from shadowtable.rulesets.x07.state import Character, World

Chapter = chapters.Chapter[World, Character]
