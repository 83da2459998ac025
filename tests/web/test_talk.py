"""Talk, the whole log, the journal and the TV, over HTTP."""

import re
from html import unescape
from secrets import token_hex
from urllib.parse import urlsplit

import pytest

from tests.support.client import Client, next_push
from tests.support.pictures import drawn
from tests.support.prep import Prep
from tests.support.server import Server


@pytest.fixture(scope="module")
def lobby(tmp_path_factory, installed):
    with Server(tmp_path_factory.mktemp("talk"), copying=installed) as server:
        yield Client.gm(server.gm_link)


def campaign(lobby):
    return lobby.at(lobby.post("/new/x07", name="Ours", demo="on", key=token_hex(4)))


@pytest.fixture
def gm(lobby):
    return campaign(lobby)


def say(seat, text, key=None, **more):
    return seat.send({"do": "say", "text": text, **more}, key)


def undoable(seat):
    return seat.bot().get("view").json()["undoable"]


def screen_of(gm):
    tv = Client(gm.url)
    tv.base = urlsplit(re.search(r'id="tv-link" href="([^"]+)"', gm.get("tv").text)[1]).path
    return tv


def headings(page):
    return re.findall(r'class="divider (?:night|scene|round)"><b>([^<]+)', page.text)[::-1]


def journal(gm, do):
    return gm.post(gm.base + "journal/change", do=do).raise_for_status()


def draft(gm):
    return unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", gm.get("journal", edit="").text, re.S)[1])


def test_talk_reaches_its_hearers_once_and_leaves_the_game_alone(gm):
    sue, rae = gm.seat("sue"), gm.seat("rae")
    assert say(sue, "2d6").status_code == 204
    before = undoable(gm)
    with rae.socket() as phone:
        next_push(phone)
        say(sue, "/w gm a bribe").raise_for_status()
        for _ in range(2):
            say(sue, "<b>hello</b>", "once").raise_for_status()
        pushed = next_push(phone)["regions"]
    assert (pushed.keys(), "&lt;b&gt;hello" in pushed["log"]) == ({"log"}, True)
    say(sue, "a plot", to="rae").raise_for_status()
    assert [say(sue, text).status_code for text in ("/w nobody astray", "/roll astray")] == [400, 400]
    restored = gm.at(gm.restore(gm.get("backup").content))
    told = [
        [seat.get("log").text.count(x) for x in ("hello", "a bribe", "a plot", "astray")]
        for seat in (sue, rae, gm, restored)
    ]
    assert told == [[1, 1, 1, 0], [1, 0, 1, 0], [1, 1, 0, 0], [1, 1, 0, 0]]
    assert undoable(gm) == before
    gm.send({"do": "undo", "deed": before["deed"]}).raise_for_status()
    assert "hello" in rae.get().text


def test_the_log_is_divided_dated_and_searched(gm):
    prep, sue = Prep(gm), gm.seat("sue")
    say(sue, "1d6 # Straße")
    gm.act("new-night")
    gm.send({"do": "undo", "deed": undoable(gm)["deed"]})
    gm.act("set-date", day="4", month="3", year="2070", time="23:40").raise_for_status()
    gm.act("new-night")
    prep.change("play", scene := prep.write("The docks", "> Rain on the Straße.", "scene"))
    prep.change("show", scene, prep.passages(scene)[0])
    gm.act("start-fight", who="sue,rae").raise_for_status()
    assert headings(gm.get("log")) == ["Night 1", "Night 2", "The docks", "Round 1"]
    assert headings(sue.get("log")) == ["Night 1", "Night 2", "A new scene", "Round 1"]
    assert re.search(r"Tue 4 March 2070, 23:40 · played \w+ \d+ \w+ 2\d+", sue.get("log.md").text)
    found = sue.get("log", words="STRASSE").text
    assert (found.count("Straße"), "Night 1" in found, "Night 2" in found, "fight" in found) == (2, 1, 1, 0)
    assert ["Scene: The docks" in seat.get("log", words="docks").text for seat in (gm, sue)] == [True, False]


def test_a_recap_is_drawn_edited_brought_up_to_date_and_shown(gm):
    prep, sue = Prep(gm), gm.seat("sue")
    prep.change("play", prep.write("The payout", "", "scene"))
    gm.act("pay", nuyen="1111").raise_for_status()
    first = draft(gm)
    prep.post("write", {"base": first, "text": f"It rained. %%A trap.%%\n\n{first}"}).raise_for_status()
    gm.act("pay", nuyen="2222")
    assert ("2,222" in draft(gm), "It rained" in sue.get("journal.html").text) == (False, False)
    journal(gm, "update")
    journal(gm, "show")
    for page in (sue.get("journal.html").text, sue.get().text):
        assert [x in page for x in ("It rained", "1,111", "2,222", "A trap", "The payout")] == [1, 1, 1, 0, 0]
    journal(gm, "name")
    journal(gm, "show")
    assert "<h2>The payout</h2>" in sue.get("journal.html").text
    journal(gm, "take-back")
    assert "It rained" not in sue.get().text + gm.get("journal.html").text


