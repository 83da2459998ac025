"""Two games that differ only in what is hidden give a player the same pages, refusals and answers."""

import os
from dataclasses import replace
from difflib import unified_diff
from random import Random

import pytest

from shadowtable.campaign.actions.maps import putting
from shadowtable.campaign.chronicle import Night, dated
from shadowtable.campaign.commands import Act, Prepared, Reply, Undo
from shadowtable.campaign.founding import demo_campaign
from shadowtable.campaign.hearing import heard
from shadowtable.campaign.preview import preview
from shadowtable.campaign.secrets import ONLOOKER
from shadowtable.campaign.table import execute
from shadowtable.campaign.views import View
from shadowtable.engine.model.seats import GM, Seat
from shadowtable.errors import InputError
from shadowtable.files.characters import write_character
from shadowtable.files.recap import recap
from shadowtable.files.transcript import markdown
from shadowtable.geometry.shapes import Obstacle, Segment
from shadowtable.web.rendering import regions
from shadowtable.web.templating import render
from tests.support.improvising import SameFace, buttons, improvise, party
from tests.support.maps import OFFICE, SITE, WAREHOUSE
from tests.support.systems import EVERY_SYSTEM

SEEDS = range(int(os.environ.get("SEEDS", 2)))
GUESS = "Sniper"


class Discovered(Exception):
    """The rules have let a player find someone."""


class Games:
    """Everything is sent to both, and the GM keeps secrets in one of them."""

    def __init__(self, system, seed):
        self.plain = self.secretive = demo_campaign(system)
        self.rng, self.secrets, self.step = Random(seed), Random(-seed - 1), 1000 * seed
        self.players = [Seat(key) for key in party(self.plain)]

    @property
    def lurking(self):
        return [each for each in self.secretive.world.characters.values() if each.hidden]

    def in_secret(self, action, actor="", **values):
        self.secretive = execute(
            self.secretive, GM, Act(action=action, actor=actor, values=values), self.secrets
        )
        self.answer_in_secret()

    def answer_in_secret(self):
        while waiting := [key for key in self.secretive.game.paused if key not in self.plain.game.paused]:
            prompt = self.secretive.game.paused[waiting[0]].prompts[0]
            assert not prompt.audience, f"Only because of a secret, a player is asked: {prompt.title}"
            how = "choose" if prompt.need == "choice" else "keep"
            reply = Reply(waiting=waiting[0], prompt=prompt.key, how=how, option=prompt.default)
            self.secretive = execute(self.secretive, GM, reply, self.secrets)

    def send(self, seat, command, **secretly):
        self.step += 1
        while seat.gm and (current := View(self.secretive, GM).current) and current.hidden:
            self.in_secret("next-turn")
        other = command.model_copy(update={"values": {**command.values, **secretly}}) if secretly else command
        sent = ((self.plain, command), (self.secretive, other))
        plain, secretive = (attempt(execute, state, seat, each, SameFace(self.step)) for state, each in sent)
        if isinstance(plain, str) or isinstance(secretive, str):
            assert plain == secretive or (seat.gm and isinstance(plain, str)), command
            return
        if any(not secretive.world.characters.get(each.id, each).hidden for each in self.lurking):
            raise Discovered
        self.plain, self.secretive = plain, secretive
        self.compare(self.rng.choice(self.players) if seat.gm else seat, command)
        self.answer_in_secret()

    def compare(self, seat, cause):
        plain, secretive = (received(state, seat, self.step) for state in (self.plain, self.secretive))
        for part in plain:
            words = (str(each[part]).split() for each in (plain, secretive))
            same = plain[part] == secretive[part]
            assert same, f"After {cause}, {part} differs: {' '.join(unified_diff(*words, n=8))[:1500]}"

    def keep_a_secret(self):
        npc, current = self.secrets.choice(self.lurking), View(self.secretive, GM).current
        track = View(self.secretive, GM).figure(npc.id).glance.tracks[0]
        conditions = list(self.plain.ruleset.conditions(self.plain.world))
        options = [
            ("roll", "", {"text": "3d6", "secret": "on"}),
            ("mark", npc.id, {"marked": str(self.secrets.randint(0, track.size))}),
            ("add-effect", npc.id, {"condition": self.secrets.choice(conditions), "lasts": "1"}),
            ("add-effect", npc.id, {"condition": "", "name": "Doped", "lasts": "1", "unit": "rounds"}),
            ("add-npcs", "", {"where": "hidden", "name": self.secrets.choice([GUESS, "Ganger", "the"])}),
            ("add-npcs", "", {"where": "new"}),
        ]
        if current and current.hidden:
            options += 3 * [("next-turn", "", {}), ("hold", current.id, {})]
        action, actor, values = self.secrets.choice(options)
        if not self.plain.game.paused and not isinstance(attempt(self.in_secret, action, actor, **values), str):
            self.compare(self.secrets.choice(self.players), action)

    def improvise(self, steps):
        for _ in range(steps):
            if self.secrets.random() < 0.25:
                self.keep_a_secret()
            seat, command = improvise(self.plain, self.rng)
            undoable = None if seat.gm else View(self.plain, seat).undoable
            try:
                self.send(seat, Undo(deed=undoable.deed) if undoable and self.rng.random() < 0.1 else command)
            except Discovered:
                continue


