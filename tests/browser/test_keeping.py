"""Losing things and getting them back, with a phone on the table that nobody touches."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.client import Client


@pytest.mark.own_server
def test_a_phone_finds_its_seat_again_after_each_loss(server, gm, player):
    gm.tap(re.compile("X.07 demo"), role="link")
    sue, client = player("Samurai Sue"), Client.gm(server.gm_link)
    client.act("damage", "sue", boxes="3")

    def waits(reason):
        expect(sue["main"]).to_contain_text(reason, timeout=30_000)

    def is_back():
        expect(sue["#log"]).to_contain_text("Samurai Sue takes 3 physical", timeout=30_000)
        sue.is_live()

    client.act("remove", "sue")
    waits("Your character is no longer at the table")
    sue.shot("keeping-waiting")
    expect(gm["#undo"]).to_contain_text("Samurai Sue")
    gm.sends(re.compile("^Undo"))
    is_back()

    gm.visit(server.url + client.base + "delete")
    gm.tap("Move it to the trash")
    waits("The GM has deleted this campaign")
    gm.unfold("Trash")
    gm.shot("keeping-trash")
    gm.tap("Bring back X.07 demo")
    is_back()

    server.stop()
    server.lose_database()
    waits("If the GM is restoring a backup, wait")
    gm.visit(server.gm_link)
    with gm.within(2):
        gm.unfold("Restore a backup")
        gm.shot("keeping-backups")
        gm.tap(re.compile("^Restore X.07 demo"))
    gm.is_live()
    is_back()


def test_an_undo_that_unseats_a_player_asks_first_and_redo_seats_them_again(demo, gm, player):
    demo.act("new-character", name="Latecomer").raise_for_status()
    phone, asked = player("Latecomer"), []
    gm.page.once("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    gm.tap(re.compile("^Undo"))
    assert "This takes Latecomer off the table" in asked[0]
    gm.page.once("dialog", lambda dialog: dialog.accept())
    gm.sends(re.compile("^Undo"))
    expect(phone["main"]).to_contain_text("no longer at the table", timeout=30_000)
    gm.sends(re.compile("^Redo"))
    expect(phone["h1"]).to_have_text("Latecomer", timeout=30_000)
