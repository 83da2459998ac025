from fractions import Fraction

import pytest

import shadowtable
from shadowtable.rulesets import SYSTEMS
from tests.support.cases import rule_cases

CASES = [case for system in SYSTEMS for case in rule_cases(system)]


def cases_with(key):
    return pytest.mark.parametrize(
        "case", [case for case in CASES if key in case], ids=lambda case: case["rule"]
    )


@cases_with("expect")
def test_results(case):
    result = shadowtable.resolve(case["rule"], case["inputs"], dice=case["dice"]).result
    got = {key: list(result[key]) if isinstance(result[key], tuple) else result[key] for key in case["expect"]}
    assert got == case["expect"]


@cases_with("odds")
def test_odds(case):
    expected = {value: Fraction(chance) for value, chance in case["odds"]}
    assert shadowtable.odds(case["rule"], case["inputs"], of=case["of"]) == expected


@cases_with("refused")
def test_refusals(case):
    with pytest.raises(shadowtable.InputError):
        shadowtable.resolve(case["rule"], case["inputs"], dice=case["dice"])
