"""Ratings that rise with karma, and skills that go stale."""

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.downtime.upkeep import MONEY, is_runner
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

action = Actions(Faculty.LIFE)


def perishable(world: World, who: Character) -> list[str]:
    """The skills that can fall further behind."""
    settings = world.settings
    known = sorted(who.build.skills) if settings.stale_skills else []
    return [
        key
        for key in known
        if settings.skills[key].stales_into and skills.general(stats.of(world, who), key) > 1
    ]


def is_stale(world: World, who: Character) -> bool:
    return world.settings.stale_skills and not who.stale.keys().isdisjoint(who.build.skills)


@action("improve", "Raise a rating", group=MONEY, offered=is_runner, topic="karma")
def improve(scene: Scene) -> None:
    world, actor, settings, build = scene.world, scene.actor, scene.world.settings, scene.actor.build
    rows = sorted(settings.skills.values(), key=lambda row: (row.key not in build.skills, row.name))
    key = scene.ask.one("rating", "Raise", ATTRIBUTES | {row.key: row.name for row in rows})
    name = skills.name_of(settings, key)
    if key in ATTRIBUTES:
        new, bought = stats.natural(settings, build, key) + 1, build.attributes.get(key, 1) + 1
        karma, build = (
            new * settings.karma_per_attribute,
            replace(build, attributes={**build.attributes, key: bought}),
        )
        if bought > stats.NATURAL_MOST:
            scene.disallow(f"{actor.name}'s {name} is at its natural maximum.")
    else:
        new = skills.general(stats.of(world, replace(actor, stale={})), key) + 1
        karma, build = (
            new * settings.karma_per_skill,
            replace(build, skills={**build.skills, key: build.skills.get(key, 0) + 1}),
        )
        if settings.stale_skills and key in actor.stale:
            scene.disallow(f"{actor.name} must catch up on {name} first.")
    scene.declare(f"{actor.name} raises {name} to {new}", ledger.price(f"{name} {new}", karma=karma))
    scene.edit(actor).build = build


@action("go-stale", "A skill goes stale", by=By.GM, group="Sheet", offered=perishable, topic="stale-skills")
def go_stale(scene: Scene) -> None:
    world, actor, settings = scene.world, scene.actor, scene.world.settings
    row = scene.ask.row("skill", "Skill", (settings.skills[key] for key in perishable(world, actor)))
    drop = scene.ask.scale("drop", "Points lost", range(1, skills.general(stats.of(world, actor), row.key)), 1)
    after = replace(actor, stale={**actor.stale, row.key: actor.stale.get(row.key, 0) + drop})
    now, *_focus, old = skills.own_routes(stats.of(world, after), row.key)
    news = f"{row.name} is {now.rating.dice}, and {old.rating.dice} for {row.stales_into}."
    scene.ask.note(news)
    scene.declare(f"{actor.name} falls behind in {row.name}", audience=numbers_audience(actor))
    scene.say(news)
    scene.edit(actor).stale = after.stale


@action("catch-up", "Catch up on a skill", by=By.GM, group="Sheet", offered=is_stale, topic="stale-skills")
def catch_up(scene: Scene) -> None:
    actor, settings = scene.actor, scene.world.settings
    row = scene.ask.row(
        "skill", "Skill", (settings.skills[key] for key in actor.stale if key in actor.build.skills)
    )
    scene.declare(f"{actor.name} is up to date in {row.name}", audience=numbers_audience(actor))
    scene.edit(actor).stale = {key: drop for key, drop in actor.stale.items() if key != row.key}
