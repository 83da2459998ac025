"""House rules, paper and backups in the browser."""

import re
from pathlib import Path
from secrets import token_hex

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from tests.support.client import Client
from tests.support.dice import successes
from tests.support.screen import LAPTOP, PHONE
from tests.support.server import Server

WEAPONS = Path(__file__).parents[1] / "files" / "saved" / "weapons.csv"


@pytest.fixture
def campaign(server):
    """One of the test's own, as each changes the rules."""
    client = Client(server.url)
    client.http.get(server.gm_link)
    return client.at(client.post("/new/x07", name="House rules", demo="on", key=token_hex(8)))


def at_the_table(screen, server, campaign):
    screen.visit(server.gm_link)
    screen.visit(server.url + campaign.base)
    screen.is_live()
    return screen


def test_a_weapon_list_is_imported_fired_backed_up_and_restored(server, campaign, screens, tmp_path_factory):
    gm, sue = at_the_table(screens(LAPTOP), server, campaign), screens(PHONE)
    sue.visit(f"{server.url}/seat/{campaign.seat('sue').token}")
    sue.is_live()
    gm.tap("Set-up", role="link")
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
    expect(sue["body"]).to_contain_text("9P, short range 10 m")
    gm.shot("house-rules-table")

    gm.tap("Import a spreadsheet", role="link")
    gm.page.get_by_label("CSV, xlsx or ods file").set_input_files(WEAPONS)
    expect(gm["#read"]).to_contain_text("Jäger 7, silenced")
    gm.shot("house-rules-preview")
    gm.tap("Import 3 rows")
    gm.is_live()
    gm.opens("Add NPCs")
    gm.unfold("Name and kit")
    gm.pick("Jäger 7, silenced")
    gm.sends("Add NPCs")
    gm.opens(re.compile("Ganger"), ".figure.npc")
    gm.opens(re.compile("^Jäger 7"))
    server.load_dice(successes(2, of=6), successes(0, of=7), successes(5, of=18))
    gm.sends("Attack")
    for roll in ("Dodge", "Soak"):
        sue.sends(re.compile(f"^{roll} with"))
    expect(gm.boxes("Samurai Sue", "physical")).to_have_count(4)

    gm.tap("Set-up", role="link")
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
        there.sends(re.compile("^Undo"))
        expect(there.boxes("Samurai Sue", "physical")).to_have_count(0)
    finally:
        empty.kill()


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_loose_workbook_is_matched_up_and_its_good_rows_replace_the_table(
    server, campaign, screens, device, tmp_path
):
    workbook = Workbook()
    workbook.active.append(["Name", "Damage", "Price", "Avail", "Skill"])
    workbook.active.append(["Old gun", "4P", 10])
    blades = workbook.create_sheet("New stock")
    for line in ("Name,Skill,Damage,Preis", "Shiv,Close combat,3P,40", "Refund,Firearms,6X,-50"):
        blades.append(line.split(","))
    workbook.save(tmp_path / "list.xlsx")
    gm, table = screens(device), server.url + campaign.base
    gm.visit(server.gm_link)
    gm.visit(f"{table}import-rules?table=weapons")
    gm.page.get_by_label("CSV, xlsx or ods file").set_input_files(tmp_path / "list.xlsx")
    expect(gm["#read"]).to_contain_text("Old gun")

    gm["#sheet"].select_option("New stock")
    expect(gm["#left-out"]).to_contain_text("column D (Preis)")
    expect(gm[".listing .defaulted"].first).to_have_text("Price 0 default")
    gm.page.get_by_label("Field for column D (Preis)").select_option("Price")
    expect(gm["#faults li"]).to_have_text([re.compile(rf"Row 3 \(Refund\), column {each}") for each in "CD"])
    expect(gm[".plays"]).to_contain_text("(3P")
    gm.page.get_by_label("No, add the wielder's Strength").check()
    expect(gm[".plays"]).not_to_contain_text("(3P")
    gm.page.get_by_label("Replace them").check()
    expect(gm["#choices"]).to_contain_text("this hides")
    gm.shot(f"import-{device['viewport']['width']}")
    gm.tap("Import 1 good row")
    gm.is_live()
    exported = gm.page.request.get(f"{table}export-rules?table=weapons").text()
    assert re.search(r"shiv,Shiv,40,0,close_combat,\(STR\+3\)P", exported)
    assert "Heavy pistol" not in exported


def test_an_encounter_is_printed(server, campaign, screens):
    gm = at_the_table(screens(LAPTOP), server, campaign)
    gm.tap("Print", ".encounter", role="link")
    expect(gm["article"]).to_have_count(2)
    gm.shot("print-encounter")
    with gm.page.expect_download() as download:
        gm.tap("Download a PDF", role="link")
    assert Path(download.value.path()).read_bytes().startswith(b"%PDF")
