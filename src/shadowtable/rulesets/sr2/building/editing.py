"""The GM's hand on any number."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.events import Fell
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.building import opponents
from shadowtable.rulesets.sr2.health import injury
from shadowtable.rulesets.sr2.health.rules import Monitor
from shadowtable.rulesets.sr2.settings import BOXES, Settings
from shadowtable.rulesets.sr2.state import Scene
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES

action = Actions()


@action("edit", "Edit numbers", by=By.GM, group="Sheet")
def edit(scene: Scene) -> None:
    ask, actor, settings, turn = scene.ask, scene.actor, scene.world.settings, scene.world.turn(scene.actor)
    score = ask.number("initiative", "Next acts in phase", -100, 200, turn.score) if turn else 0
    pool = ask.number("pool", "Combat Pool dice spent", 0, 200, turn.phase.pool) if turn else 0
    gained = ask.number("karma_gained", "Karma Pool gained in play", 0, 30, actor.karma_gained)
    with ask.folded("Damage"):
        sizes = {"physical": BOXES, "stun": BOXES, "fatigue": BOXES, "overflow": 1000}
        monitor = Monitor(
            **{
                name: ask.number(name, name.capitalize(), 0, most, getattr(actor.monitor, name))
                for name, most in sizes.items()
            }
        )
        dead = ask.switch("dead", "Dead", actor.dead)
    build = _ask_ratings(ask, settings, actor.build)
    with ask.folded("Kit"):
        build = opponents.ask_kit(ask, settings, build)
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    edited = scene.edit(actor)
    edited.build, edited.karma_gained, edited.dead = build, gained, dead
    injury.set_monitor(scene, actor, monitor)
    if dead and not actor.dead:
        scene.edit(actor).dead = True
        scene.tell(Fell(actor.id))
    scene.edit_turn(actor).score = score
    scene.edit_turn(actor).phase = replace(scene.now.phase(actor), pool=pool)


def _ask_ratings(ask: Form, settings: Settings, build: Build) -> Build:
    with ask.folded("Attributes, before metatype and ware"):
        attributes = {
            name: ask.number(name, label, 1, 50, build.attributes.get(name, 1))
            for name, label in ATTRIBUTES.items()
        }
    with ask.folded("Skills, before concentrations"):
        points = {
            key: ask.number(key, settings.skills[key].name, 0, 30, build.skills.get(key, 0))
            for key in {**settings.skills, **build.skills}
        }
    skills = {key: each for key, each in points.items() if each}
    return replace(
        build,
        attributes=attributes,
        skills=skills,
        focus={key: each for key, each in build.focus.items() if key in skills},
    )
