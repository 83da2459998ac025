"""House rules, paper and backups in the browser."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.dice import successes
from tests.support.screen import LAPTOP
from tests.support.server import Server

WEAPONS = Path(__file__).parents[1] / "files" / "saved" / "weapons.csv"


def test_a_weapon_list_is_imported_fired_backed_up_and_restored(server, gm, player, screens, tmp_path_factory):
    gm.tap(re.compile("X.07 demo"), role="link")
    sue = player("Samurai Sue")
    gm.opens("More")
    gm.opens("House rules")
    gm.shot("house-rules")
    gm.opens("Weapons")
    gm.page.get_by_label("Find a row").fill("smg")
    expect(gm["dialog"]).not_to_contain_text("Heavy pistol")
    gm.opens(re.compile("^SMG"))
    gm.type("damage", 9)
    expect(gm["dialog"]).to_contain_text(re.compile("Samurai Sue: SMG .*7P.* → .*9P"))
    gm.shot("house-rules-row")
    gm.sends("Save the row")
    expect(sue["#sheet"]).to_contain_text("9P, short range 10 m")
    gm.shot("house-rules-table")

    gm.tap("Import a spreadsheet", role="link")
    gm.page.get_by_label("CSV, xlsx or ods file").set_input_files(WEAPONS)
    gm.tap("Preview")
    expect(gm["table"]).to_contain_text("Jäger 7, silenced")
    gm.shot("house-rules-preview")
    gm.tap("Apply it")
    gm.is_live()
    gm.opens("Add NPCs")
    gm.unfold("Name and kit")
    gm.pick("Jäger 7, silenced")
    gm.sends("Add NPCs")
    gm.opens(re.compile("^Ganger"))
    gm.opens(re.compile("^Jäger 7"))
    server.load_dice(successes(2, of=6), successes(0, of=7), successes(5, of=18))
    gm.sends("Roll")
    for _ in ("Dodge", "Soak"):
        sue.sends("Roll and keep")
    expect(gm.boxes("Samurai Sue", "physical")).to_have_count(4)

    gm.opens("More")
    with gm.page.expect_download() as download:
        gm.tap("Save a backup", role="link")
    empty, there = Server(tmp_path_factory.mktemp("empty")), screens(LAPTOP)
    try:
        there.visit(empty.gm_link)
        there.unfold("Restore a backup")
        there.page.get_by_label("Backup file").set_input_files(download.value.path())
        there.tap("Restore")
        there.is_live()
        expect(there.boxes("Samurai Sue", "physical")).to_have_count(4)
        expect(there["#log"]).to_contain_text("Ganger shoots Samurai Sue (Jäger 7, silenced)")
        there.sends(re.compile("^Undo: Ganger shoots"))
        expect(there.boxes("Samurai Sue", "physical")).to_have_count(0)
    finally:
        empty.kill()


def test_an_encounter_is_printed(gm):
    gm.tap(re.compile("X.07 demo"), role="link")
    gm.tap("Print", ".encounter", role="link")
    expect(gm["article"]).to_have_count(2)
    gm.shot("print-encounter")
    with gm.page.expect_download() as download:
        gm.tap("Download a PDF", role="link")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
