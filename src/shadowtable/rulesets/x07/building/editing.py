"""The GM's hand: any number can be changed."""

from dataclasses import replace

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.x07 import stats
from shadowtable.rulesets.x07.build import Build, Kind
from shadowtable.rulesets.x07.building.opponents import ask_kit
from shadowtable.rulesets.x07.health import injury
from shadowtable.rulesets.x07.health.rules import Monitor
from shadowtable.rulesets.x07.state import Character, Scene
from shadowtable.rulesets.x07.vocabulary import ATTRIBUTES, SKILLS, label

action = Actions()


@action("edit", "Edit numbers", by=By.GM, group="Sheet", topic="npcs")
def edit(scene: Scene) -> None:
    ask, actor, turn = scene.ask, scene.actor, scene.world.turn(scene.actor)
    if turn:
        rolled = ask.number("initiative", "Initiative rolled", -50, 200, turn.rolled)
        used = ask.number("used", "Primary actions used this round", 0, max(4, turn.used), turn.used)
    build = _ask_build(scene, actor.build)
    with ask.folded("Damage"):
        monitor = _ask_monitor(scene, replace(actor, build=build))
        dead = actor.kind.living and ask.switch("dead", "Dead", actor.dead)
    with ask.folded("Kit"):
        build = ask_kit(ask, scene.world.settings, build)
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    scene.edit(actor).build = build
    injury.set_monitor(scene, actor, monitor, dead=dead)
    if turn:
        edited = scene.edit_turn(actor)
        edited.rolled, edited.used, edited.kind = rolled, used, turn.kind if used else ""


def _ask_build(scene: Scene, build: Build) -> Build:
    ask = scene.ask
    if build.kind is not Kind.RUNNER:
        build = replace(
            build,
            level=ask.number("level", stats.level_for(scene.actor.build, "str").label, 1, 50, build.level),
        )
    if build.kind is Kind.CREATURE:
        build = replace(build, mind=ask.number("mind", "Mind", 1, 50, build.mind))
    with ask.folded("Attributes, before metatype and ware"):
        named = (name for name in ATTRIBUTES if name in build.attributes)
        attributes = {name: ask.number(name, ATTRIBUTES[name], 1, 50, build.attributes[name]) for name in named}
        build = replace(
            build, attributes=attributes, armor=ask.number("hide", "Natural armor", 0, 100, build.armor)
        )
        if build.kind is not Kind.RUNNER:
            return build
        base = scene.world.settings.edge
        edge = ask.number("edge", "Edge", 0, 20, base + build.edge) - base
    with ask.folded("Skills"):
        skills = {name: ask.number(name, label(name), 0, 20, build.skills.get(name, 0)) for name in SKILLS}
    return replace(build, edge=edge, skills={name: rating for name, rating in skills.items() if rating})


def _ask_monitor(scene: Scene, character: Character) -> Monitor:
    ask, monitor, size = scene.ask, character.monitor, stats.track_size(scene.world, character)
    physical = ask.number("physical", "Physical", 0, size, min(size, monitor.physical))
    if not character.kind.living:
        return Monitor(physical)
    stun = ask.number("stun", "Stun", 0, size, monitor.stun)
    overflow = ask.number("overflow", "Overflow", 0, 1000, monitor.overflow)
    return replace(monitor, physical=physical, stun=stun, overflow=overflow)
