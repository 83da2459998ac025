"""What this chapter adds to the table."""

from shadowtable.engine.actions import Actions
from shadowtable.rulesets.x07.chapter import Chapter

CHAPTER = Chapter(Actions())
