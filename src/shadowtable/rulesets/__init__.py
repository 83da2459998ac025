"""The rule systems. Each is a package with `system.SYSTEM` and `named.RULES`, loaded only when used."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from shadowtable.engine.rules.named import NamedRule
from shadowtable.errors import unknown

if TYPE_CHECKING:
    from shadowtable.engine.system.system import System

SYSTEMS = {"x07": "X.07", "d20": "d20", "sr6": "SR6", "minced": "Minced", "sr2": "SR2"}
PACKAGES = {system: f"{__name__}.{system}" for system in SYSTEMS}
"""Where each is kept. One that is only here can be played, but is not offered."""


@cache
def ruleset(system: str) -> "System[Any, Any]":
    if system not in PACKAGES:
        raise unknown("system", system, SYSTEMS)
    found: System[Any, Any] = import_module(f"{PACKAGES[system]}.system").SYSTEM
    return found


@cache
def named_rules(*systems: str) -> dict[str, NamedRule]:
    """The named rules of these systems, or of all."""
    modules = [import_module(f"{PACKAGES[system]}.named") for system in systems or SYSTEMS]
    return {rule.name: rule for module in modules for rule in module.RULES}


def named_rule(name: str) -> NamedRule:
    system = str(name).partition(".")[0]
    rules = named_rules(system) if system in PACKAGES else named_rules()
    if str(name) not in rules:
        raise unknown("rule", name, rules)
    return rules[name]
