"""What this chapter adds to the table."""

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import Seat, numbers_audience
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.engine.text import listed
from shadowtable.rulesets.x07 import costs, lapsing
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.legwork import etiquette, locks, stealth, talking, threats, watching
from shadowtable.rulesets.x07.legwork.conversation import ATTITUDES
from shadowtable.rulesets.x07.legwork.cover import STEALTHS, Realm, rolled
from shadowtable.rulesets.x07.legwork.people import can_talk
from shadowtable.rulesets.x07.legwork.state import Bearing, Scrutiny
from shadowtable.rulesets.x07.state import Character, Scene, World


def moves(world: World, actor: Character) -> list[Button]:
    if locks.can_escape(world, actor):
        return [Button("Escape", "escape", actor.id)] if costs.ready_for(world, actor, locks.ESCAPING) else []
    if world.fighting(actor) or not can_talk(world, actor):
        return []
    escalate = [Button("Escalate", "escalate", actor.id)] if threats.can_escalate(world, actor) else []
    return [*escalate, Button("Talk", "talk", actor.id)]


def board(world: World, seat: Seat) -> list[Section]:
    items = [*_team(world, seat), *(_sneaks(world) if seat.gm else ())]
    return [Section("Under cover", tuple(items))] if items else []


def elapse(scene: Scene, length: int, _activity: str) -> None:
    """An hour on, the scene that all of this belonged to is over."""
    lapsing.lapse(
        scene, lambda who, effect: effect.key in stealth.EFFECTS or (who.playable and effect.key in ATTITUDES)
    )
    scrutiny = scene.now.scrutiny
    if scrutiny.covers and scrutiny.age + length < lapsing.SCENE:
        scene.edit_world().scrutiny = replace(scrutiny, age=scrutiny.age + length)
    elif scrutiny.covers:
        scene.edit_world().scrutiny = Scrutiny()
        scene.say("An hour has passed, so the team's social cover ends.")
    for each in scene.now.characters.values():
        if each.bearing.trusted or each.bearing.threat:
            _forget(scene, each, each.bearing.age + length)


def _forget(scene: Scene, speaker: Character, age: int) -> None:
    if age < lapsing.SCENE:
        scene.edit(speaker).bearing = replace(speaker.bearing, age=age)
        return
    scene.edit(speaker).bearing = Bearing(speaker.bearing.subculture)
    scene.say(
        f"An hour has passed, so {speaker.name}'s roles and threats no longer count.",
        speaker,
        audience=numbers_audience(speaker),
    )


def fight_over(scene: Scene) -> None:
    """Once one of them has fought openly, the team has no act left to keep up."""
    scrutiny = scene.now.scrutiny
    if scrutiny.value and 0 in scrutiny.covers.values():
        scene.edit_world().scrutiny = Scrutiny()
        scene.say("The team's social cover is gone.")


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


_MODULES = (talking, threats, stealth, locks, etiquette, watching)
CHAPTER = Chapter(
    Actions.of(*(module.action for module in _MODULES)),
    moves,
    board=board,
    elapse=elapse,
    fight_over=fight_over,
)
