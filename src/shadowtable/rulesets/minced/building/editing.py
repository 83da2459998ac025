"""The GM's hand: any number can be changed."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.headway import STANDING
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.minced.build import Build
from shadowtable.rulesets.minced.building.opponents import ask_kit
from shadowtable.rulesets.minced.core import passives
from shadowtable.rulesets.minced.health import injury
from shadowtable.rulesets.minced.settings import Settings
from shadowtable.rulesets.minced.state import Scene
from shadowtable.rulesets.minced.vocabulary import ATTRIBUTES

action = Actions()


@action("edit", "Edit numbers", by=By.GM, group="Sheet")
def edit(scene: Scene) -> None:
    ask, actor, settings, turn = scene.ask, scene.actor, scene.world.settings, scene.world.turn(scene.actor)
    shift = ask.number("shift", "Initiative gained or lost", -100, 100, turn.shift) if turn else 0
    afresh = turn and ask.switch("afresh", "Give back this turn's move and action")
    with ask.folded("Damage"):
        labels = {"hp_lost": "HP lost", "wound": "Wound modifier", "stun": "Stun", "armor_lost": "Armor lost"}
        hp_lost, wound, stun, armor_lost = (
            ask.number(name, label, 0, 100_000, getattr(actor.harm, name)) for name, label in labels.items()
        )
        dead = ask.switch("dead", "Dead", actor.dead)
    build = _ask_build(ask, settings, actor.build)
    with ask.folded("Kit"):
        build = ask_kit(ask, settings, build)
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    edited = scene.edit(actor)
    edited.build, edited.dead = build, dead and actor.dead
    injury.set_harm(
        scene, actor, replace(actor.harm, hp_lost=hp_lost, wound=wound, stun=stun, armor_lost=armor_lost)
    )
    if dead:
        injury.kill(scene, actor)
    turn = scene.edit_turn(actor)
    turn.shift = shift
    if afresh:
        turn.moved, turn.acted, turn.free, turn.headway = False, False, 0, STANDING


def _ask_build(ask: Form, settings: Settings, build: Build) -> Build:
    """Only what differs is stored, so that an innate skill goes on following its attribute."""
    with ask.folded("Natural attributes"):
        attributes = {
            name: ask.number(name, label, 1, 50, build.natural(name)) for name, label in ATTRIBUTES.items()
        }
        edge = ask.number("edge", "Edge", 0, 20, build.edge)
        armor = ask.number("hide", "Natural armor", 0, 100, build.armor)
    skills = dict(build.skills)
    with ask.folded("Skills"):
        for key, skill in settings.skills.items():
            had = passives.rating(build, skill)
            if (rating := ask.number(key, skill.name, 0, 50, had)) != had:
                skills[key] = rating
    changed = {name: rating for name, rating in attributes.items() if rating != build.natural(name)}
    return replace(build, attributes={**build.attributes, **changed}, edge=edge, armor=armor, skills=skills)
