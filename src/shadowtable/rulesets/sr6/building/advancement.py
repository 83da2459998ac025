"""Spending karma in play."""

from dataclasses import replace

from shadowtable.engine.actions import ledger
from shadowtable.engine.actions.action import Actions
from shadowtable.engine.content.faults import each_once, worsened
from shadowtable.engine.content.settings import Pick
from shadowtable.engine.model.faculties import Faculty
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr6.build import Build
from shadowtable.rulesets.sr6.building import budget, review
from shadowtable.rulesets.sr6.building.rules import fields_of, maximum, natural, spent_on
from shadowtable.rulesets.sr6.magic import shelves as magic
from shadowtable.rulesets.sr6.matrix import shelves as matrix
from shadowtable.rulesets.sr6.state import Character, Scene, World
from shadowtable.rulesets.sr6.vocabulary import ATTRIBUTES, SKILLS

Improvement = tuple[str, int, Build]
"""What it is called, its karma, and the build afterwards."""
EXPERT_RANK = 5

action = Actions()


def _attribute(scene: Scene, build: Build) -> Improvement:
    settings = scene.world.settings
    ratings = {name: rating for name in ATTRIBUTES if (rating := natural(settings, build, name))}
    name = scene.ask.one(
        "attribute",
        "Attribute",
        {name: f"{ATTRIBUTES[name]} {rating} → {rating + 1}" for name, rating in ratings.items()},
    )
    new, most = ratings[name] + 1, maximum(settings, build, name) - scene.actor.body_lost * (name == "body")
    if new > most:
        scene.disallow(f"{ATTRIBUTES[name]} goes no higher than {most}.")
    return (
        f"{ATTRIBUTES[name]} {new}",
        settings.karma_per_rank * new,
        replace(build, attributes={**build.attributes, name: new}),
    )


def _skill(scene: Scene, build: Build) -> Improvement:
    settings = scene.world.settings
    ranks = {
        name: build.skills.get(name, 0)
        for name in SKILLS
        if natural(settings, build, settings.skills[name].attribute)
    }
    name = scene.ask.one(
        "skill", "Skill", {name: f"{SKILLS[name]} {rank} → {rank + 1}" for name, rank in ranks.items()}
    )
    new, most = ranks[name] + 1, review.HIGHEST_RANK + review.apt(build, name)
    if new > most:
        scene.disallow(f"{SKILLS[name]} goes no higher than {most}.")
    return (
        f"{SKILLS[name]} {new}",
        settings.karma_per_rank * new,
        replace(build, skills={**build.skills, name: new}),
    )


def _specialization(scene: Scene, build: Build) -> Improvement:
    """Only Exotic Weapons takes several."""
    open_to = (name for name in build.skills if name not in build.specializations or name == "exotic_weapons")
    name = scene.ask.one("skill", "Skill", {name: SKILLS[name] for name in open_to})
    field = scene.ask.text("field", "In", required=True, most=40).replace(";", ",")
    fields = "; ".join([*fields_of(build.specializations.get(name, "")), field])
    return (
        f"{SKILLS[name]} ({field})",
        budget.SPECIALIZATION_KARMA,
        replace(build, specializations={**build.specializations, name: fields}),
    )


def _expertise(scene: Scene, build: Build) -> Improvement:
    held = {name: fields_of(fields) for name, fields in build.specializations.items() if fields_of(fields)}
    options = {
        name: f"{SKILLS[name]} ({fields[0]})" for name, fields in held.items() if name not in build.expertises
    }
    name = scene.ask.one("skill", "Specialization", options)
    if build.skills.get(name, 0) < EXPERT_RANK:
        scene.disallow(f"Expertise needs rank {EXPERT_RANK}.")
    expertises = {**build.expertises, name: held[name].pop(0)}
    left = {skill: "; ".join(fields) for skill, fields in held.items() if fields}
    return (
        f"expertise in {options[name]}",
        budget.SPECIALIZATION_KARMA,
        replace(build, specializations=left, expertises=expertises),
    )


def _knowledge(scene: Scene, build: Build) -> Improvement:
    name = scene.ask.name("name", "Subject or language")
    pick = Pick("knowledge", f"own-{name.lower()}", own={"name": name})
    if any(scene.world.settings.row(each).name.lower() == name.lower() for each in build.picked("knowledge")):
        scene.disallow(f"{scene.actor.name} knows {name} already.")
    return name, budget.KNOWLEDGE_KARMA, replace(build, picks=(*build.picks, pick))


