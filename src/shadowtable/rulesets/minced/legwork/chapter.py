"""What this chapter adds to the table."""

from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.legwork import locks
from shadowtable.rulesets.minced.state import Character, World

CHAPTER: Chapter[World, Character] = Chapter(locks.action)
