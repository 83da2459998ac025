"""The rule cases in `tests/cases`: expected results from a separate, model-written reading of the rules."""

import json
from pathlib import Path

from shadowtable.rulesets import named_rules


def rule_cases(system):
    lines = (Path(__file__).parents[1] / "cases" / f"{system}.jsonl").read_text("utf-8").splitlines()
    return [case for case in map(json.loads, lines) if case["rule"] in named_rules(system)]
