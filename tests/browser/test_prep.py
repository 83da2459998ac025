"""A scene is written, stocked, played and shown."""

import re

from playwright.sync_api import expect

from tests.support.pictures import drawn

TEXT = """\
> [!read-aloud]
> Rain drums on a tin roof. One loading door stands open, and somebody inside is losing at cards. %%Zebra%%

The gang holds the `npc: Lieutenant` in the office, behind a `lock: Maglock 3`. Anyone who watches the yard \
may roll `test: Perception, 2 hits`. A shot starts the `clock: Response team, 4 rounds`.

> [!secret]
> Tanaka arranged her own kidnapping.

| Hits | What they learn |
|---|---|
| 1 | The gang sleeps there. |

It follows from """


def test_a_scene_is_prepared_played_and_shown(demo, gm, player):
    phone = player("Samurai Sue")
    gm.tap("Prep", ".rail", "link")
    gm.tap("New run")
    gm.type("title", "The Tanaka Job")
    gm.tap("Create")
    gm.tap("3. The job", role="link")
    expect(gm["#note h2"].first).to_have_text("The job")
    gm.tap("Edit", role="link")
    gm.is_live()
    gm["#note-text"].fill(TEXT)
    gm["#note-text"].press_sequentially("[[leg")
    expect(gm["#suggestions"]).to_have_text("Legwork")
    gm.shot("prep-editor")
    gm.page.keyboard.press("Enter")
    gm["#note-picture"].set_input_files(
        {"name": "yard.png", "mimeType": "image/png", "buffer": drawn("teal", size=(400, 90))}
    )
    expect(gm["#note-text"]).to_have_value(re.compile(r"\[\[Legwork]]!\[\[yard.png]]"))
    gm.tap("Done", role="link")
    expect(gm["#note img"]).to_be_visible()
    gm.is_live()

    gm.opens("Add opponents")
    gm.type("count", 4)
    gm.sends("Add to the scene")
    gm.sends("One Ganger more")
    expect(gm[".foes .size"]).to_have_text("5")
    gm.opens("Prepare a node or a device")
    gm.sends("Save")
    expect(gm["#difficulty:not([data-working])"]).to_contain_text("400 fights", timeout=90_000)
    gm[".reader"].evaluate("element => element.scrollTo(0, 0)")
    gm.shot("prep")

    gm.tap("Play this scene")
    expect(gm["#scene"]).to_have_text("The job")
    expect(gm["#roster .face.unseen"].first).to_be_visible()
    gm.is_live()
    gm.opens("Response team, 4 rounds")
    gm.pick("Players see it")
    gm.sends("Start a countdown")
    gm.opens("Show to players", "#scene-notes")
    gm.shot("scene-notes")
    gm.sends("Show it")
    expect(phone["#shown .prose"]).to_contain_text("Rain drums on a tin roof.")
    expect(phone["#countdowns"]).to_contain_text("4 rounds left")
    phone.shot("phone-shown")
    assert not any(secret in "".join(phone.pushes) for secret in ("Zebra", "kidnapping", "Ganger"))
    phone["#shown summary"].click()
    expect(phone["#shown"]).to_be_hidden()
    phone.tab("Story")
    expect(phone["#story .told"]).to_be_visible()
    gm.sends("Take back")
    expect(phone[".told"]).to_have_count(0)


def test_a_recap_keeps_what_is_typed_though_an_answer_is_lost(demo, gm):
    gm.tap("Journal", ".rail", "link")
    gm.tap("Edit", role="link")
    gm.is_live()

    def arrives_unanswered(route):
        route.fetch()
        route.fulfill(status=503)

    gm.page.route("**/write", arrives_unanswered, times=1)
    gm["#note-text"].fill("It rained.")
    expect(gm["#saving"]).to_have_text("Not saved")
    gm["#note-text"].fill("It rained hard.")
    expect(gm["#saving"]).to_have_text("Saved")
    expect(gm["#note-text"]).to_have_value("It rained hard.")
    gm.tap("Done", role="link")
    expect(gm["#recap .prose"]).to_have_text("It rained hard.")
