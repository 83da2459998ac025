"""Making a map on a laptop, and handling one on a phone."""

import re
from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.support.map_files import picture
from tests.support.map_screen import MapScreen, parts_in
from tests.support.prep import Prep


@pytest.fixture
def plan(server, demo, gm):
    """Reads the map of a new scene, for which the GM is about to add one."""
    scene = Prep(demo).change("new_note", "best-before", "scene", title="The hall")
    gm.visit(f"{server.url}{demo.base}prep?note={scene}")
    gm.opens("Add a map")
    return lambda: parts_in(demo.get("map/parts", note=scene).text, "plan")[0]


def test_the_gm_draws_a_room_a_door_and_cover_on_a_blank_grid(gm, plan):
    gm.tap("Start a blank grid")
    expect(gm["#map.laid .piece"].first).to_be_in_viewport()
    board = MapScreen(gm)
    gm.tap("Room")
    board.drag((4.2, 3.7), (16.3, 12.2))
    expect(board.has("[4.0,4.0,16.0,4.0]")).to_be_attached()
    gm.tap("Door")
    board.click((9, 12.1))
    gm.tap("Low cover")
    board.drag((6.1, 6.1), (9.1, 6.9))
    gm.tap("High cover")
    board.drag((20, 20), (25, 22))
    expect(board.has('"high":[[20.0,20.0,')).to_be_attached()
    drawn = plan()
    assert drawn["doorways"] == [pytest.approx([9.75, 12, 8.25, 12], abs=0.1)] and len(drawn["walls"]) == 5
    assert drawn["low"] == [[6, 6, 9, 6, 9, 7, 6, 7, 6, 6]]
    gm.shot("map-editor")


@pytest.mark.parametrize(("system", "typed", "drawn"), [("x07", "6", "12 m"), ("d20", "20", "40 ft")])
def test_a_pictures_scale_is_set_by_dragging_over_a_known_length(gm, plan, typed, drawn):
    gm["dialog [type=file]"].set_input_files({"name": "hall.png", "mimeType": "image/png", "buffer": picture()})
    expect(gm["#map-hint"]).to_contain_text("Drag over something whose length you know")
    expect(gm["#map.laid .piece"].first).to_be_in_viewport()
    board, width = MapScreen(gm), max(plan()["edges"][0])
    board.drag((3, 3), (15, 3))
    gm.shows_a_panel()
    expect(gm["#field-metres"]).to_have_value(drawn.split()[0])
    gm.type("metres", typed)
    gm.shot("map-scale")
    gm.submits()
    assert max(plan()["edges"][0]) == pytest.approx(width / 2, abs=0.1)
    expect(board.has(f'"edges":[[0,0,{width / 2}')).to_be_attached()
    gm.tap("Ruler")
    board.drag((2, 2), (14, 2))
    expect(gm[".labels .stroke"]).to_have_text(drawn)


def test_a_map_that_is_drawn_at_the_table_reaches_a_phone_only_when_it_is_shown(demo, gm, player):
    phone = player("Samurai Sue")
    gm["[name=stage][value=map]"].dispatch_event("click")
    gm.opens("Lay out a map")
    gm.tap("Start a blank grid")
    expect(gm["#map[data-role=editor].laid .piece"]).to_be_in_viewport()
    gm.tap("Room")
    MapScreen(gm).drag((4, 4), (16, 12))
    expect(MapScreen(gm).has("[4.0,4.0,16.0,4.0]")).to_be_attached()
    expect(phone["#map.laid"]).to_have_count(0)
    gm.tap("Show players")
    expect(gm["#map[data-role=gm].laid"]).to_be_visible()
    expect(phone["#map.laid"]).to_be_attached()


def test_the_gm_places_those_at_the_table_on_a_picture_before_showing_it(demo, gm):
    demo.act("add-npcs", name="Guard").raise_for_status()
    guard = gm[".piece:has([title^=Guard])"]
    gm["[name=stage][value=map]"].dispatch_event("click")
    gm.opens("Lay out a map")
    gm["dialog [type=file]"].set_input_files({"name": "Roof.png", "mimeType": "image/png", "buffer": picture()})
    expect(gm[".scene-name"]).to_have_text("Roof")
    expect(guard).to_be_in_viewport()
    gm.tap("Move")
    board, note = MapScreen(gm), gm.page.url.split("note=")[1]
    board.drag(parts_in(demo.get("map/parts", note=note).text, "token")[-1]["at"], (20, 4))
    expect(gm.page.get_by_role("button", name="Undo: Guard is placed")).to_be_visible()
    placed = parts_in(demo.get("map/parts", note=note).text, "token")[-1]
    gm.tap("Show players")
    expect(gm["[name=stage][value=map]"]).to_be_checked()
    assert {each["id"]: each["at"] for each in parts_in(demo.get().text, "token")}[placed["id"]] == placed["at"]


