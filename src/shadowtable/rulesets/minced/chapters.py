"""The chapters of the rules, in the order in which the pages show them."""

from shadowtable.rulesets.minced import fighting
from shadowtable.rulesets.minced.chapter import Chapter
from shadowtable.rulesets.minced.magic import chapter as magic
from shadowtable.rulesets.minced.matrix import chapter as matrix

CHAPTERS: list[Chapter] = [module.CHAPTER for module in (fighting, magic, matrix)]
