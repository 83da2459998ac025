"""What of a note reaches a player."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shadowtable.runs.for_players import cleaned, for_players
from shadowtable.runs.for_the_gm import Reading

KEYS = {"door.png": "a" * 20, "Zebra.png": "b" * 20}


def shown(text):
    return for_players(text, lambda link: KEYS.get(link.target))


@pytest.mark.parametrize(
    "secret",
    [
        "> [!secret]\n> Zebra",
        ">[!SECRET]- Zebra\n>Zebra\n>\n> Zebra",
        "> [!Secret|wide]\nZebra, without its mark",
        "> [!note]\n> > [!gm]\n> > Zebra\n> Zebra",
        "> [!secret]\n> > [!read-aloud]\n> > Zebra\n>\n> Zebra",
        "- > [!secret]\n  > Zebra\n  >\n  > Zebra",
        "> " * 60 + "[!secret] Zebra",
        "> [!secret\n> Zebra",
        "```\n> [!secret]\n> Zebra\n```",
        "> [!secret]\n> ![[Zebra.png]]",
        "> [!secret]\n%% why %%\n> Zebra",
        "> [!secret]\n> so %% one\n\ntwo %%\n> Zebra",
        "%%\n> [!secret] %%\n> Zebra",
        "> [!sec%% %%ret]\n> Zebra",
        "%% Zebra\n\n# Zebra %%",
        "<!-- Zebra -->",
        "[[Zebra|the doctor]] [[Zebra/Doctor#Zebra]] ![[Zebra]] [her](Zebra is here.md) [it](https://zebra.test)",
        "| a | b |\n|-|-|\n| [[Zebra|the doctor]] | c |",
        "[her][1] ![it][2]\n\n[1]: Zebra.md\n[2]: Zebra.png",
        "![Zebra](https://zebra.test/a.png) ![Zebra](door.png) ![](picture/" + "b" * 20 + ")",
        "`test: Perception 77` `LOCK: Maglock (77)` `clock: Alarm, 77 rounds` `roll: 77d6` ``test: Con DC 77``",
    ],
)
def test_a_secret_stays_and_what_is_round_it_goes(secret):
    html, pictures = shown(f"Before.\n\n{secret}\n\nAfter.")
    assert ("Before." in html, "After." in html) == (True, True)
    assert not any(each in html.lower() for each in ("zebra", "77", "b" * 20))
    assert "b" * 20 not in pictures


@pytest.mark.parametrize(
    "text",
    ["Seen %% Zebra\n\nZebra", "Seen `%%` and %%Zebra%%", "Seen <!-- Zebra", "---\nmole: Zebra\n---\nSeen"],
)
def test_an_unclosed_marker_and_front_matter_hide_rather_than_show(text):
    assert ("Seen" in shown(text).html, "Zebra" in shown(text).html) == (True, False)


LINES = st.lists(st.sampled_from(["", ">", "> a", "> [!note]", "- a", "```", "# a", "| a | b |", "|-|-|", "a"]))


@given(LINES, LINES, st.sampled_from(["", "> ", "> > ", "- ", "    "]), st.sampled_from(["secret", "SeCrEt"]))
def test_no_passage_of_any_note_holds_its_secret(before, after, nesting, word):
    secret = [f"{nesting}> [!{word}]", f"{nesting.replace('-', ' ')}> Zebra", "%%Zebra%%"]
    text = "\n".join([*before, *secret, *after])
    assert "Zebra" not in shown(text).html + repr(Reading(text).passages)


def test_text_stays_text_and_only_our_pictures_load():
    html, pictures = shown("<img src=x onerror=alert(1)> **bold** ![[door.png]]")
    assert ("&lt;img src=x" in html, "<strong>bold" in html, pictures) == (True, True, ("a" * 20,))
    assert cleaned('<img src="//elsewhere.test/a.png" onerror="a()"><script>a()</script>') == "<img>"


def test_a_legwork_table_gives_the_rows_that_the_hits_earned():
    text = "`test: Etiquette`\n\n| Hits | News |\n|-|-|\n"
    text += "| 0 | Dull %%Zebra%% |\n| 2+ | [[Zebra|She]] lies |\n| 4 | All |"
    (table,) = Reading(text).passages.values()
    assert table.test == "Etiquette"
    assert shown(table.earned(3)).html == "<ul>\n<li>Dull</li>\n<li>She lies</li>\n</ul>"
