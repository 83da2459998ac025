"""All that a seat can press: its buttons, and what its pages send for a tap, a drag or a file."""

from shadowtable.campaign import house_rules
from shadowtable.campaign.actions import (
    cast,
    drawing,
    encounters,
    filing,
    maps,
    members,
    portraits,
    scenes,
    updates,
)
from shadowtable.campaign.actions.clearing import ask_clearing
from shadowtable.campaign.commands import Act
from shadowtable.campaign.drafts import faults
from shadowtable.campaign.views import View
from shadowtable.campaign.workbench import workbench
from shadowtable.engine.actions.forms import Form
from shadowtable.engine.model.seats import GM
from shadowtable.engine.model.world import Member, Stance
from shadowtable.engine.system.widgets import Button
from shadowtable.files.characters import read_character, write_character
from shadowtable.runs.contents import Contents
from shadowtable.runs.notes import Kind
from shadowtable.simulation.basis import Basis
from shadowtable.simulation.difficulty import resizing
from shadowtable.simulation.plan import plan
from shadowtable.simulation.saving import saving
from shadowtable.simulation.scenario import groups
from tests.support.improvising import party
from tests.support.maps import SITE
from tests.support.random_play.starts import shipped


def controls(state, seat, actor, rng, builder_steps=1):
    """Those for one character, or without one, those of the table."""
    view = View(state, seat)
    open_now = view.actions(actor)
    sections = view.sheet(actor) if actor else (*view.board, *view.spoils)
    found = [
        *(Button(each.label, each.key, actor, at_once=each.at_once) for each in open_now if each.group),
        *(item.button for section in sections for item in section.items if item.button),
    ]
    if actor and view.actor and view.actor.id == actor:
        found += view.moves
    if view.end_turn and not actor:
        found.append(view.end_turn)
    if actor and state.world.characters[actor].draft:
        steps = state.ruleset.builder.steps
        for step in rng.sample(steps, min(builder_steps, len(steps))):
            found += _in_the_builder(state, seat, actor, step.key)
    for each in open_now:
        if each.key in ON_A_PAGE and (values := ON_A_PAGE[each.key](state, actor, rng)) is not None:
            found.append(Button(each.label, each.key, actor, values))
    return found


def _in_the_builder(state, seat, actor, step):
    bench = workbench(state, seat, Act(action="build", actor=actor, values={"step": step}))
    found = [bench.form and Button("", "build", actor, {"step": bench.step})]
    for stock in bench.stocks:
        found += [stock.invent, *(item.button for item in stock.offered)]
        found += [button for item, remove in stock.picked for button in (item.button, remove)]
    return filter(None, found)


def _one(rng, name, among):
    return {name: rng.choice(list(among))} if among else None


def _point(layout, rng, names="x y"):
    sides = (layout.width, layout.height) * 2
    return {name: f"{rng.uniform(0, side):.1f}" for name, side in zip(names.split(), sides, strict=False)}


def _a_step(state, actor, rng):
    world = state.world
    near = world.map.places[rng.choice([actor, actor, rng.choice(list(world.map.places))])]
    return {name: f"{max(0, at + rng.uniform(-2, 2)):.1f}" for name, at in zip("xy", near, strict=True)}


def _a_door(state, _actor, rng):
    doors = state.world.layout.doors
    return dict(zip("xy", map(str, rng.choice(doors).middle), strict=True)) if doors else None


def _in_the_editor(names, **fixed):
    def values(state, _actor, rng):
        sites = [each.site for each in state.world.encounters.values() if each.site]
        site = sites and rng.choice(sites)
        return {"map": site.key, **_point(site.layout, rng, names), **fixed} if site else None

    return values


def _a_row(state, _actor, rng):
    table = rng.choice(list(state.world.settings.tables()))
    return {"table": table, "key": rng.choice(list(getattr(state.world.settings, table)))}


def _an_encounter(state, _actor, rng):
    return _one(rng, "encounter", [key for key, _name, _npcs in View(state, GM).encounters])


