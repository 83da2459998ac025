"""What this chapter adds to the table."""

from collections.abc import Mapping

from shadowtable.engine.actions import Actions
from shadowtable.rulesets.x07.chapter import Chapter

ACTIVITIES: Mapping[str, str] = {"waiting": "Waiting"}
CHAPTER = Chapter(Actions())
