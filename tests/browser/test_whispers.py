"""What is meant for one seat stays there, and is noticed."""

from playwright.sync_api import expect

from tests.support.prep import Prep


def test_the_box_keeps_its_hearer_and_a_whisper_is_pinned_until_it_is_read(server, demo, gm, player):
    sue, secret = player("Samurai Sue"), gm.page.get_by_label("Secret", exact=True)
    secret.check()
    gm.page.reload()
    expect(secret).to_be_checked()
    gm["#hearers"].select_option("sue")
    expect(secret).not_to_be_checked()
    for place in ("prep", ""):
        gm.visit(server.url + demo.base + place)
        expect(gm["#hearers"]).to_have_value("sue")
    gm.is_live()
    sue.tab("Gear")
    for text in ("7", "She is lying"):
        gm.write("Dice to roll", text)
        gm.sends("Roll")
    expect(sue["#whispers"]).to_contain_text("GM whispers to you She is lying")
    expect(sue["#latest"]).to_contain_text("The GM whispers a roll to Samurai Sue")
    sue.shot("whisper-pinned")
    sue.tap("Got it")
    sue.page.reload()
    sue.is_live()
    expect(sue["#whispers"]).to_be_hidden()

    gm["#hearers"].select_option("skye")
    demo.act("remove", "skye").raise_for_status()
    gm.page.reload()
    gm.is_live()
    gm.write("Dice to roll", "7")
    gm.tap("Roll")
    expect(gm["#toast"]).to_contain_text("no longer at the table")


def test_the_turn_comes_before_an_old_handout_and_says_who_is_down_or_offline(demo, gm, player):
    sue, prep = player("Samurai Sue"), Prep(demo)
    prep.change("show", "legwork", prep.passages("legwork")[1], who="sue", hits_sue=1)
    expect(sue["#shown .prose"]).to_be_visible()
    demo.act("start-fight", who="sue").raise_for_status()
    expect(sue["#shown .prose"]).to_be_hidden()
    sue.shot("handout-folded")
    sue["#shown summary"].click()
    expect(sue["#shown .prose"]).to_be_visible()
    expect(gm["#turn .whose"]).to_contain_text("Samurai Sue")
    expect(gm["#turn"]).not_to_contain_text("offline")
    seat = sue.page.url
    sue.visit("about:blank")
    expect(gm["#turn"]).to_contain_text("Player offline")
    gm["#hearers"].select_option("sue")
    gm.shot("turn-offline")
    demo.act("end-fight").raise_for_status()
    demo.act("mark", "sue", track="stun", marked="10").raise_for_status()
    sue.visit(seat)
    expect(sue["#turn strong"]).to_have_text("Unconscious")
