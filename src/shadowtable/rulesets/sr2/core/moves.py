"""The tests that are a tap away outside a fight, and those that the GM rolls in secret."""

from shadowtable.dice.roll import dice_count
from shadowtable.engine.system.widgets import Button, Item
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.state import Character, World


def moves(world: World, actor: Character) -> list[Button]:
    if world.fighting(actor) or actor.build.vehicle or actor.persona.jacked_in:
        return []
    (sneak, handicap), (notice, _) = _dice(world, actor, "stealth"), _dice(world, actor, "intelligence")
    return [
        Button("Test", "test", actor.id, icon="dices"),
        Button(
            "Sneak", "sneak", actor.id, icon="eye-off", note=handicap and f"Defaulting, {handicap}", pool=sneak
        ),
        Button("Notice", "notice", actor.id, icon="eye", pool=notice),
    ]


def secret_pools(world: World, who: Character) -> list[Item]:
    buttons = {"intelligence": Button("Notice", "notice", who.id, {"secret": "on"})} | {
        test: Button(skills.name_of(world.settings, test), "test", who.id, {"test": test, "secret": "on"})
        for test in ("willpower", "stealth", "etiquette")
    }
    return [Item(button.label, *_dice(world, who, test), button=button) for test, button in buttons.items()]


def _dice(world: World, who: Character, test: str) -> tuple[str, str]:
    """And what they pay for defaulting."""
    routes = skills.routes(stats.of(world, who), test)
    return (dice_count(routes[0].rating.dice), routes[0].handicap) if routes else ("", "")
