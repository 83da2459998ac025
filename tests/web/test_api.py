"""The JSON API, as a bot uses it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.client import Client, next_push
from tests.support.dice import successes


@pytest.fixture
def gm(server):
    return Client.gm(server.gm_link)


def act(bot, action, actor="", **values):
    return bot.post("commands", json={"do": "act", "action": action, "actor": actor, "values": values})


def named(bot, name):
    return next(each for each in bot.get("view").json()["characters"] if each["name"] == name)


def test_a_roll_is_seen_at_the_table_and_a_resent_one_is_the_same_roll(server, gm):
    sue = gm.seat("sue").bot()
    server.load_dice([6, 5, 1])
    with gm.socket() as laptop:
        next_push(laptop)
        sent = {"json": {"text": "sr3 # sneak"}, "headers": {"Idempotency-Key": "once"}}
        first, again = sue.post("rolls", **sent).json(), sue.post("rolls", **sent).json()
        assert "Samurai Sue rolls: sneak" in next_push(laptop)["regions"]["log"]
    (card,) = first["entries"][0]["cards"]
    assert (card["faces"], card["count"], again) == ([6, 5, 1], 2, first)
    assert len(sue.get("view").json()["log"]) == 1


def test_a_bot_finds_an_action_answers_a_prompt_and_undoes(server, gm):
    boss, skye = gm.bot(), gm.seat("skye").bot()
    act(boss, "add-npcs", name="Thug")
    thug = named(boss, "Thug")["id"]
    assert {"action": "attack", "label": "Attack"} in boss.get("actions", params={"character": thug}).json()
    fields = boss.post("form", json={"action": "attack", "actor": thug}).json()["fields"]
    assert next(each for each in fields if each["name"] == "target")["options"]["skye"] == "Silver Skye"

    server.load_dice(successes(6, of=6))
    act(boss, "attack", thug, target="skye")
    while waiting := skye.get("view").json()["waiting"]:
        where = {"waiting": waiting[0]["entry"]["id"], "prompt": waiting[0]["prompts"][0]["key"]}
        skye.post("commands", json={"do": "reply", **where, "how": "hand", "count": "0"}).raise_for_status()
    assert named(skye, "Silver Skye")["tracks"][0]["marked"] > 0
    assert named(skye, "Thug")["tracks"] == []

    boss.post("commands", json={"do": "undo", "deed": boss.get("view").json()["undoable"]["deed"]})
    assert named(skye, "Silver Skye")["tracks"][0]["marked"] == 0


def test_a_sheet_explains_its_pools(gm):
    sections = gm.seat("sue").bot().get("sheet", params={"character": "sue"}).json()
    pools = [item["explained"] for section in sections for item in section["items"] if item["explained"]]
    assert pools
    for pool in pools:
        assert pool["value"] == sum(part["amount"] for part in pool["parts"] if not part["ignored"])


def test_odds_follow_the_house_rules(gm):
    bot, query = gm.bot(), {"rule": "x07.test", "inputs": {"dice": 1}, "of": "hits"}
    assert [each["exact"] for each in bot.post("odds", json=query).json()] == ["2/3", "1/3"]
    query = {"rule": "x07.wound", "inputs": {"boxes": 7, "kind": "physical"}, "of": "harder"}
    before = bot.post("odds", json=query).json()
    act(bot, "settings", wound_step="4").raise_for_status()
    assert (before[0]["value"], bot.post("odds", json=query).json()[0]["value"]) == (2, 1)


def test_a_token_does_only_what_its_seat_may_and_only_until_it_is_revoked(gm):
    boss, sue = gm.bot(), gm.seat("sue").bot()
    assert act(sue, "damage", "skye", boxes="3").json() == {"detail": "You cannot act for Silver Skye."}
    assert sue.post("rolls", json={"text": "6", "secret": True}).status_code == 403
    assert sue.get("sheet", params={"character": "skye"}).status_code == 403
    assert "Cannot read body" in sue.post("rolls", json={"text": 6}).json()["detail"]
    assert gm.http.get("/api/v1/view").status_code == 401
    gm.post(gm.base + "free/sue")
    gm.post(gm.base + "revoke-api-token")
    assert [bot.get("view").status_code for bot in (sue, boss, gm.bot())] == [401, 401, 200]


@pytest.mark.parametrize("seat", ["gm", "sue"])
def test_schemathesis_finds_no_answer_outside_the_document(server, gm, seat, tmp_path):
    """The game refuses much that is well formed, so the checks that expect otherwise are left out."""
    token = (gm if seat == "gm" else gm.seat(seat)).token
    conforming = (f"{each}_conformance" for each in ("status_code", "content_type", "response_schema"))
    checks = ",".join(["not_a_server_error", "ignored_auth", *conforming])
    run = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("run", f"{server.url}/api/v1/openapi.json", "--header", f"Authorization: Bearer {token}"),
            *("--checks", checks, "--phases", "examples,fuzzing", "--max-examples", "25", "--seed", "1"),
        ],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1"},
    )
    assert run.returncode == 0, run.stdout


def test_a_bot_corrects_a_roll_undoes_that_and_redoes_it(server, gm):
    bot = gm.bot()
    server.load_dice([5, 2, 2])
    (entry,) = bot.post("rolls", json={"text": "sr3"}).json()["entries"]

    def count_after(**command):
        bot.post("commands", json=command).raise_for_status()
        return [card["count"] for each in bot.get("view").json()["log"] for card in each["cards"]]

    assert count_after(do="correct", entry=entry["id"], card=entry["cards"][0]["key"], count=3) == [3]
    assert count_after(do="undo", deed=bot.get("view").json()["undoable"]["deed"]) == [1]
    assert count_after(do="redo") == [3]
    assert bot.post("commands", json={"do": "redo"}).status_code == 409


def test_the_odds_of_typed_dice(gm):
    answer = gm.bot().post("rolls/odds", json={"text": "1+1"}).json()
    assert answer["reading"] == "2 dice, counting 5s and 6s"
    assert [each["exact"] for each in answer["odds"]] == ["4/9", "4/9", "1/9"]


def test_bots_talk_and_a_whisper_reaches_only_its_hearer(gm):
    phone = gm.seat("sue")
    boss, sue, rae, skye = gm.bot(), phone.bot(), gm.seat("rae").bot(), gm.seat("skye").bot()
    sent = {"json": {"text": "2d6"}, "headers": {"Idempotency-Key": "once"}}
    first, again = boss.post("remarks", **sent).json(), boss.post("remarks", **sent).json()
    assert (again, first["speaker"], first["to"], boss.get("view").json()["log"]) == (first, "gm", "", [])
    whisper = rae.post("remarks", json={"text": "Trust nobody", "to": "sue"}).json()
    sue.post("remarks", json={"text": "/w gm I pocket it"}).raise_for_status()
    phone.send({"do": "say", "text": "Ready when you are"}).raise_for_status()
    for astray in ({"to": "nobody"}, {"too": "sue"}, {"text": "/w Nobody psst"}, {"text": " "}):
        assert rae.post("remarks", json={"text": "Psst"} | astray).status_code == 400

    def heard(bot, **params):
        return [each["text"] for each in bot.get("remarks", params=params).json()]

    assert heard(sue) == ["Ready when you are", "I pocket it", "Trust nobody", "2d6"]
    assert heard(boss) == ["Ready when you are", "I pocket it", "2d6"]
    assert (heard(skye), heard(rae, before=whisper["id"])) == (["Ready when you are", "2d6"], ["2d6"])
    assert "Trust nobody" in phone.get().text
    closed, missing = (boss.get("remarks", params={"before": each}) for each in (whisper["id"], "0" * 20))
    assert (closed.status_code, closed.text) == (400, missing.text)
