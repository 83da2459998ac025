"""Vehicles on the sheet, and among the likely moves."""

from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.d20.combat import costs
from shadowtable.rulesets.d20.rigging import driving, garage, rules
from shadowtable.rulesets.d20.rigging.tables import Vehicle
from shadowtable.rulesets.d20.state import Character, World


def figures(row: Vehicle) -> str:
    ac = 10 + rules.size_penalty(row.size) + row.armor
    return f"{row.size.capitalize()}, {row.hp} HP, AC {ac}, Hardness {row.hardness}, {row.speed:,} ft"


def sheet(world: World, character: Character) -> list[Section]:
    waiting = {each.key for each in garage.garaged(world, character)}

    def item(row: Vehicle) -> Item:
        damage = character.garaged.get(row.key)
        state = "out" if row.key not in waiting else f"{damage} damage" if damage else "ready"
        button = (
            Button("Bring out", "bring-out", character.id, {"vehicle": row.key}) if row.key in waiting else None
        )
        return Item(row.name, state, f"{figures(row)}. {row.about}", origin=row.origin, button=button)

    rows = map(world.settings.row, character.build.picked("vehicles"))
    return [Section("Vehicles and drones", tuple(map(item, rows)), gear=True)]


def moves(world: World, actor: Character) -> list[Button]:
    if not (world.fighting(actor) and costs.has_action(world, actor)):
        return []
    offers = (
        (driving.armed(world, actor), "Vehicle weapon", "gunnery", "crosshair"),
        (driving.stricken(world, actor), "Reroute power", "reroute", "wrench"),
        (garage.garaged(world, actor), "Bring out", "bring-out", "bot"),
    )
    return [Button(label, action, actor.id, icon=icon) for offered, label, action, icon in offers if offered]
