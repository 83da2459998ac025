"""The GM's hand: new NPCs, and any number changed."""

from shadowtable.engine.actions.action import Actions, By
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.actions.pick_forms import ask_picks
from shadowtable.engine.model.frozen import replace
from shadowtable.engine.model.seats import numbers_audience
from shadowtable.engine.system.parts import Demo
from shadowtable.rulesets.sr2 import arms, injury, karma, turns
from shadowtable.rulesets.sr2.build import Build
from shadowtable.rulesets.sr2.settings import BOXES, Settings
from shadowtable.rulesets.sr2.state import Character, Scene, World
from shadowtable.rulesets.sr2.vocabulary import ATTRIBUTES
from shadowtable.rulesets.sr2.wounds import Monitor

DEMOS = {
    "dockside": Demo("Dockside warehouse", {"security-guard": 3, "corporate-trooper": 2, "troll-enforcer": 1})
}
KIT = ("weapons", "armor")

action = Actions()


def mark(scene: Scene, character: Character, track: str, marked: int) -> None:
    if track == "karma":
        scene.edit(character).karma_spent = karma.size(scene.now, character) - marked
        return
    if track == "overflow" and marked < character.monitor.overflow:
        # Taking overflow back corrects a mistake, and so the death that came of it.
        scene.edit(character).dead = character.dead and marked >= injury.fatal_overflow(scene.now, character)
    injury.set_monitor(scene, character, replace(character.monitor, **{track: marked}))


def opponent(ask: Form, world: World) -> Character:
    stock = ask.row("stock", "Kind", world.settings.opponents.values())
    ask.note(stock.about)
    with ask.folded("Name and kit"):
        return Character(
            name=ask.name("name", "Name", stock.name),
            npc=True,
            build=_ask_kit(ask, world.settings, stock.build),
        )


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
        build = _ask_kit(ask, settings, build)
    scene.declare(f"The GM edits {actor.name}", audience=numbers_audience(actor))
    draft = scene.edit(actor)
    draft.build, draft.karma_gained, draft.dead = build, gained, dead
    injury.set_monitor(scene, actor, monitor)
    if dead and not actor.dead:
        scene.edit(actor).dead = True
        injury.go_limp(scene, actor)
    scene.edit_turn(actor).score = score
    turns.change_phase(scene, actor, pool=pool)


def _ask_ratings(ask: Form, settings: Settings, build: Build) -> Build:
    with ask.folded("Attributes, before metatype and ware"):
        attributes = {
            name: ask.number(name, label, 1, 30, build.attributes.get(name, 1))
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


def _ask_kit(ask: Form, settings: Settings, build: Build) -> Build:
    kit = [pick for table in KIT for pick in ask_picks(ask, settings, build, table, [arms.UNARMED])]
    return replace(build, picks=(*(pick for pick in build.picks if pick.table not in KIT), *kit))
