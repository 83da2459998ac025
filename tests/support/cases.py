"""The rule cases in `tests/cases`: expected results from a separate, model-written reading of the rules."""

import json
from pathlib import Path


def rule_cases(system):
    lines = (Path(__file__).parents[1] / "cases" / f"{system}.jsonl").read_text("utf-8").splitlines()
    return list(map(json.loads, lines))
