"""The rule systems. Each is a package with `ruleset.RULESET` and `named.RULES`, loaded only when used."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from shadowtable.engine.named import NamedRule
from shadowtable.errors import unknown

if TYPE_CHECKING:
    from shadowtable.engine.ruleset import Ruleset

SYSTEMS = {"x07": "X.07", "d20": "d20", "sr6": "SR6", "minced": "Minced", "sr2": "SR2"}


@cache
def ruleset(system: str) -> "Ruleset[Any, Any]":
    if system not in SYSTEMS:
        raise unknown("system", system, SYSTEMS)
    found: Ruleset[Any, Any] = import_module(f"{__name__}.{system}.ruleset").RULESET
    return found


def named_rules(*systems: str) -> dict[str, NamedRule]:
    """The named rules of these systems, or of all."""
    modules = [import_module(f"{__name__}.{system}.named") for system in systems or SYSTEMS]
    return {rule.name: rule for module in modules for rule in module.RULES}


def named_rule(name: str) -> NamedRule:
    system = str(name).partition(".")[0]
    rules = named_rules(system) if system in SYSTEMS else named_rules()
    if str(name) not in rules:
        raise unknown("rule", name, rules)
    return rules[name]
