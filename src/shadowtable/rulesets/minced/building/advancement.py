"""Spending karma."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.ledger import price
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.building import qualities, review, shelves, steps
from shadowtable.rulesets.minced.core import dice_tests, passives, situations
from shadowtable.rulesets.minced.downtime.rent import MONEY, in_play
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Scene
from shadowtable.rulesets.minced.tables import Skill
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

HARD_WORK_FROM = 6

action = Actions(Faculty.LIFE)


def step_cost(settings: Settings, rating: int) -> int:
    """Of the step up to `rating`."""
    return max(1, rating if settings.karma_by_new_rating else rating - 1)


def skill_cost(settings: Settings, build: Build, skill: Skill, rating: int) -> int:
    diligent = rating >= HARD_WORK_FROM and build.quality("hard-worker")
    schooled = skill.knowledge and "technical" in skill.kinds and build.quality("technical-school-education")
    return max(
        1, step_cost(settings, rating) * review.multiplier(build, skill) - bool(diligent) - bool(schooled)
    )


@action("raise-attribute", "Raise an attribute", group=MONEY, offered=in_play, topic="karma")
def raise_attribute(scene: Scene) -> None:
    settings, actor, build = scene.world.settings, scene.actor, scene.actor.build
    options = {
        name: f"{label} {build.natural(name)} to {build.natural(name) + 1}"
        for name, label in ATTRIBUTES.items()
    }
    name = scene.ask.one("attribute", "Attribute", options)
    rating = build.natural(name) + 1
    if rating > passives.maximum(settings, build, name):
        scene.disallow(f"{actor.name}'s {ATTRIBUTES[name]} is at its maximum.")
    note = f"{ATTRIBUTES[name]} {rating}"
    scene.declare(f"{actor.name} reaches {note}", price(note, karma=step_cost(settings, rating)))
    skills = dict(build.skills)
    for key, skill in settings.skills.items():
        if skill.innate and name in skill.attributes:
            skills[key] = max(skills.get(key, rating - 1), rating if settings.innate_skills_follow else 0)
    scene.edit(actor).build = replace(build, attributes={**build.attributes, name: rating}, skills=skills)


@action("raise-skill", "Raise a skill", group=MONEY, offered=in_play, topic="karma")
def raise_skill(scene: Scene) -> None:
    settings, actor, build = scene.world.settings, scene.actor, scene.actor.build
    ratings = {
        key: passives.rating(build, row)
        for key, row in settings.skills.items()
        if dice_tests.may_learn(build, row)
    }
    in_order = sorted(ratings, key=lambda key: (not build.skills.get(key), settings.skills[key].name))
    options = {key: f"{settings.skills[key].name} {ratings[key]} to {ratings[key] + 1}" for key in in_order}
    skill = settings.skills[scene.ask.one("skill", "Skill", options)]
    rating = ratings[skill.key] + 1
    if rating > (most := passives.skill_cap(settings, build, skill)):
        scene.disallow(f"{actor.name}'s limit for {skill.name} is {most}.")
    note = f"{skill.name} {rating}"
    scene.declare(f"{actor.name} reaches {note}", price(note, karma=skill_cost(settings, build, skill, rating)))
    scene.edit(actor).build = replace(build, skills={**build.skills, skill.key: rating})


@action("specialize", "Specialize", group=MONEY, offered=in_play, topic="karma")
def specialize(scene: Scene) -> None:
    settings, actor, build = scene.world.settings, scene.actor, scene.actor.build
    rows = (
        row
        for key, row in settings.skills.items()
        if steps.can_specialize(build, row) and key not in build.specializations
    )
    skill = scene.ask.row("skill", "Skill", rows)
    field = steps.ask_specialization(scene.ask, build, skill, "field", optional=False)
    note = f"{skill.name} ({field})"
    scene.declare(f"{actor.name} specializes: {note}", price(note, karma=settings.specialization_karma))
    scene.edit(actor).build = replace(build, specializations={**build.specializations, skill.key: field})


@action(
    "gain-quality",
    "Grant a quality",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: actor.kind.living and not actor.draft,
    topic="karma",
)
def gain_quality(scene: Scene) -> None:
    ask, world, actor, build = scene.ask, scene.world, scene.actor, scene.actor.build
    quality = ask.row(
        "quality", "Quality", (row for key, row in world.settings.qualities.items() if not build.quality(key))
    )
    pick = shelves.ask_quality(ask, world, actor, Pick("qualities", quality.key))
    ask.note(quality.about)
    if reason := qualities.unmet(world.settings, build, pick):
        scene.disallow(reason)
    _declare_change(scene, "gains", pick, -quality.gain(pick.level))
    scene.edit(actor).build = replace(build, picks=(*build.picks, pick))
    if quality.key == "loss-of-confidence":
        situations.shake(scene, scene.current(actor))


@action(
    "lose-quality",
    "Remove a quality",
    by=By.GM,
    group="Sheet",
    offered=lambda _, actor: not actor.draft and actor.build.picked("qualities"),
    topic="karma",
)
def lose_quality(scene: Scene) -> None:
    settings, actor, build = scene.world.settings, scene.actor, scene.actor.build
    had = {pick.key: pick for pick in build.picked("qualities")}
    lost = had[
        scene.ask.one("quality", "Quality", {key: qualities.name(settings, pick) for key, pick in had.items()})
    ]
    _declare_change(scene, "loses", lost, settings.row(lost).gain(lost.level))
    scene.edit(actor).build = replace(build, picks=tuple(pick for pick in build.picks if pick is not lost))
    if lost.key == "loss-of-confidence":
        scene.lift(actor, situations.SHAKEN)


def _declare_change(scene: Scene, verb: str, pick: Pick, karma: int) -> None:
    actor, name = scene.actor, qualities.name(scene.world.settings, pick)
    paid = karma > 0 and actor.playable and scene.ask.switch("paid", f"For {karma} karma", True)
    costs = [price(f"{verb.capitalize()} {name}", karma=karma)] if paid else []
    scene.declare(f"{actor.name} {verb} {name}", *costs, audience=numbers_audience(actor))