STROKE = "x1 y1 x2 y2"
ON_A_PAGE = {
    "roll": lambda *_: {},
    "start-fight": lambda *_: {},
    "end-fight": lambda *_: {},
    "join-fight": lambda *_: {},
    "ask-gm": lambda *_: {},
    "mark": lambda *_: {},
    "lift-effect": lambda *_: {},
    "finish-build": lambda *_: {},
    "change-countdown": lambda *_: {},
    "waive": lambda state, actor, rng: _one(
        rng, "fault", faults(state.ruleset, state.world, state.world.characters[actor])
    ),
    "place-encounter": _an_encounter,
    "edit-encounter": _an_encounter,
    "add-opposition": lambda *_: {"scene": "legwork", "title": "Legwork"},
    "edit-row": _a_row,
    "reset-row": lambda state, _, rng: _one(rng, "row", [x for x in state.world.house_rules if "/" in x]),
    "move-token": _a_step,
    "door": _a_door,
    "fog": lambda state, _, rng: _point(state.world.layout, rng, STROKE),
    "draw-on-map": _in_the_editor(STROKE),
    "scale-map": _in_the_editor(STROKE, metres="12"),
    "open-ground": _in_the_editor(""),
    "leave-door": _in_the_editor("x y"),
    "place-on-map": _in_the_editor("x y", who=drawing.PARTY),
}
"""The values with which a page opens an action that is in no menu, or None if it has no such control now."""


def prepared(state, rng):
    """By key, a way to make each action that the server prepares from Prep, a file or a simulation."""
    world, system = state.world, state.system
    member, runner = rng.choice(list(world.cast) or ["fixer"]), rng.choice(party(state))
    usual, stance = Member("Fixer"), rng.choice(list(Stance))
    fought = [key for key, each in world.encounters.items() if any(x.side is Stance.FOE for x in each.npcs)]
    key = fought and rng.choice(fought)

    def clearing(following=""):
        return ask_clearing(Form(GM, {}, showing=False), state.ruleset, world, following)

    def a_scene():
        scene = rng.choice([each for each in shipped(system).notes if each.kind is Kind.SCENE])
        contents = Contents.of(scene)
        return scenes.playing(
            system, scene.key, scene.title, contents.things, contents.haul, clearing(scene.key)
        )

    def a_file():
        read = read_character(system, world, write_character(state, GM, runner).encode())
        return rng.choice([cast.importing(read), updates.updating(runner, read)])

    def balanced():
        return saving(plan(Form(GM, {"encounter": key}, showing=False), state), Basis(world, key))

    anywhere = {
        "play-scene": a_scene,
        "end-scene": lambda: scenes.ending(clearing()),
        "put-map": lambda: maps.putting(SITE),
        "give-map": lambda: drawing.giving("legwork", "Legwork", SITE),
        "add-cast": lambda: members.adding({"fixer": usual}, {}, "A fixer joins the cast"),
        "change-cast": lambda: members.changing(member, usual, "A change of heart", stance=stance),
        "introduce": lambda: members.introducing(member, usual),
        "bin-notes": lambda: filing.binning("Into the bin", [rng.choice([member, *world.encounters])]),
        "file-notes": lambda: filing.arriving("Out of the bin", {}, {}, list(world.cast)),
        "rename-encounter": lambda: filing.renaming(key or "legwork", "The back room"),
        "forget-cast": lambda: members.forgetting([member]),
        "import": a_file,
        "portrait": lambda: portraits.portraying(runner, rng.choice(["", *shipped(system).pictures])),
        "adopt": lambda: house_rules.adopting(
            "House rules are imported", shipped(system).state.world.house_rules
        ),
    }
    of_an_encounter = {
        "set-ground": lambda: encounters.setting_ground(key, {}, rng.randint(1, 3)),
        "save-encounters": lambda: encounters.replacing("The opposition is deleted", {key: None}),
        "resize-group": lambda: resizing(
            key, next(iter(groups(world.encounters[key].npcs))), rng.randint(1, 3)
        ),
        "save-balance": balanced,
    }
    return anywhere | (of_an_encounter if key else {})
