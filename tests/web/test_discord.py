"""What a campaign posts to its channel, with a stand-in for Discord."""

import gzip
import re

import pytest

from shadowtable.web.discord.wording import FOR_GOOD
from tests.support.client import Client
from tests.support.discord import TOKEN, WEBHOOK, Discord
from tests.support.pictures import drawn
from tests.support.prep import Prep
from tests.support.remote import press, shared_link
from tests.support.server import Server, eventually

SECRET = "Zebracorn"


@pytest.fixture(scope="module")
def both(tmp_path_factory, installed):
    folder = tmp_path_factory.mktemp("discord")
    with Discord() as discord, Server(folder, copying=installed, discord=discord.url) as server:
        yield server, discord


@pytest.fixture
def server(both):
    return both[0]


@pytest.fixture
def gm(server):
    gm = Client.gm(server.gm_link)
    return gm.at(gm.post("/new/x07", name="Night shift", demo="on"))


@pytest.fixture
def channel(both, gm):
    discord = both[1]
    discord.messages.clear()
    roll(gm, "before")
    gm.post(gm.base + "discord", address=f" {WEBHOOK}\n").raise_for_status()
    discord.shows("**Night shift** will appear here")
    yield discord
    gm.post(gm.base + "discord", unlink="")
    assert all(each["allowed_mentions"] == {"parse": []} for each in discord.messages)


def roll(seat, label, actor="", **values):
    seat.act("roll", actor, text=f"2d6 # {label}", **values).raise_for_status()


def test_the_channel_gets_what_everyone_is_told_and_nothing_else(server, gm, channel):
    prep = Prep(gm)
    roll(gm, SECRET, secret="on")
    gm.act("add-npcs", name=SECRET, where="hidden").raise_for_status()
    lurker = next(each["id"] for each in gm.bot().get("view").json()["characters"] if SECRET in each["name"])
    gm.act("damage", lurker, boxes="2").raise_for_status()
    prep.change("show", prep.write("For Sue", SECRET, "handout"), to="some", who="sue")
    server.load_dice([3, 4])
    roll(gm.seat("sue"), "@everyone [look](https://example.org) <@1>", "sue")
    note = prep.write(
        "Manifest", f"**Twelve** crates %%{SECRET}%%\n\n- one\n- two\n\n![[crate.png]]", "handout"
    )
    gm.upload("add-picture", "crate.png", drawn(), note=note)
    prep.change("show", note)
    picture = eventually(lambda: channel.messages[-1].get("files"))
    assert picture == [gm.get(prep.pictures(note)[0]).content]
    assert [each["content"] for each in channel.messages[1:-1]] == [
        "Samurai Sue rolls: \\@everyone \\[look\\](https:\\//example.org) \\<\\@1\\>\n> **7**",
        "### Manifest\n**Twelve** crates\n\n- one\n- two",
    ]
    gm.send({"do": "undo", "deed": gm.bot().get("view").json()["undoable"]["deed"]}).raise_for_status()
    channel.shows("Undone: Samurai Sue rolls")


def test_a_recap_is_posted_once_it_is_shown(gm, channel):
    gm.act("pass-time").raise_for_status()
    assert FOR_GOOD in gm.get("journal").text
    gm.post(gm.base + "journal/change", do="show").raise_for_status()
    channel.shows("### Recap: Night 1")


def test_the_form_that_shows_a_note_says_when_it_goes_to_discord(gm, channel):
    def warned(**values):
        return FOR_GOOD in gm.get("change", do="show", note="the-meet", **values).text

    assert (warned(), warned(**{"v.to": "some"})) == (True, False)
    gm.post(gm.base + "discord", unlink="")
    assert not warned()


def test_a_long_handout_and_a_burst_of_rolls_arrive_whole_in_messages_that_fit(gm, channel):
    prep, words = Prep(gm), [f"w{number}🎲" for number in range(900)]
    prep.change("show", prep.write("Long", " ".join(words), "handout"))
    for number in range(30):
        roll(gm, f"n{number}n {'x' * 50}")
    channel.shows("n29n")
    assert re.findall(r"w\d+🎲", channel.text) == words
    assert re.findall(r"n(\d+)n", channel.text) == list(map(str, range(30)))


def test_it_waits_as_long_as_it_is_told_to(gm, channel):
    channel.answers.append(
        (429, {"message": "You are being rate limited.", "retry_after": 1.2, "global": False})
    )
    roll(gm, "patient")
    channel.shows("patient")
    assert channel.tries[-1] - channel.tries[-2] >= 1.2
    assert channel.text.count("patient") == 1


def test_while_discord_hangs_or_fails_the_game_goes_on_and_what_is_taken_back_is_not_posted(gm, channel):
    prep, tries = Prep(gm), len(channel.tries)
    channel.awake.clear()
    roll(gm, "first")
    eventually(lambda: len(channel.tries) > tries)
    roll(gm, "second")
    prep.change("show", prep.write("Slip", SECRET, "handout"))
    prep.change("take_back", "", *prep.showings())
    assert (len(channel.tries), "second" in gm.get().text) == (tries + 1, True)
    channel.answers.append((502, {}))
    channel.awake.set()
    channel.shows("second")
    roll(gm, "third")
    channel.shows("third")
    assert re.findall(f"first|second|{SECRET}", channel.text) == ["first", "second"]


def test_a_deleted_webhook_is_given_up_for_good_and_the_gm_is_told(gm, channel):
    channel.answers.append((404, {"message": "Unknown Webhook", "code": 10015}))
    roll(gm, "lost")
    eventually(lambda: "Discord no longer knows the webhook" in gm.get().text)
    assert "Discord" not in gm.seat("sue").get().text
    roll(gm, "unsent")
    gm.post(gm.base + "discord", address=WEBHOOK)
    roll(gm, "anew")
    channel.shows("anew")
    assert re.findall("lost|unsent", channel.text) == []


def test_the_join_link_is_posted_at_a_press(gm, channel):
    assert press(gm, "discord/invite").status_code == 409  # Nothing is shared until the GM asks.
    press(gm, "share?do=open")
    link = shared_link(gm)
    assert "is posted" not in gm.get("players").text
    press(gm, "discord/invite").raise_for_status()
    channel.shows(link)
    eventually(lambda: "The link is posted in Discord" in gm.get("players").text)


def test_the_address_is_in_no_page_export_backup_or_log(server, gm, channel):
    seen = [gm.get(each).raise_for_status().content for each in ("", "discord", "players", "menu", "log.md")]
    seen += [gzip.decompress(gm.get("backup").content), server.errors.read_bytes()]
    assert not any(TOKEN.encode() in each for each in seen)


@pytest.mark.parametrize(
    "address",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("discord.com", "discord.com.example"),
        WEBHOOK.replace("discord.com", "discord.com@table.example"),
        WEBHOOK.replace("discord.com", "discord.com:8443"),
        WEBHOOK + "/../../users",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_an_address_of_discords_is_taken(server, address):
    gm = Client.gm(server.gm_link)
    refused = gm.post(gm.base + "discord", address=address)
    assert (refused.status_code, f'value="{address}"' in refused.text) == (400, True)
    assert "Connect a channel" in gm.get("discord").text
