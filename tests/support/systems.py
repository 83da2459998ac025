"""The five systems, and a sixth that lives in the tests."""

from shadowtable import rulesets

rulesets.PACKAGES["brawl"] = "tests.brawl"
EVERY_SYSTEM = list(rulesets.PACKAGES)
