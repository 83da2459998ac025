"""Ratings that rise with karma, and skills that go stale."""

from typing import NamedTuple

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.ledger import MONEY
from shadowtable.engine.actions.scene import Tone
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.errors import IllegalError
from shadowtable.rulesets.sr2 import stats
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.core import skills
from shadowtable.rulesets.sr2.downtime.upkeep import is_runner
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.stats import Stats
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

LANGUAGE = "language"
MOST_RATING = 30

action = Actions(Faculty.LIFE)


class Step(NamedTuple):
    """One point more."""

    rating: int
    karma: int
    build: Build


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
    actor, settings = scene.actor, scene.world.settings
    own = stats.of(scene.world, replace(actor, stale={}))
    rows = sorted(settings.skills.values(), key=lambda row: (row.key not in actor.build.skills, row.name))
    options = dict(ATTRIBUTES)
    for row in rows:
        narrower = skills.own_routes(own, row.key)[1:]
        options |= {row.key: row.name} | {
            f"{row.key}/{each.key}": f"{row.name}: {each.name}" for each in narrower
        }
    options[LANGUAGE] = actor.build.language
    chosen = scene.ask.one("rating", "Raise", options)
    key, _slash, focus = chosen.partition("/")
    if key in ATTRIBUTES:
        step = _attribute(scene, own, key)
    else:
        step = _language(own) if key == LANGUAGE else _narrow(own, key, focus) if focus else _skill(own, key)
    if settings.stale_skills and key in actor.stale:
        scene.disallow(f"{actor.name} must catch up on {options[key]} first.")
    if step.rating > MOST_RATING:
        raise IllegalError(f"No rating goes above {MOST_RATING}.")
    name = f"{options[chosen]} {step.rating}"
    scene.declare(
        f"{actor.name} raises {options[chosen]} to {step.rating}", ledger.price(name, karma=step.karma)
    )
    scene.edit(actor).build = step.build
    scene.say(f"{actor.name} now has {name}.", verdict=f"Raised to {step.rating}", tone=Tone.GOOD)


def _attribute(scene: Scene, own: Stats, key: str) -> Step:
    build, new = own.build, stats.natural(own.settings, own.build, key) + 1
    bought, karma = build.attributes.get(key, 1) + 1, new * own.settings.karma_per_attribute
    if bought > stats.NATURAL_MOST:
        scene.disallow(f"{scene.actor.name}'s {ATTRIBUTES[key]} is at its natural maximum.")
        karma *= 2
    return Step(new, karma, replace(build, attributes={**build.attributes, key: bought}))


def _skill(own: Stats, key: str) -> Step:
    build, new = own.build, skills.general(own, key) + 1
    karma = new * own.settings.karma_per_skill if new > 1 else 1
    return Step(new, karma, replace(build, skills={**build.skills, key: build.skills.get(key, 0) + 1}))


def _narrow(own: Stats, key: str, focus: str) -> Step:
    build = own.build
    new = next(route.rating.dice for route in skills.own_routes(own, key) if route.key == focus) + 1
    if focus == "concentration":
        raised = {**build.concentrations, key: build.concentrations.get(key, 0) + 1}
        return Step(new, -(-3 * new // 2), replace(build, concentrations=raised))
    raised = {**build.specializations, key: build.specializations.get(key, 0) + 1}
    return Step(new, new, replace(build, specializations=raised))


def _language(own: Stats) -> Step:
    new = skills.native_language(own) + 1
    return Step(new, new, replace(own.build, fluency=own.build.fluency + 1))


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
    scene.say(news, verdict="Skill goes stale", tone=Tone.EFFECT)
    scene.edit(actor).stale = after.stale


@action("catch-up", "Catch up on a skill", by=By.GM, group="Sheet", offered=is_stale, topic="stale-skills")
def catch_up(scene: Scene) -> None:
    actor, settings = scene.actor, scene.world.settings
    row = scene.ask.row(
        "skill", "Skill", (settings.skills[key] for key in actor.stale if key in actor.build.skills)
    )
    scene.declare(f"{actor.name} is up to date in {row.name}", audience=numbers_audience(actor))
    scene.edit(actor).stale = {key: drop for key, drop in actor.stale.items() if key != row.key}
