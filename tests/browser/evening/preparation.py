"""The days before: a campaign, a character, an ambush and paper."""

import re

from playwright.sync_api import expect

from tests.support import builder

# Markup in a name must stay text.
CAMPAIGN = "Tuesday <b>nights</b>"
FIGHTS = 40


def open_the_demo(gm):
    gm.shot("campaigns")
    with gm.within(1):
        gm.tap("Try X.07", role="link")
    gm.is_live()
    expect(gm[".figure"]).to_have_count(6)
    expect(gm[".encounter"]).to_contain_text("Ganger 4, Lieutenant")
    gm.shot("gm-demo")
    gm.tap("All campaigns", role="link")


def create_a_campaign(gm):
    with gm.within(4):
        gm.tap("New X.07 campaign", role="link")
        gm.write("Name", CAMPAIGN)
        expect(gm.page.get_by_label("Street")).to_be_checked()
        gm.tap("Create")
    gm.is_live()
    expect(gm["h1"]).to_have_text(CAMPAIGN)
    gm.opens("Add sample characters")
    for name in ("Samurai Sue", "Silver Skye", "Rigger Rae"):
        gm.pick(name)
    gm.sends("Add sample characters")


def overspend_and_waive(gm, phone, link):
    """A player copies the shaman, and gives him a medkit and a van."""
    builder.start(phone, link, "Rikki", sample="Rikki")
    phone.opens("Gear")
    phone.unfold("Add gear")
    phone.sends(re.compile("^Medkit"))
    phone.opens("Vehicles")
    builder.add(phone, "Van")
    phone.tap("1 to mend")
    expect(phone["dialog .fault"]).to_have_text(re.compile("Money is 2,250¥ over"))
    expect(phone["dialog .fault"]).to_be_in_viewport()
    phone.shot("phone-overspent")
    phone.opens("Finish")
    expect(phone["dialog .form-footer button"]).to_be_disabled()
    phone.opens("Close")
    with gm.within(2):
        gm.opens(re.compile("^Rikki"), gm.row("Rikki"))
        gm.sends("Waive")
    gm.opens("Open the builder")
    gm.shot("gm-builder")
    gm.tap("Close")
    expect(phone["dialog .fault"]).to_contain_text("waived")
    builder.finish(phone)


def save_an_ambush(gm):
    with gm.within(8):
        gm.opens("Add NPCs")
        gm.type("count", 4)
        expect(gm["#field-level :checked"]).to_have_value("3")
        gm.pick("Save as a new encounter")
        gm.shot("gm-add-npcs")
        gm.sends("Add NPCs")
        gm.opens("Add to it")
        gm.pick("Lieutenant", "stock")
        expect(gm["#field-level :checked"]).to_have_value("5")
        gm.sends("Add NPCs")
    expect(gm[".encounter"]).to_contain_text("Ganger 1, Ganger 2, Ganger 3, Ganger 4, Lieutenant")


def simulate_four_gangers_and_six(gm):
    with gm.within(2):
        gm.tap("Simulate", ".encounter", role="link")
        # Only to keep the test short. Nobody at a table needs to touch it.
        gm["#field-fights"].evaluate(f"field => field.value = {FIGHTS}")
        gm.tap("Run")
    reports = [_report(gm)]
    gm.shot("simulation")
    for gangers in (6, 4):
        with gm.within(2), gm.page.expect_navigation():
            gm.write("Ganger", gangers)
            gm.tap("Run")
        reports.append(_report(gm))
    assert ["Ganger 6" in report for report in reports] == [False, True, False]
    assert reports[0] == reports[2]
    gm.tap(CAMPAIGN, role="link")
    gm.is_live()


def print_a_sheet(gm):
    table = gm.page.url
    with gm.within(2):
        gm.opens(re.compile("^Samurai Sue"), gm.row("Samurai Sue"))
        gm.tap("Print", role="link")
    for pool in ("Firearms 9", "Dodge 7", "Soak 18"):
        expect(gm["article"].first).to_contain_text(pool)
    gm.shot("print-sheet")
    assert gm.page.pdf().count(b"/Type /Page\n") in (1, 2)
    gm.visit(table)
    gm.is_live()


def _report(gm):
    expect(gm["#fights"]).to_contain_text(f"{FIGHTS} fights", timeout=180_000)
    expect(gm["[data-running]"]).to_have_count(0, timeout=60_000)
    return gm["#report table"].inner_text()