def _spell(scene: Scene, build: Build) -> Improvement:
    spell = scene.ask.row(
        "spell",
        "Spell",
        (row for row in scene.world.settings.spells.values() if not build.has("spells", row.key)),
    )
    return spell.name, budget.SPELL_KARMA, replace(build, picks=(*build.picks, Pick("spells", spell.key)))


def _form(scene: Scene, build: Build) -> Improvement:
    settings = scene.world.settings
    unknown = (row for row in settings.forms.values() if row.choice or not build.has("forms", row.key))
    form = matrix.ask_choice(scene.ask, scene.world, Pick("forms", scene.ask.row("form", "Form", unknown).key))
    if form in build.picks:
        scene.disallow(f"{scene.actor.name} knows that form already.")
    return magic.named(settings, form), budget.SPELL_KARMA, replace(build, picks=(*build.picks, form))


def _power(scene: Scene, build: Build) -> Improvement:
    settings = scene.world.settings
    power = scene.ask.row("power", "Power", settings.powers.values())
    scene.ask.note(f"{power.about} Power points a level: {power.cost}.")
    new = magic.ask_choice(scene.ask, scene.world, Pick("powers", power.key))
    old = next(
        (each for each in build.picked("powers") if (each.key, each.option) == (new.key, new.option)), None
    )
    new = replace(new, level=old.level + 1 if old else 1)
    improved = replace(build, picks=(*(each for each in build.picks if each is not old), new))
    if new.level > power.levels or spent_on(settings, improved, "powers") > magic.power_points(settings, build):
        scene.disallow(f"{power.name} {new.level} is beyond their power points, or its highest level.")
    for fault in each_once(worsened(magic.faults(settings, build), magic.faults(settings, improved))):
        scene.disallow(fault)
    return magic.named(settings, new), 0, improved


def _overdrawn(world: World, who: Character) -> bool:
    return spent_on(world.settings, who.build, "powers") > magic.power_points(world.settings, who.build)


@action(
    "drop-power",
    "Give up a power",
    group=ledger.MONEY,
    offered=lambda world, who: who.build.talent.has_powers and not who.draft and _overdrawn(world, who),
    needs=Faculty.LIFE,
    topic="adepts",
)
def drop_power(scene: Scene) -> None:
    actor, settings = scene.actor, scene.world.settings
    scene.ask.note("Their powers cost more points than their Magic now gives.")
    scene.declare(f"{actor.name}'s powers shrink with their Magic", audience=numbers_audience(actor))
    build = actor.build
    while _overdrawn(scene.world, replace(actor, build=build)):
        held = {f"{each.key}:{each.option}": each for each in build.picked("powers")}
        names = {key: magic.named(settings, each) for key, each in held.items()}
        key = scene.choose(actor, "Give up a level of which power?", names, list(names)[-1])
        scene.say(f"{actor.name} gives up a level of {names[key]}.", verdict="A power fades")
        lowered = (replace(each, level=each.level - 1) if each is held[key] else each for each in build.picks)
        build = replace(build, picks=tuple(each for each in lowered if each.level or each.table != "powers"))
    now = scene.current(actor).build
    others = (each for each in now.picks if each.table != "powers")
    scene.edit(actor).build = replace(now, picks=(*others, *build.picked("powers")))


def check_points(scene: Scene, who: Character) -> None:
    """Once they have lost Essence."""
    if who.build.talent.has_powers and _overdrawn(scene.now, who):
        scene.schedule("drop-power", who)


KINDS = {
    "skill": _skill,
    "attribute": _attribute,
    "specialization": _specialization,
    "expertise": _expertise,
    "knowledge": _knowledge,
    "spell": _spell,
    "power": _power,
    "form": _form,
}


@action(
    "improve",
    "Improve",
    group=ledger.MONEY,
    offered=lambda _, who: who.playable and not who.draft,
    needs=Faculty.LIFE,
    topic="karma",
)
def improve(scene: Scene) -> None:
    actor, talent = scene.actor, scene.actor.build.talent
    open_to = {"spell": talent.casts, "power": talent.has_powers, "form": talent.attribute == "resonance"}
    kind = scene.ask.one("kind", "What", {kind: kind.capitalize() for kind in KINDS if open_to.get(kind, True)})
    name, karma, build = KINDS[kind](scene, actor.build)
    scene.declare(f"{actor.name} gains {name}", ledger.price(name, karma=karma))
    scene.edit(actor).build = build
