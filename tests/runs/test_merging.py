from hypothesis import given
from hypothesis import strategies as st

from shadowtable.runs.merging import merged

TEXTS = st.lists(st.sampled_from(["", "a", "b", "c", "d", "e"]), max_size=8).map("\n".join)


def test_edits_to_different_lines_are_both_made():
    assert merged("a\nb\nc", "A\nb\nc", "a\nB") == ("A\nB", False)


def test_a_line_that_both_rewrote_is_there_twice():
    assert merged("a\nb", "a\nmine", "a\ntheirs") == ("a\ntheirs\nmine", True)


@given(TEXTS, TEXTS, TEXTS)
def test_nobody_loses_a_line_that_they_wrote(base, ours, theirs):
    written = {*ours.split("\n"), *theirs.split("\n")} - set(base.split("\n"))
    assert written <= set(merged(base, ours, theirs).text.split("\n"))


def test_a_save_that_is_sent_again_after_a_merge_adds_nothing():
    once = merged("a", "a\nmine\ntoo", "a\ntheirs").text
    assert merged("a", "a\nmine\ntoo", once).text == once
    assert merged("a", "a\nmine\ntoo", f"{once}\nlater").text == f"{once}\nlater"
