"""A class's starting equipment: one row for each choice that it leaves."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from shadowtable.engine.actions.forms import Form
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.seats import GM
from shadowtable.rulesets.d20.build import KEEN, KIT, Build
from shadowtable.rulesets.d20.settings import Settings
from shadowtable.rulesets.d20.state import Character, World
from shadowtable.rulesets.d20.tables import WEAPON_GROUPS, Kit

GOODS = ("weapons", "armor", "gear", "implants", "vehicles")


def choices(settings: Settings, build: Build) -> dict[str, list[Kit]]:
    found: dict[str, list[Kit]] = {}
    for row in settings.kits.values() if settings.starting_kits else ():
        if build.first_class in row.classes:
            found.setdefault(row.choice, []).append(row)
    return found


def cash(settings: Settings, build: Build) -> int:
    return sum(settings.kits[key].nuyen for key in build.kit)


def ask_kit(ask: Form, world: World, who: Character) -> Character:
    settings, build, rows, picks = world.settings, who.build, [], list[Pick]()
    ask.note("All of this comes with the class, on top of the background's nuyen.")
    for at, (choice, options) in enumerate(choices(settings, build).items()):
        had = next((each.key for each in options if each.key in build.kit), None)
        row = ask.row(f"kit_{at}", choice, options, had) if len(options) > 1 else options[0]
        ask.note(f"{row.name}: {row.about}")
        rows.append(row.key)
        picks += (
            *(each for each in row.build.picks if each.table in GOODS),
            *_ask_melee(ask, settings, build, row),
        )
    bought = (each for each in build.picks if each.grade != KIT)
    return replace(who, build=replace(build, kit=tuple(rows), picks=(*_stacked(picks), *bought)))


def _ask_melee(ask: Form, settings: Settings, build: Build, kit: Kit) -> Iterator[Pick]:
    for group, count in kit.melee_weapons.items():
        rows = [
            each
            for each in settings.weapons.values()
            if each.group == group and not (each.ranged or each.built_in)
        ]
        keys = [each.key for each in rows]
        had = [
            pick.key
            for pick in build.picked("weapons")
            if pick.grade == KIT and pick.key in keys
            for _ in range(pick.count)
        ]
        for at, usual in enumerate([*had, *keys][:count]):
            row = ask.row(f"{group}_{at}", f"{WEAPON_GROUPS[group]} weapon", rows, usual)
            yield Pick("weapons", row.key, option=KEEN * (kit.keen and row.bladed))


def _stacked(picks: Iterable[Pick]) -> list[Pick]:
    stacks: dict[tuple[str, str, str], Pick] = {}
    for pick in picks:
        had = stacks.get(same := (pick.table, pick.key, pick.option))
        stacks[same] = replace(pick, grade=KIT, count=pick.count + (had.count if had else 0))
    return list(stacks.values())


def equipped(world: World, who: Character) -> Character:
    """With the first of each choice that they have not made."""
    return ask_kit(Form(GM, {}, showing=False), world, who)
