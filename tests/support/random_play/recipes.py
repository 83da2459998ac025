"""Short ways to a state in which a specialist has work. The steps in recipes.toml are parted by semicolons.

    sue attack weapon=smg    An action. "-" is the table, and a value such as ~Vault is found among the labels.
    sue attack!              The dice are with whoever acts. With "?" they are against them.
    sue has gear/jammer:2    A pick, with its level and option.
    sue is debt=500          Fields of the stored character.
    foe falls                A wound track is filled.
    fight sue foe            Also: `turn sue`, `round`, `wait 7 days` and `warehouse`.

Beside ids, there are `runner`, `foe`, `lurker`, and `new` for the latest to arrive.
"""

import tomllib
from dataclasses import replace
from pathlib import Path

from shadowtable.campaign.actions.maps import putting
from shadowtable.campaign.commands import Act, Prepared
from shadowtable.campaign.patches import Patch, patched
from shadowtable.campaign.preview import preview
from shadowtable.campaign.state import State, to_document
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM
from shadowtable.engine.system.widgets import Button
from tests.support.maps import SITE
from tests.support.random_play.checks import is_offered

LUCK = {"!": 1, "?": -1}


def recipes(system):
    """Each as the actions that it leads to, and its steps."""
    written = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    listed = written["shared"] | written.get(system, {})
    return [(goals.split(), [each.split() for each in steps.split(";")]) for goals, steps in listed.items()]


def take(play, line, step):
    """The line after a step, or None if the dice have not allowed it."""
    ids = _ids(line.world)
    match [ids.get(word, word) for word in step]:
        case ["fight", *fighters]:
            return play.order(line, Act(action="start-fight", values=_unrevealed(line, fighters)))
        case ["turn", who]:
            return _turns(play, line, lambda fight: fight.current == who)
        case ["round"]:
            after = _turns(play, line, lambda fight: fight.round > line.world.fight.round)
            return after and _next_turn(play, after)
        case ["wait", amount, unit]:
            return play.pass_time(line, amount, unit)
        case ["warehouse"]:
            return play.order(line, Prepared(putting(SITE)))
        case [who, "falls"]:
            track = View(line.state, GM).figure(who).glance.tracks[0]
            marked = {"track": track.key, "marked": str(0 if track.bar else track.size)}
            return play.order(line, Act(action="mark", actor=who, values=marked))
        case [who, "has", *picks]:
            had = line.state.document["world"]["characters"][who]["build"].get("picks", [])
            return _altered(line, who, {"build.picks": had + list(map(_pick, picks))})
        case [who, "is", *fields]:
            return _altered(line, who, dict(each.split("=") for each in fields))
        case [who, action, *values]:
            given = {name: ids.get(value, value) for name, value in (each.split("=") for each in values)}
            button = Button("", action.rstrip("!?"), who.strip("-"), given)
            return _pressed(play, line, button, LUCK.get(action[-1], 0))


def _ids(world):
    everyone = sorted(world.characters.values(), key=lambda each: each.arrived)
    firsts = {
        "runner": (each for each in everyone if each.playable),
        "foe": (each for each in everyone if each.npc and not each.hidden),
        "lurker": (each for each in everyone if each.hidden),
        "new": reversed(everyone),
    }
    named = {each.name.lower(): each.id for each in everyone}
    return named | {word: each.id for word, among in firsts.items() if (each := next(among, None))}


def _pressed(play, line, button, luck):
    act = Act(action=button.action, actor=button.actor, values=button.values)
    if not is_offered(line.state, GM, act):
        return None
    values = dict(button.values)
    for name, value in button.values.items():
        if value.startswith("~"):
            (field,) = (each for each in preview(line.state, GM, act).form.fields if each.name == name)
            values[name] = next(key for key, label in field.options.items() if value[1:] in key + label)
    after = play.press(line, replace(button, values=values), luck=luck, kept=values, daring=0)
    return None if after is line else after


def _unrevealed(line, fighters):
    act = Act(action="start-fight", values={"who": ",".join(fighters)})
    return {**preview(line.state, GM, act).form.values, "reveal": ""}


def _turns(play, line, until):
    for _ in range(30):
        if not line.world.fight or until(line.world.fight):
            break
        line = _next_turn(play, line)
    return line if line.world.fight else None


def _next_turn(play, line):
    return play.order(line, Act(action="next-turn", values=View(line.state, GM).end_turn.values))


def _pick(written):
    row, *rest = written.split(":")
    return dict(zip(("table", "key", "level", "option"), (*row.split("/"), *rest), strict=False))


def _altered(line, who, fields):
    """As a campaign that begins here."""
    system, here = line.state.system, ("world", "characters", who)
    patches = [Patch((*here, *path.split(".")), None, value) for path, value in fields.items()]
    game = State.of(system, patched(line.state.document, patches)).game
    return line.then(State.of(system, to_document(system, game)), f"{who} is given {list(fields)}")
