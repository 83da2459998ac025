"""What a phone is told is seen, whichever tab it is on."""

from playwright.sync_api import expect

from tests.support.prep import Prep

UNCOVERED = """element => {
  const { left, top, bottom } = element.getBoundingClientRect();
  return [top + 4, bottom - 4].every((y) => document.elementFromPoint(left + 20, y) === element);
}"""


def test_a_handout_and_a_complaint_are_seen_from_the_map(demo, player):
    prep = Prep(demo)
    prep.change("play", "lot-114")
    sue = player("Samurai Sue")
    sue.tab("Map")
    prep.change("show", "the-job-sheet")
    expect(sue["#toast"]).to_have_text("New at the top of Now: The job sheet")
    expect(sue[".unread > #tab-now"]).to_have_count(1)
    sue.tab("Now")
    expect(sue[".unread"]).to_have_count(0)

    demo.act("start-fight", who="sue,captain-hask", reveal="on").raise_for_status()
    sue.tab("Map")
    sue.page.evaluate("location.hash = 'form?action=attack&actor=sue'")
    sue.shows_a_panel()
    sue.page.route("**/command", lambda route: route.fulfill(status=409, body="Too late."))
    sue["dialog form"].evaluate("form => form.requestSubmit()")
    expect(sue["#panel-error"]).to_have_text("Too late.")
    for top in (0, 9999):
        sue["#panel"].evaluate("(panel, top) => panel.scrollTo(0, top)", top)
        assert sue["#panel-error"].evaluate(UNCOVERED)