def test_a_recap_whose_scenes_were_named_first_keeps_what_is_typed(gm):
    prep = Prep(gm)
    prep.change("play", prep.write("The payout", "", "scene"))
    gm.act("pay", nuyen="1111").raise_for_status()
    journal(gm, "name")
    first = draft(gm)
    typed = first.replace("The payout", "The payoff") + "It rained."
    assert prep.post("write", {"base": first, "text": typed}).json() == {"text": typed, "clashed": False}
    assert draft(gm) == typed
    journal(gm, "show")
    assert "It rained." in gm.seat("sue").get().text


def test_a_players_notes_are_theirs_alone(gm):
    sue, rae = gm.seat("sue"), gm.seat("rae")
    Prep(sue).post("write", {"base": "", "text": "Johnson lies."}).raise_for_status()
    Prep(sue).post("write", {"base": "", "text": "From my laptop."}).raise_for_status()
    assert all(each in sue.get().text for each in ("Johnson lies.", "From my laptop."))
    query = {"words": "Johnson", "v.search": "Johnson", "typed": "notes"}
    pages = [
        gm.get(each, **query) for each in ("", "prep", "prep/search", "prep/names", "find", "log", "journal")
    ]
    assert not any(re.search("Johnson lies|My notes", each.raise_for_status().text) for each in pages)
    assert "Johnson lies" not in rae.get().text


def test_the_tv_follows_the_game_can_do_nothing_and_is_revoked(gm):
    tv = screen_of(gm)
    assert (gm.join_path() in tv.get().text, tv.get("code.svg").headers["Content-Type"]) == (
        True,
        "image/svg+xml",
    )
    token = tv.base.split("/")[2]
    as_a_seat = {"Authorization": f"Bearer {token}"}
    tried = [
        tv.act("roll", text="6"),
        tv.http.get(f"/seat/{token}"),
        tv.http.get("/api/v1/view", headers=as_a_seat),
    ]
    assert [each.status_code for each in tried] == [404, 403, 401]
    with tv.socket() as screen:
        next_push(screen)
        say(gm, "1d6 # for luck")
        assert "for luck" in next_push(screen)["regions"]["verdict"]
        gm.post(gm.base + "revoke-join-link")
        assert gm.join_path() in next_push(screen)["regions"]["join"]
        gm.post(gm.base + "revoke-tv-link")
        assert next_push(screen) == {"gone": True}
    assert [each.status_code for each in (tv.get(), tv.get("code.svg"), screen_of(gm).get())] == [403, 403, 200]


def test_two_games_that_differ_only_in_their_secrets_look_the_same_in_talk_search_the_journal_and_the_tv(lobby):
    def received(secret, colour, more):
        gm = campaign(lobby)
        prep, sue, rae, tv = Prep(gm), gm.seat("sue"), gm.seat("rae"), screen_of(gm)
        scene = prep.write(f"{secret} scene", f"> Rain ![[door.png]] %%{secret}%%", "scene")
        private = prep.write(secret, f"Rain {secret} ![[clue.png]]", "handout")
        gm.upload("add-picture", "door.png", drawn(), note=scene).raise_for_status()
        gm.upload("add-picture", "clue.png", drawn(colour), note=private).raise_for_status()
        prep.change("play", scene)
        prep.change("show", scene, prep.passages(scene)[0])
        say(rae, "Rain again", "aloud")
        with sue.socket() as phone, tv.socket() as screen:
            pushed = [next_push(phone), next_push(screen)]
            for _ in range(more):
                prep.change("show", private, to="some", who="rae")
                gm.act("add-npcs", where="hidden", name=secret).raise_for_status()
                for seat, text in ((rae, "/w gm Rain"), (gm, "/w rae Rain"), (rae, "/gr 6 # Rain")):
                    say(seat, f"{text} {secret}").raise_for_status()
                Prep(rae).post("write", {"base": "", "text": f"Rain {secret}"}).raise_for_status()
            gm.act("set-date", time="21:00")
            pushed += [next_push(phone), next_push(screen)]
        gm.act("pay", nuyen="500")
        unshown, first = gm.get("journal.html"), draft(gm)
        prep.post("write", {"base": first, "text": f"{first}\n> [!secret]\n> {secret}"}).raise_for_status()
        journal(gm, "show")
        searches = [sue.get("log", words=each) for each in ("rain", "zebra", "okapi")]
        exports = [unshown, gm.get("journal.html"), gm.get("log.md", **{"for": "players"}), sue.get("log.md")]
        pictures = [tv.get(prep.pictures(each)[0]).status_code for each in (scene, private)]
        assert (pictures, "Rain again" in searches[0].text, "500¥" in unshown.text) == ([200, 404], True, True)
        everything = repr(
            [pushed, *(each.raise_for_status().text for each in (sue.get(), tv.get(), *searches, *exports))]
        )
        # What is random in any game: its id, its links and the ids of entries and pictures.
        everything = everything.replace(gm.join_path().rpartition("/")[2], "")
        return re.sub(r'data-(csrf|digest)="[^"]+"|\b[0-9a-f]{10,20}\b', "", everything).split()

    assert received("Zebra", "blue", 0) == received("Okapi", "lime", 3)


