"""The chapters of the rules, in the order in which the pages show them."""

from shadowtable.rulesets.minced import fighting

CHAPTERS = [module.CHAPTER for module in (fighting,)]
