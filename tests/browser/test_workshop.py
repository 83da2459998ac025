"""The simulation and odds pages."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

from shadowtable.simulation import encounter_file


def test_the_gm_exports_a_simulation_reads_a_fight_and_cancels_a_long_run(gm):
    gm.tap(re.compile("X.07 demo"), role="link")
    gm.tap("Simulate", role="link")
    gm.unfold("Fights and seed")
    gm["#field-fights"].fill("5")
    gm.tap("Run")
    expect(gm["#fights"]).to_contain_text("5 fights", timeout=60_000)
    expect(gm["[data-running]"]).to_have_count(0, timeout=60_000)

    with gm.page.expect_download() as download:
        gm.tap("Export the encounter", role="link")
    assert len(encounter_file.read(Path(download.value.path()).read_bytes()).fighters(npc=True)) == 5
    gm.tap("Read a fight", role="link")
    expect(gm["h1"]).to_contain_text("Fight 1")
    expect(gm[".log"]).to_contain_text("is unconscious")

    gm.tap("‹ Simulation", role="link")
    gm.unfold("Fights and seed")
    gm["#field-fights"].fill("100000")
    gm.tap("Run")
    gm.tap("Cancel")
    expect(gm["[data-running]"]).to_have_count(0)


def test_a_player_looks_up_odds_and_sweeps_the_armor(gm, player):
    gm.tap(re.compile("X.07 demo"), role="link")
    sue = player("Samurai Sue")
    sue.opens("More")
    sue.tap("Odds", role="link")
    sue.page.get_by_label("Dice", exact=True).fill("10")
    sue.page.get_by_label("Limit", exact=True).fill("2")
    expect(sue["table"]).to_contain_text("70.09%")
    sue.shot("odds-phone")
    sue.visit("?".join([sue.page.url.partition("?")[0], "rule=x07.attack"]))
    expect(sue["#field-a_soak"]).to_be_visible()
    sue.tap("Sweep an input", role="radio")
    sue.tap("Soak", role="radio")
    expect(sue[".chart"]).to_contain_text("Mean boxes, by soak")
    with sue.page.expect_download() as download:
        sue.tap("CSV")
    header, *rows = csv.reader(Path(download.value.path()).read_text().splitlines())
    assert (header[0], header[-1], round(sum(float(row[1]) for row in rows), 9)) == ("boxes", "Soak 15", 1)

    gm.visit(gm.page.url + "odds?rule=x07.attack&mode=compare&a_dice=9&b_dice=12")
    expect(gm["table"]).to_contain_text("The other")
    gm.shot("odds")