def test_the_tv_has_what_everyone_was_last_shown_until_the_scene_changes(gm):
    prep, tv = Prep(gm), screen_of(gm)
    prep.change("play", "the-meet")
    prep.change("show", "the-label")
    prep.change("show", "the-meet", prep.passages("the-meet")[0])
    prep.change("show", "the-job-sheet", to="some", who="rae")
    assert [x in tv.get().text for x in ("launderette", "picture/", "Lot 114")] == [True, True, False]
    prep.change("introduce", "odile-marsh")
    assert [x in tv.get().text for x in ("launderette", "exact change")] == [False, True]
    gm.act("start-countdown", name="Patrol", amount="1", unit="minutes", shown="on").raise_for_status()
    gm.act("pass-time", amount="1").raise_for_status()
    assert 'class="countdown ' not in tv.get().text
    gm.act("bring-on", member="doc-aldana").raise_for_status()
    gm.act("ask-test", test="talking", who="doc-aldana").raise_for_status()
    assert "<b>Doc Aldana</b>" in tv.get().text
    prep.change("play", "legwork")
    assert not re.search("picture-|backdrop|exact change|Talking|Patrol", tv.get().text)
    gm.send({"do": "undo", "deed": undoable(gm)["deed"]}).raise_for_status()
    assert "exact change" in tv.get().text


def test_the_gms_log_has_every_showing_and_a_recap_what_all_were_shown_and_whom_they_met(gm):
    prep, sue = Prep(gm), gm.seat("sue")
    prep.change("play", "the-meet")
    prep.change("introduce", "odile-marsh")
    prep.change("show", "the-meet", prep.passages("the-meet")[1])
    prep.change("show", "the-job-sheet", to="some", who="sue")
    for amount in ("2", "180"):
        gm.act("pass-time", amount=amount, unit="minutes").raise_for_status()
    for page in (gm.get().text, gm.get("log").text):
        assert "The job sheet, shown to Samurai Sue" in page and "Shown to everyone" in page
    assert "What you notice: She has" in sue.get().text
    said = ("Met: Odile Marsh.", "3 hours", "What you notice", "2 minutes", "job sheet", "Hask")
    assert [each in draft(gm) for each in said] == [True] * 3 + [False] * 3


def test_a_recap_has_met_those_whom_a_fight_revealed(gm):
    Prep(gm).change("play", "lot-114")
    gm.act("start-fight", who="sue,captain-hask,doc-aldana", reveal="on").raise_for_status()
    assert "Met: Captain Hask and Doc Aldana." in draft(gm)


def test_the_gm_reads_comments_where_they_stand_and_no_passage_has_them(gm):
    prep = Prep(gm)
    text = "---\na: Okapi\n---\n%%Ant%%\n\n> Rain %%<Bee>%%\n> Wind\n\n"
    text += "| Hits | News |\n|-|-|\n| 1 | Fog %%Cat%% |\n\n%%Dog"
    note = prep.write("Hask's van", text)
    read = re.findall("Okapi|Ant|Rain|&lt;Bee|Wind|Fog|Cat|Dog|Only you", prep.part(note))
    assert " ".join(read) == "Only you Ant Rain Only you &lt;Bee Wind Fog Only you Cat Only you Dog"
    prep.change("show", note, prep.passages(note)[0])
    prep.change("show", note, prep.passages(note)[1], who="sue", hits_sue=1)
    assert set(re.findall(r"\b(?:Rain|Bee|Fog|Cat)\b", gm.seat("sue").get().text)) == {"Rain", "Fog"}
    assert gm.get("prep/names", typed="Has", note=note).json()["names"][0] == ["Captain Hask", "cast"]


def test_talk_leaves_the_scenes_notes_to_be_fetched_only_when_they_change(gm):
    def edition():
        return re.search(r'data-edition="(\d+)"', gm.get().text)[1]

    Prep(gm).change("play", "the-meet")
    before = edition()
    say(gm, "Hoi, chummers").raise_for_status()
    assert edition() == before
    Prep(gm).save("the-meet", "Another line")
    assert edition() != before