def attempt(function, *arguments, **options):
    """Its result, or the words of its refusal."""
    try:
        return function(*arguments, **options)
    except InputError as error:
        return str(error)


def received(state, seat, step):
    view = View(state, seat)
    log = [(Night(1, ""), each) for each in heard(reversed(state.history), seat)][::-1]
    found = {**regions(view), "log": markdown("", dated(log, view.calendar, gm=False))}
    found["recap"] = recap(list(heard(reversed(state.history), ONLOOKER))[::-1], view.calendar)
    # All that the API draws its answers from.
    found["view"] = repr(
        [view.round, view.time, view.figures, view.pending, view.log, view.undoable, view.redoable]
    )
    found["actions"] = [each.key for key in ("", seat.character) for each in view.actions(key)]
    found["file"] = write_character(state, seat, seat.character)
    offered = buttons(view)
    found["buttons"] = offered
    for button in Random(step).sample(offered, 2):
        form = attempt(
            preview, state, seat, Act(action=button.action, actor=button.actor, values=button.values)
        )
        found[button.action] = form if isinstance(form, str) else render("panels/form.html", preview=form)
    return found


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_what_is_hidden_makes_no_difference_to_a_player(system, seed):
    games = Games(system, seed)
    encounter, first = next(iter(games.plain.world.encounters.items())), games.players[0]
    games.in_secret("add-npcs", where="hidden", name=encounter[1].npcs[0].stem, count="2")
    games.in_secret("add-npcs", where="hidden", name=GUESS)
    games.send(first, Act(action="rename", actor=first.character, values={"name": GUESS}))
    games.improvise(12)
    while games.plain.game.paused:
        games.send(*improvise(games.plain, games.rng))

    runners = party(games.plain)
    values = {"encounter": encounter[0], "who": ",".join(runners), "own_dice": "on" * (seed % 2)}
    everyone = ",".join([*runners, *(each.id for each in games.lurking)])
    games.send(GM, Act(action="start-fight", values=values), who=everyone)
    games.improvise(70)
    assert games.plain.world.fight
    assert any(games.secretive.world.fighting(each) for each in games.lurking)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_what_is_behind_a_shut_door_makes_no_difference_to_a_player(system):
    """One office has more walls, a door, a crate and two lurkers, of whom one creeps out. See test_maps too."""
    games = Games(system, 0)
    furnished = replace(
        WAREHOUSE,
        walls=(Segment(22, 2, 25, 2), *WAREHOUSE.walls, Segment(28, 5, 27, 3)),
        doors=(Segment(25, 2, 25, 1), *WAREHOUSE.doors),
        obstacles=(*WAREHOUSE.obstacles, Obstacle(22, 3, 24, 5)),
    )
    games.plain, games.secretive = (
        execute(state, GM, Prepared(putting(site)), Random(0))
        for state, site in ((games.plain, SITE), (games.secretive, replace(SITE, layout=furnished)))
    )
    games.in_secret("add-npcs", where="hidden", name=GUESS, count="2")
    for each, (x, y) in zip(games.lurking, (OFFICE, (12, 6)), strict=True):
        games.in_secret("sneak-on-map", each.id, sneaking="on")
        games.in_secret("move-token", each.id, x=str(x), y=str(y))
    for _ in range(10):
        seat, x, y = games.rng.choice(games.players), games.rng.randint(12, 34), games.rng.randint(1, 11)
        games.send(seat, Act(action="move-token", actor=seat.character, values={"x": str(x), "y": str(y)}))
    assert len(games.lurking) == 2
    assert '"doorways":[[25.0,5.0,26.0,5.0]]' in regions(View(games.secretive, games.players[0]))["map-parts"]
