"""The shipped run's fight, on its map, from a phone."""

from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.prep import Prep
from tests.support.screen import PHONE

ON_THE_SCREEN = """async (point) => {
  const { camera, surface } = await import("/static/map/camera.js");
  const [{ left, top }, [x, y]] = [surface.getBoundingClientRect(), camera.toScreen(point)];
  return { x: left + x, y: top + y };
}"""


def test_a_phone_drags_is_stopped_by_a_wall_and_shoots_without_choosing_a_range(server, screens):
    gm, phone = Client.gm(server.gm_link), screens(PHONE)
    Prep(gm).change("play", "lot-114")
    gm.act("move-token", "sue", x="20", y="24.5", free="on").raise_for_status()
    gm.act("start-fight", reveal="on").raise_for_status()
    while "Samurai Sue</strong><span>’s turn" not in gm.get().text:
        gm.act("next-turn").raise_for_status()
    phone.visit(server.url + gm.join_path())
    phone.page.get_by_role("button", name="Samurai Sue").click()
    phone.is_live()
    phone["#tab-map"].check()
    expect(phone[".piece.mine button"]).to_be_in_viewport()
    finger = phone.page.context.new_cdp_session(phone.page)

    def touch(kind, *points):
        touching = [phone.page.evaluate(ON_THE_SCREEN, each) for each in points]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touching})

    touch("touchStart", (20, 24.5))
    touch("touchMove", (20, 26))
    touch("touchMove", (20, 28))
    expect(phone[".labels .step"]).to_have_text("1.2 m · blocked")
    touch("touchMove", (20, 22.5))
    expect(phone[".labels .step"]).to_contain_text("m left")
    touch("touchMove", (20, 28))
    touch("touchEnd")
    expect(phone["#map-parts data[value*='\"at\":[20.0,25.7]']"]).to_have_count(1)
    gm.act("move-token", "sue", x="23.5", y="18", free="on").raise_for_status()

    phone[".piece button[aria-label*='Captain Hask, 8 m']"].tap()
    expect(phone[".labels .aim"]).to_contain_text("8 m · ")
    expect(phone["dialog [name=range], dialog [name=cover]"]).to_have_count(0)
    phone.shot("map-attack")
    phone.sends("Attack", "dialog #form-footer")
    expect(phone["#latest"]).to_contain_text("Captain Hask")