@pytest.fixture
def on_the_dock(demo, player):
    Prep(demo).change("play", "lot-114")
    demo.act("move-token", "sue", x="20", y="24.5", free="on").raise_for_status()
    phone = player("Samurai Sue")
    phone.tab("Map")
    expect(phone[".piece.mine button"]).to_be_in_viewport()
    return MapScreen(phone)


def test_two_fingers_pinch_and_move_no_token_and_one_drags_it_as_far_as_a_wall(on_the_dock):
    board, sue, other = on_the_dock, (20, 24.5), (23, 24.5)
    first, second = board.pixels(sue, other)
    apart = second["x"] - first["x"]
    board.touch_pixels("touchStart", first, second)
    for share in (0.25, 0.5):
        spread = {**first, "x": first["x"] - share * apart}, {**second, "x": second["x"] + share * apart}
        board.touch_pixels("touchMove", *spread)
    board.touch_pixels("touchEnd")
    board.page.evaluate("() => new Promise(requestAnimationFrame)")
    assert [each["x"] for each in board.pixels(sue, other)] == pytest.approx([x["x"] for x in spread], abs=2)
    expect(board.screen["dialog[open], .piece.held"]).to_have_count(0)

    board.touch("touchStart", sue)
    board.touch("touchMove", (20, 26))
    board.touch("touchMove", (20, 28))
    expect(board.screen[".held .step"]).to_have_text("1.2 m · blocked")
    board.touch("touchEnd")
    expect(board.has('"at":[20.0,25.7]')).to_be_attached()


def give_the_turn(demo, who):
    demo.act("start-fight").raise_for_status()
    while not any(each["id"] == who and each["current"] for each in parts_in(demo.get().text, "token")):
        demo.act("next-turn").raise_for_status()


def id_of(demo, name):
    return next(each["id"] for each in parts_in(demo.get().text, "token") if name in each["html"])


def put(demo, who, x, y):
    demo.act("move-token", who, x=str(x), y=str(y), free="on").raise_for_status()


def test_a_whole_turn_is_played_on_the_map_tab(demo, on_the_dock):
    board, phone = on_the_dock, on_the_dock.screen
    guard = id_of(demo, "Guard 1")
    put(demo, guard, 55, 5)
    put(demo, "sue", 34, 13)
    give_the_turn(demo, "sue")
    expect(phone["#turn .whose"]).to_contain_text("Your turn")
    expect(phone["#turn .likely .move"].first).to_be_in_viewport()
    expect(phone["#map-door"]).to_be_hidden()
    whole = phone["#steps"].inner_text()

    def walk_to_the_door():
        phone.is_ready()
        board.touch("touchStart", (34, 13))
        board.touch("touchMove", (34, 10.5))
        board.touch("touchEnd")
        expect(phone["#steps"]).not_to_have_text(whole)
        expect(phone["body.sending"]).to_have_count(0)

    walk_to_the_door()
    phone.sends("Undo: Samurai Sue moves")
    expect(phone["#steps"]).to_have_text(whole)
    walk_to_the_door()
    phone.shot("map-turn")

    phone.sends("Open the door")
    expect(phone["#map-door"]).to_have_text("Shut the door")

    newcomer, far_off = phone[f".piece[data-id='{guard}'] .face"], (55, 16.5)
    expect(newcomer).to_have_count(0)
    assert not board.shows(far_off)
    put(demo, guard, *far_off)
    expect(newcomer).to_be_in_viewport(ratio=1)
    expect(phone[".piece.current .face"]).to_be_in_viewport(ratio=1)
    phone.shot("map-newcomer")
    phone.sends("End turn")
    expect(phone["#turn .whose"]).not_to_contain_text("Your turn")
    expect(phone["#tab-map"]).to_be_checked()


def test_tokens_on_one_spot_stand_side_by_side_and_the_range_label_covers_none(demo, on_the_dock):
    phone = on_the_dock.screen
    give_the_turn(demo, "sue")
    for who, x in (("sue", 24), ("rikki", 20), ("skye", 20), ("henry", 20)):
        put(demo, who, x, 18)
    expect(on_the_dock.has('"at":[20.0,18.0]')).to_have_count(3)
    phone[".piece button[aria-label*='Captain Hask, 8.5 m'] .face"].tap()
    expect(phone[".labels .aim"]).to_contain_text("8.5 m · ")
    phone.shot("map-crowd")
    faces = {x.get_attribute("data-id"): x.locator(".face").bounding_box() for x in phone[".piece"].all()}
    for one, other in combinations((faces[who] for who in ("rikki", "skye", "henry")), 2):
        assert dist((one["x"], one["y"]), (other["x"], other["y"])) > 0.85 * one["width"]
    label = phone[".labels .aim"].bounding_box()
    for face in faces.values():
        sides = (("x", "width"), ("y", "height"))
        assert not all(-face[side] < face[at] - label[at] < label[side] for at, side in sides)


