"""The simulation and odds pages."""

import csv
from pathlib import Path

from playwright.sync_api import expect

from shadowtable.simulation import encounter_file


def test_the_gm_exports_a_simulation_reads_a_fight_and_cancels_a_long_run(demo, gm):
    gm.tap("Simulate", ".encounter", role="link")
    gm.unfold("Fights and seed")
    gm["#field-fights"].fill("5")
    gm.tap("Run")
    expect(gm["#fights"]).to_contain_text("5 fights", timeout=60_000)
    expect(gm["[data-running]"]).to_have_count(0, timeout=60_000)

    with gm.page.expect_download() as download:
        gm.tap("Export the encounter", role="link")
    assert len(encounter_file.read(Path(download.value.path()).read_bytes()).fighters(foes=True)) == 5
    gm.tap("Read a fight", role="link")
    expect(gm["h1"]).to_contain_text("Fight 1")
    expect(gm[".log"]).to_contain_text("is dying")

    gm.tap("‹ Simulation", role="link")
    gm.unfold("Fights and seed")
    gm["#field-fights"].fill("100000")
    gm.tap("Run")
    gm.tap("Cancel")
    expect(gm["[data-running]"]).to_have_count(0)


def test_a_player_looks_up_odds_and_sweeps_the_armor(demo, gm, player):
    sue = player("Samurai Sue")
    sue.opens("My seat")
    sue.tap("Odds", role="link")
    sue.page.get_by_label("Dice", exact=True).fill("10")
    sue.page.get_by_label("Limit", exact=True).fill("2")
    expect(sue["table"]).to_contain_text("70.09%")
    sue.shot("odds-phone")
    sue.visit("?".join([sue.page.url.partition("?")[0], "rule=x07.attack"]))
    expect(sue["#field-a_soak"]).to_be_visible()
    sue.tap("Sweep an input", role="radio")
    sue.tap("Soak", role="radio")
    expect(sue[".chart"]).to_contain_text("Boxes on average, by soak")
    with sue.page.expect_download() as download:
        sue.tap("CSV")
    header, *rows = csv.reader(Path(download.value.path()).read_text().splitlines())
    assert (header[0], header[-1], round(sum(float(row[1]) for row in rows), 9)) == ("boxes", "Soak 15", 1)

    gm.visit(gm.page.url + "odds?rule=x07.attack&mode=compare&a_dice=9&b_dice=12")
    expect(gm["table"]).to_contain_text("The other")
    gm.shot("odds")


def test_the_other_side_follows_this_one_except_where_it_was_changed(demo, gm):
    odds, means = gm.page.url + "odds?mode=compare&rule=", gm["tr:has(th:text-is('Mean')) b"]

    def aim_at(name):
        gm["#field-a_target"].get_by_label(name).click()

    gm.visit(odds + "x07.attack")
    gm.unfold("The other")
    gm["#field-b_dice"].fill("12")
    expect(gm["#differences"]).to_have_text("Dice: 6 in this, 12 in the other.")
    gm["#field-a_soak"].fill("9")
    expect(gm["#field-b_soak"]).to_have_value("9")
    gm["#field-a_dice"].fill("3")
    expect(gm["#differences"]).to_have_text("Dice: 3 in this, 12 in the other.")

    gm.visit(odds + "sheets")
    for target in ("Lieutenant", "Rigger Rae", "Lieutenant"):
        before = means.first.inner_text()
        aim_at(target)
        expect(means.first).not_to_have_text(before)
        expect(means.last).to_have_text(means.first.inner_text())
        expect(gm["#differences"]).to_contain_text("Both sides are the same")

    gm.page.context.set_offline(True)
    aim_at("Rigger Rae")
    expect(gm["#silence"]).to_contain_text("out of date")
    gm.page.context.set_offline(False)
    expect(gm["#silence"]).to_be_hidden()
    expect(means.last).to_have_text(before)


def test_an_open_report_notices_that_it_is_out_of_date(server, demo, gm):
    demo.post(demo.base + "simulation", fights="2")
    gm.visit(server.url + demo.base + "simulation")
    expect(gm["#fights"]).to_contain_text("2 fights", timeout=60_000)
    expect(gm[".callout"].filter(visible=True)).to_have_count(0)
    demo.act("edit-encounter", encounter="ambush", keep="0,4").raise_for_status()
    expect(gm["#outdated"]).to_contain_text("the encounter changed")
    gm["#field-count_0"].fill("9")
    expect(gm["#edited"]).to_be_visible()
    gm.shot("simulation-outdated")
