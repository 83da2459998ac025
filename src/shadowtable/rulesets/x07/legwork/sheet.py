"""Who is under cover, on the board."""

from shadowtable.engine.model.seats import Seat
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07.core.cover import STEALTHS, Realm, rolled
from shadowtable.rulesets.x07.state import World


def board(world: World, seat: Seat) -> list[Section]:
    items = [*_team(world, seat), *(_sneaks(world) if seat.gm else ())]
    return [Section("Under cover", tuple(items))] if items else []


def _team(world: World, seat: Seat) -> list[Item]:
    scrutiny = world.scrutiny
    team = {who.name: cover for key, cover in scrutiny.covers.items() if (who := world.characters.get(key))}
    if not team:
        return []
    among = f" ({world.settings.subcultures[scrutiny.subculture].name})" if scrutiny.subculture else ""
    slipping = [f"{name} {cover}" for name, cover in team.items() if cover < scrutiny.value]
    note = f"Withheld too few: {listed(slipping)}." if slipping else "The limit to find anyone out of place."
    check = Button("Who notices?", "notice", values={"realm": Realm.SOCIAL}) if seat.gm else None
    return [Item(f"Team Etiquette{among}", str(scrutiny.value), note, button=check)]


def _sneaks(world: World) -> list[Item]:
    by_realm = {
        realm: [each.name for each in world.characters.values() if rolled(each, realm)] for realm in STEALTHS
    }
    return [
        Item(
            STEALTHS[realm],
            note=f"{listed(names)}. Tap to see who notices.",
            button=Button("Who notices?", "notice", values={"realm": realm}),
        )
        for realm, names in by_realm.items()
        if names
    ]
