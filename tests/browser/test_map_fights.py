"""The shipped run's fight, on its map and to its end, in each system. One runner is played on a phone."""

import re
from html import unescape
from math import dist
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from shadowtable.files.shipped.maps import stand_off
from shadowtable.geometry.shapes import Point
from tests.support.map_screen import MapScreen, parts_in
from tests.support.maps import THE_FIVE
from tests.support.prep import Prep

ON_THE_PHONE = {"x07": "Samurai Sue", "minced": "Razor", "sr2": "Fenris", "sr6": "Rivet", "d20": "Tracer"}
HOSTAGE = "Noor Vance"
MOST_TURNS = 600
BARRED = re.compile("no line of sight|out of")
CHOSEN_WITHOUT_A_MAP = "dialog :is([name=range], [name=cover], [name=distance], [name=metres])"


class Fight:
    """Everyone attacks the nearest foe that the map allows, or else closes in. The GM answers what is asked."""

    def __init__(self, gm):
        self.gm, self.api, self.attacks, self.aims = gm, gm.bot(), 0, {}
        self.layout = stand_off(parts_in(gm.get().text, "frame")[0]["square"]).layout

    def settled(self):
        """The GM's view, once nothing waits."""
        while (view := self.api.get("view").json())["waiting"]:
            waiting = view["waiting"][0]
            prompt = waiting["prompts"][0]
            how = (
                {"how": "choose", "option": next(iter(prompt["options"]))} if prompt["need"] == "choice" else {}
            )
            reply = {"do": "reply", "waiting": waiting["entry"]["id"], "prompt": prompt["key"], "how": "keep"}
            self.gm.send(reply | how).raise_for_status()
        return view

    def look(self, actor, foes):
        """The actor's token, and those of these foes, nearest first."""
        tokens = {each["id"]: each for each in parts_in(self.gm.get().text, "token")}
        own = tokens[actor["id"]]
        return own, sorted((tokens[each["id"]] for each in foes), key=lambda each: dist(each["at"], own["at"]))

    def step(self, own, foe):
        """Where a move towards them ends. The doors on the way stand open."""
        here, there = Point(*own["at"]), Point(*foe["at"])
        corner = self.layout.path(here, there)[0]
        metres = min(own["left"] - 0.1, dist(here, corner) - 1.5 * (corner == there))
        return here.towards(corner, metres).rounded() if metres > 0.5 else None

    def play(self, actor, foes):
        """The map is looked at anew only when someone has moved or the target has fallen, as a page is dear."""
        opens = self.aims.get(actor["id"])
        if not (opens and any(each["id"] == opens["v.target"] for each in foes)):
            own, tokens = self.look(actor, foes)
            opens = self.aims[actor["id"]] = next(filter(None, map(attack_on, tokens)), None)
        if opens:
            values = {name[2:]: value for name, value in opens.items() if name.startswith("v.")}
            assert not values.keys() & {"range", "cover", "distance", "metres"}
            self.attacks += self.gm.act(opens["action"], opens["actor"], **values).is_success
        elif to := self.step(own, tokens[0]):
            self.gm.act("move-token", actor["id"], x=str(to.x), y=str(to.y)).raise_for_status()
            self.aims.clear()


def is_opposition(character):
    return character["name"].startswith(("Guard", "Captain"))


def attack_on(token):
    """What a tap on it opens, if that is an attack that the map allows."""
    label, address = re.search(r'aria-label="([^"]*)".*?(?:form\?([^"]*)|>)', token["html"]).groups()
    return dict(parse_qsl(unescape(address))) if address and not BARRED.search(label) else None


def play_on_the_phone(fight, phone, actor, foes, done):
    board, (own, tokens) = MapScreen(phone), fight.look(actor, foes)
    expect(phone[f".piece.current[data-id='{actor['id']}'] button"]).to_be_in_viewport()
    if ("move" not in done or not any(map(attack_on, tokens))) and (to := fight.step(own, tokens[0])):
        phone.is_ready()
        board.touch("touchStart", own["at"])
        board.touch("touchMove", to)
        expect(phone[".held .step"]).to_contain_text(" left")
        with phone.page.expect_response(lambda answer: answer.request.method == "POST") as moved:
            board.touch("touchEnd")
        assert moved.value.ok
        fight.aims.clear()
        own, tokens = fight.look(actor, foes)
        assert dist(own["at"], to) < 0.3
        expect(board.has('"id":"{}","at":[{},{}]'.format(own["id"], *own["at"]))).to_be_attached()
        done.append("move")
    if target := next(filter(attack_on, tokens), None):
        token = phone[f".piece[data-id='{target['id']}'] .face"]
        if not board.shows(target["at"]):
            phone["[aria-label='Show all of it']"].tap()
        token.tap()
        expect(phone[".labels .aim"]).to_have_text(re.compile(r"^[\d.]+ (m|ft) · "))
        expect(phone[CHOSEN_WITHOUT_A_MAP]).to_have_count(0)
        if phone["dialog[open] .form-footer .primary"].is_enabled():
            phone.submits()
            done.append("attack")
        else:  # The gun is empty, say.
            phone.tap("Close")
    fight.settled()
    phone.sends("End turn")


@pytest.mark.parametrize("system", THE_FIVE)
def test_the_shipped_fight_is_played_to_its_end_with_nobody_choosing_a_range(demo, player, system):
    Prep(demo).change("play", "lot-114")
    fight, phone, done = Fight(demo), player(ON_THE_PHONE[system]), []
    demo.act("start-fight").raise_for_status()
    phone.tab("Map")
    for _ in range(MOST_TURNS):
        everyone = fight.settled()["characters"]
        standing = [each for each in everyone if not each["out"] and each["name"] != HOSTAGE]
        if len(set(map(is_opposition, standing))) < 2:
            break
        actor = next(each for each in everyone if each["current"])
        foes = [each for each in standing if is_opposition(each) != is_opposition(actor)]
        if actor["name"] == ON_THE_PHONE[system] and not actor["out"]:
            play_on_the_phone(fight, phone, actor, foes, done)
            continue
        if (
            "attack" in done and actor in standing
        ):  # Not before, or the dice could leave the phone nothing to do.
            fight.play(actor, foes)
            fight.settled()
        demo.act("next-turn").raise_for_status()
    else:
        pytest.fail("Neither side has won.")
    assert {"move", "attack"} == set(done) and fight.attacks >= 3
    demo.act("end-fight").raise_for_status()
    fight.settled()
    expect(phone[".piece.current"]).to_have_count(0)
    expect(phone[".piece .out"].first).to_be_attached()