def test_a_turn_puts_the_ruler_away_and_a_tap_on_a_foe_keeps_the_chosen_weapon(demo, on_the_dock):
    phone = on_the_dock.screen
    put(demo, "sue", 24, 18)
    ruler = phone["[data-tool=ruler]"]
    ruler.tap()
    expect(ruler).to_have_attribute("aria-pressed", "true")
    give_the_turn(demo, "sue")
    expect(ruler).to_have_attribute("aria-pressed", "false")

    phone.opens(re.compile("^Sword"))
    guard = id_of(demo, "Guard 2")
    assert phone["dialog [name=target]"].input_value() != guard
    phone[f".piece[data-id='{guard}'] .face"].dispatch_event("click", {"detail": 1})
    expect(phone["dialog [name=target]"]).to_have_value(guard)
    expect(phone["dialog [name=weapon]:checked"]).to_have_value("sword")
    expect(phone["#panel-back"]).to_be_hidden()


def test_the_gms_odds_follow_a_dragged_token_and_return_if_it_is_let_go(demo, gm):
    Prep(demo).change("play", "lot-114")
    put(demo, "sue", 24, 18)
    give_the_turn(demo, "sue")
    board, odds = MapScreen(gm), gm[".piece[data-id=captain-hask] .chance"]
    expect(gm[".piece.current[data-id=sue]"]).to_be_in_viewport()
    expect(odds).to_contain_text("%")
    before = odds.inner_text()
    gm.shot("map-odds")

    board.touch("touchStart", (24, 18))
    board.touch("touchMove", (20, 28))
    expect(odds).to_be_hidden()
    hask = next(each["at"] for each in parts_in(demo.get().text, "token") if each["id"] == "captain-hask")
    board.touch("touchMove", (hask[0] - 1, hask[1]))
    expect(odds).to_be_visible()
    assert int(odds.inner_text().strip("%>")) > int(before.strip("%"))
    board.touch("touchCancel")
    expect(odds).to_have_text(before)


@pytest.mark.parametrize("system", ["d20"])
def test_the_map_follows_a_forms_target_and_marks_friends_in_its_area(demo, player):
    Prep(demo).change("play", "lot-114")
    phone = player("Garnet")
    board, mage = MapScreen(phone), phone[".piece.mine"].get_attribute("data-id")
    give_the_turn(demo, mage)
    guard = id_of(demo, "Guard 1")
    put(demo, guard, 40, 4)
    put(demo, mage, 24, 16)
    expect(board.has('"at":[24.0,16.0]')).to_be_attached()
    expect(phone[f".piece[data-id='{guard}']"]).to_have_count(0)
    phone[".piece[data-id=captain-hask] button"].dispatch_event("click")
    expect(phone[".labels .aim"]).to_have_text("no line of sight")
    phone.pick("Guard 1", "target")
    expect(phone[".lines"]).to_be_hidden()
    phone.tap("Close")

    for who, x, y in ((mage, 26, 11.6), (guard, 19, 10)):
        put(demo, who, x, y)
    expect(phone[f".piece[data-id='{guard}']"]).to_be_in_viewport()
    board.click((20.5, 12))
    phone.opens("Fireball")
    expect(phone["#friends-caught"]).to_contain_text("Bulwark")
    expect(phone["#friends-caught"]).to_be_in_viewport(ratio=1)
    expect(phone["#friends-caught"]).not_to_contain_text("Guard")
    expect(phone[".piece.caught.friend [title^=Bulwark]"]).to_be_attached()
    expect(phone[f".piece.caught:not(.friend)[data-id='{guard}']"]).to_be_attached()
    phone.shot("map-friends")
    phone.tap("Close")
    expect(phone[".piece.caught"]).to_have_count(0)


@pytest.mark.parametrize("system", ["sr6"])
def test_a_phone_is_shown_its_foes_and_a_blast_that_it_can_get_away_from(demo, player):
    Prep(demo).change("play", "lot-114")
    phone = player("Rivet")
    phone.tab("Map")
    board, own, friend = MapScreen(phone), id_of(demo, "Rivet"), id_of(demo, "Kestrel")
    for who, x, y in ((own, 36, 15.5), (friend, 38, 15.5)):
        put(demo, who, x, y)
    expect(board.has('"at":[38.0,15.5]')).to_be_attached()
    (before,) = board.pixels((38, 15.5))
    board.touch_pixels("touchStart", before)
    board.touch_pixels("touchMove", {**before, "x": before["x"] - 150})
    board.touch_pixels("touchEnd")
    assert board.pixels((38, 15.5))[0]["x"] == pytest.approx(before["x"] - 150, abs=2)

    foe = phone[".piece[data-id=captain-hask] .face"]
    give_the_turn(demo, own)
    expect(foe).to_be_in_viewport(ratio=1)
    expect(phone[".piece.current .face"]).to_be_in_viewport(ratio=1)

    demo.act("grenade", friend, x="34", y="15.5").raise_for_status()
    expect(phone[".marks .incoming"]).to_be_attached()
    phone.shot("map-incoming")
