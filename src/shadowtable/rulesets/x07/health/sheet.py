"""Drugs and addictions on a sheet."""

from dataclasses import replace

from shadowtable.engine.model.clock import duration
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import counted
from shadowtable.rulesets.x07.health import rules
from shadowtable.rulesets.x07.health.doses import describe
from shadowtable.rulesets.x07.state import Character, World


def sheet(world: World, character: Character) -> list[Section]:
    stock = (
        replace(
            describe(world, character, pick),
            value=f"× {pick.count}",
            button=Button("Take", "dose", character.id, {"drug": pick.key}),
        )
        for pick in character.build.picked("drugs")
    )
    habits = (
        Item(
            f"Addicted to {world.settings.drugs[key].name}",
            counted(boxes, "box", "boxes"),
            f"A dose every {duration(rules.dose_interval(boxes))}",
        )
        for key, boxes in character.health.addictions.items()
    )
    return [Section("Drugs", (*stock, *habits), gear=True)]
