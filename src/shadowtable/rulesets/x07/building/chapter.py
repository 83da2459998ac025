"""What this chapter adds to the table."""

from collections.abc import Iterator

from shadowtable.engine.actions.action import Actions
from shadowtable.engine.model.frozen import remembered
from shadowtable.engine.system.widgets import Button, Item, Section
from shadowtable.rulesets.x07.building import abilities, advancement, contacts, goods, knowledge, review
from shadowtable.rulesets.x07.building.builder import RunnerBuilder
from shadowtable.rulesets.x07.chapter import Chapter
from shadowtable.rulesets.x07.state import Character, World


def usual_pay(world: World) -> dict[str, int]:
    karma = world.settings.evening_karma
    return {"karma": karma, "nuyen": karma * goods.campaign(world.settings).nuyen_per_karma}


def moves(world: World, actor: Character) -> list[Button]:
    if world.fight:
        return [
            Button(world.settings.row(pick).name, "trigger-ware", actor.id, {"ware": pick.key}, at_once=True)
            for pick in abilities.temporary_ware(world, actor)
        ]
    spends = advancement.in_play(world, actor) and actor.karma > 0
    return [Button("Spend karma", "raise", actor.id)] if spends else []


@remembered
def sheet(world: World, character: Character) -> list[Section]:
    return [
        Section("Knowledge and languages", tuple(_subjects(world, character)), "tiles"),
        Section("Contacts", tuple(_contacts(world, character))),
        Section("Background", tuple(_background(world, character))),
    ]


def _subjects(world: World, character: Character) -> Iterator[Item]:
    build = character.build
    if build.language:
        yield Item(build.language, "Native")
    for pick in knowledge.as_picks(build):
        subject = pick.own["name"]
        dice = knowledge.pool(world, character, subject).numbers[0].value
        yield Item(subject, str(dice), button=Button(subject, "recall", character.id, {"subject": pick.key}))


def _contacts(world: World, character: Character) -> Iterator[Item]:
    for key, pick in goods.keyed(character.build, "contacts").items():
        call = Button("Call", "call-contact", character.id, {"contact": key})
        yield Item(contacts.describe(world, character, pick).label, f"Power {pick.level}", button=call)


def _background(world: World, character: Character) -> Iterator[Item]:
    settings, build = world.settings, character.build
    for kind, grade in build.initiations.items():
        yield Item(f"{kind.capitalize()} initiation", f"Grade {grade}")
    for pick in (*build.picked("metamagics"), *build.picked("moves")):
        yield Item(settings.row(pick).name, note=settings.row(pick).about)
    for pick in build.picked("foci"):
        yield Item(goods.name(settings, pick), f"+{pick.level * settings.row(pick).dice} dice")
    if build.ware_access:
        yield Item("Availability of alpha and beta ware", f"−{build.ware_access}")
    if review.is_adept(build):
        off = dict.fromkeys(settings.row(pick).name for pick in build.picks if build.is_dormant(pick))
        yield Item(
            "Power points",
            f"{goods.power_points_spent(settings, build)} of {goods.power_points(settings, build)}",
            f"Switched off: {', '.join(off)}" if off else "",
            button=Button("Switch", "switch-powers", character.id) if build.picked("powers") else None,
        )
    if build.rumors:
        yield Item("Rumors", note=build.rumors)


BUILDER = RunnerBuilder()
CHAPTER = Chapter(
    Actions.of(advancement.action, abilities.action, knowledge.action, contacts.action),
    moves=moves,
    sheet=sheet,
    fight_over=abilities.calm_down,
)
