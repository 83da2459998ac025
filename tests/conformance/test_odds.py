"""In every system, exact odds and sampled rolls agree."""

from collections import Counter
from random import Random

import pytest

from shadowtable.engine.rules.sampling import Sampling
from shadowtable.rulesets import named_rules
from tests.support.cases import rule_cases
from tests.support.systems import EVERY_SYSTEM

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)

BRAWL_CASES = [{"rule": "brawl.attack", "inputs": {"dice": 6, "dodge": 3}}]


def test_odds_sum_to_one_and_agree_with_sampling(system):
    trials, rng = 1500, Random(1)
    stated = BRAWL_CASES if system == "brawl" else rule_cases(system)
    cases = {case["rule"]: case["inputs"] for case in reversed(stated) if not case.get("refused")}
    assert cases
    for name, inputs in cases.items():
        rule = named_rules(system)[name]
        checked = rule.check(inputs)
        sampled = [rule.rule(Sampling(rule.settings, rng), **checked) for _ in range(trials)]
        for result in rule.results:
            odds, seen = rule.odds(inputs, result), Counter(getattr(each, result) for each in sampled)
            assert sum(odds.values()) == 1
            assert seen.keys() <= odds.keys()
            assert all(abs(seen[value] / trials - chance) < 0.05 for value, chance in odds.items())
