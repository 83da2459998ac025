from shadowtable.campaign.summing import summed_up
from shadowtable.engine.actions.scene import Line


def test_lines_are_summed_across_plurals_but_never_across_units():
    said = ["Sue heals 1 physical.", "Sue heals 1 stun.", "Rae has 1 box.", "Rae has 2 boxes."]
    assert [each.text for each in summed_up(map(Line, said))] == [*said[:2], "Rae has 2 boxes (the last of 2)."]


def test_a_verdict_that_came_three_times_says_so():
    bleeding = Line("Sue takes 1 box.", verdict="Takes 1 physical")
    assert [each.verdict for each in summed_up([bleeding] * 3)] == ["Takes 1 physical × 3"]
