"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.system.chapter import Chapter
from shadowtable.rulesets.minced.legwork import contacts, locks
from shadowtable.rulesets.minced.state import Character, World

CHAPTER: Chapter[World, Character] = Chapter(Actions.of(locks.action, contacts.action), sheet=contacts.sheet)
